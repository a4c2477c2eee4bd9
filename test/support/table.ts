import { existsSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { BASH_44, needing } from '../lab/needs.ts';
import { run } from './cli.ts';

/** Declares the test twice: for this machine's bash, and for the oldest that a node may have. `body` gets run's `env`. */
export function onBothBashes(test, name, body) {
  test(name, () => body({}));
  needing(test, BASH_44)(`${name}, on bash 4.4`, () => body({ PATH: `${BASH_44}:${process.env.PATH}` }));
}

/** Runs rows of [name, what follows the name, outcome, pattern of the reason] as one checkbook, and compares. */
export async function runTable(rows, { setup = '', words = [], ...options } = {}) {
  const checks = rows.map(([name, code]) => `@check '${name}' ${code}\n`).join('');
  const result = await run(`${setup && `setup {\n${setup}\n}\n`}${checks}`, words, options);
  assert.equal(
    result.points.map(({ name, outcome }) => `${name}: ${outcome}`),
    rows.map(([name, , outcome]) => `${name}: ${outcome}`),
    `${result.stdout}\n${result.stderr}`,
  );
  rows.forEach(([name, , , reason], index) => {
    if (reason) assert.match(result.points[index].reason, reason, `${name}: ${result.points[index].reason}`);
  });
  return { ...result, points: result.points, has: (file) => existsSync(`${result.cwd}/${file}`) };
}
