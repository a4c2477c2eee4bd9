import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { quote } from '../../src/text/shell-quote.ts';
import { BASH_44, needing } from '../lab/needs.ts';
import { run } from '../support/cli.ts';

const PIECES = ['a', 'b', ' ', '#', '*', '[', '\\', '-', '&', '%s', '\x01', '\x7f'];
const textOf = (pieces, minLength, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength }).map((chosen) => chosen.join(''));
const samples = (seed) =>
  fc
    .sample(
      fc.tuple(
        textOf([...PIECES, '\0', '\xe9', '\n', '\n', '\n', '\r\n', '\n#'], 8, 40),
        textOf(PIECES.slice(0, -2), 1, 2),
      ),
      { seed, numRuns: 8 },
    )
    .flatMap(([old, text]) => Object.keys(MODELS).map((helper) => ({ helper, old, text })));

const linesOf = (content) => content.match(/[^\n]*\n|[^\n]+/g) ?? [];
const isComment = (line) => /^ *#/.test(line);

function append(old, text) {
  const newline = linesOf(old)[0].endsWith('\r\n') ? '\r\n' : '\n';
  return `${old}${old.endsWith('\n') ? '' : newline}${text}${newline}`;
}

/** What each helper should leave in the file. */
const MODELS = {
  assert_file_contains: (old, text) =>
    linesOf(old).some((line) => line.includes(text) && (isComment(text) || !isComment(line) || line.startsWith(text)))
      ? old
      : append(old, text),
  assert_file_not_contains: (old, text) =>
    linesOf(old)
      .filter((line) => !line.includes(text))
      .join(''),
  assert_file_line: (old, text) =>
    linesOf(old).some((line) => line.replace(/\r?\n$/, '') === text) ? old : append(old, text),
};

async function agreeWithModels(seed, env) {
  const cases = samples(seed);
  const checkbook = cases
    .map(({ helper, text }, index) => `@check "${index}" ${helper} -- f${index} ${quote(text)}`)
    .join('\n');
  const files = Object.fromEntries(cases.map(({ old }, index) => [`f${index}`, Buffer.from(old, 'latin1')]));
  const { cwd, outcomes } = await run(checkbook, ['--timeout', '3m'], { files, env });
  for (const [index, { helper, old, text }] of cases.entries()) {
    const wanted = MODELS[helper](old, text);
    const found = [outcomes[index], readFileSync(join(cwd, `f${index}`), 'latin1')];
    assert.equal(found, [wanted === old ? 'ok' : 'FIXED', wanted], JSON.stringify(cases[index]));
  }
}

test('edits by line agree with a model, whatever the bytes', () => agreeWithModels(1));

needing(test, BASH_44)('and so on bash 4.4', () => agreeWithModels(2, { PATH: `${BASH_44}:${process.env.PATH}` }));

test.run();
