// npm test [-- WORD...]: runs each *.test.ts whose path holds one of the words, several at a time. Without a word, the
// slow *.wide.test.ts are left out.
// uvu alone runs one file after another, and most of these wait for timers and hosts.
'use strict';

const { fork, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const { readdirSync } = require('node:fs');
const { availableParallelism } = require('node:os');
const { join } = require('node:path');

const FILE_LIMIT_MS = 800_000;
const END_MARK = 'the file has ended: ';
/** These take longest, so they begin first. */
const LONG = /contract|kernel|examples|faults|install/;

const root = join(__dirname, '..');
const words = process.argv.slice(2);
const isWanted = (path) => (words.length > 0 ? words.some((word) => path.includes(word)) : !path.includes('.wide.'));
const files = readdirSync(__dirname, { recursive: true })
  .map((name) => `test/${String(name)}`)
  .filter((path) => path.endsWith('.test.ts') && isWanted(path))
  .toSorted((one, other) => LONG.test(other) - LONG.test(one) || one.localeCompare(other));
const totals = { passed: 0, failed: 0, skipped: 0 };

async function main() {
  warmCaches();
  const waiting = files.values();
  const work = async () => {
    let worker;
    for (const file of waiting) {
      worker ??= await startWorker();
      // What a failed file has left behind must not reach the next.
      if (!(await runFile(worker, file))) worker = void worker.kill();
    }
    worker?.disconnect();
  };
  const jobs = Number(process.env.TEST_JOBS) || Math.min(8, availableParallelism() + 2);
  await Promise.all(Array.from({ length: jobs }, work));
  console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
  process.exitCode = totals.failed > 0 || files.length === 0 ? 1 : 0;
}

/** Makes the bundle and its code caches once; a disposable host would make them anew each time. */
function warmCaches() {
  for (const command of [
    'run -n examples/demo.check',
    'run -n examples/demo.check --via env -H here',
    'lint examples/demo.check',
    'notes run -n --dir examples/notes',
  ])
    spawnSync(process.execPath, ['src/launcher/check.cjs', ...command.split(' ')], { cwd: root });
}

async function startWorker() {
  const env = { ...process.env, NO_COLOR: '1' };
  const stdio = ['ignore', 'pipe', 'pipe', 'ipc'];
  const worker = fork(join(__dirname, 'worker.ts'), { cwd: root, env, stdio, execArgv: ['--import', 'tsx'] });
  await Promise.race([once(worker, 'message'), once(worker, 'close')]);
  return worker;
}

async function runFile(worker, file) {
  const began = Date.now();
  const output = await outputOf(worker, file);
  const figure = (label) => Number(new RegExp(`^  ${label}: +(\\d+)`, 'm').exec(output)?.[1] ?? 0);
  const skips = output.match(/^skipped: .*/gm) ?? [];
  const [total, passed] = [figure('Total'), figure('Passed')];
  // A file that ends before its summary, or runs nothing, has not passed.
  const isSound = output.includes(`${END_MARK}0\n`) && (total > 0 || skips.length > 0);
  const failed = Math.max(total - passed, isSound ? 0 : 1);
  totals.passed += passed;
  totals.failed += failed;
  totals.skipped += skips.length;
  console.log(`${failed > 0 ? 'FAIL' : 'pass'} ${file} (${passed} in ${Math.round((Date.now() - began) / 1000)}s)`);
  for (const line of failed > 0 ? [output] : skips) console.log(`  ${line}`);
  return failed === 0;
}

function outputOf(worker, file) {
  return new Promise((resolve) => {
    let output = '';
    const streams = [worker.stdout, worker.stderr];
    const limit = setTimeout(() => worker.kill('SIGKILL'), FILE_LIMIT_MS);
    const hear = (chunk) => {
      output += chunk;
      if (new RegExp(`${END_MARK}\\d+\n`).test(output)) finish();
    };
    const finish = () => {
      clearTimeout(limit);
      worker.off('close', finish);
      for (const stream of streams) stream.off('data', hear);
      resolve(output);
    };
    worker.on('close', finish);
    for (const stream of streams) stream.on('data', hear);
    worker.send({ file, endMark: END_MARK }, (error) => error && finish());
  });
}

void main();
