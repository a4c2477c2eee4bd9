// npm test [-- WORD...]: runs each *.test.ts whose path holds one of the words, in a process of its own.
// uvu alone runs one file after another, and most of these wait for timers and hosts.
'use strict';

const { execFileSync, spawn } = require('node:child_process');
const { readdirSync } = require('node:fs');
const { availableParallelism } = require('node:os');
const { join } = require('node:path');

const FILE_LIMIT_MS = 600_000;
const root = join(__dirname, '..');
const words = process.argv.slice(2);
const files = readdirSync(__dirname, { recursive: true })
  .map((name) => `test/${String(name)}`)
  .filter((path) => path.endsWith('.test.ts') && (words.length === 0 || words.some((word) => path.includes(word))))
  .toSorted();
const totals = { passed: 0, failed: 0, skipped: 0 };

async function runFile(file) {
  const began = Date.now();
  const env = { ...process.env, NO_COLOR: '1' };
  const child = spawn(process.execPath, ['--import', 'tsx', file], {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: FILE_LIMIT_MS,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exit = await new Promise((resolve) => child.on('close', resolve));

  const figure = (label) => Number(new RegExp(`^  ${label}: +(\\d+)`, 'm').exec(output)?.[1] ?? 0);
  const skips = output.match(/^skipped: .*/gm) ?? [];
  const [total, passed] = [figure('Total'), figure('Passed')];
  // A file that ends before its summary, or runs nothing, has not passed.
  const isSound = exit === 0 && (total > 0 || skips.length > 0) && /^ {2}Total:/m.test(output);
  const failed = Math.max(total - passed, isSound ? 0 : 1);
  totals.passed += passed;
  totals.failed += failed;
  totals.skipped += skips.length;
  console.log(`${failed > 0 ? 'FAIL' : 'pass'} ${file} (${passed} in ${Math.round((Date.now() - began) / 1000)}s)`);
  for (const line of failed > 0 ? [output] : skips) console.log(`  ${line}`);
}

async function main() {
  // Makes the bundle and its code cache once, not in every process at the same time.
  execFileSync(process.execPath, ['src/launcher/check.cjs', 'run', '--fixed-ok', 'examples/demo.check'], { cwd: root });
  const waiting = files.values();
  const work = async () => {
    for (const file of waiting) await runFile(file);
  };
  await Promise.all(
    Array.from({ length: Number(process.env.TEST_JOBS) || Math.min(8, availableParallelism() + 2) }, work),
  );
  console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
  process.exitCode = totals.failed > 0 || files.length === 0 ? 1 : 0;
}

void main();
