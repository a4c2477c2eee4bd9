import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needing } from '../lab/needs.ts';
import { SSHD_NEEDS, withSshd } from '../lab/sshd.ts';
import { CHECK, folderWith, plainEnvironment, ROOT, run } from '../support/cli.ts';
import { readTap } from '../support/tap.ts';
import { shared } from './support/tools.ts';

const HOLDS = '@check "it holds" { true; }\n';
const DRIFTED = `${HOLDS}@check "the file is there" assert_file_contains file text\n`;

/** The name of a run, how it is made, its exit status, and what a reader must find: tests, failures, skips. */
const RUNS = [
  ['a green run', () => run(`${HOLDS}@when false\n${HOLDS}`), 0, [2, 0, 1]],
  ['a repaired run', () => run(DRIFTED, ['--diff']), 4, [2, 1, 0]],
  ['a repaired run under --fixed-ok', () => run(DRIFTED, ['--diff', '--fixed-ok']), 0, [2, 0, 0]],
  [
    'a failed run',
    () => run(`@each n in 1 2\n@check "$n # TODO" { ls nothing; } fix { false; }\n${HOLDS}`),
    1,
    [3, 2, 0],
  ],
  ['a load error', () => run('@check "open" {\n'), 2, [1, 1, 0]],
  // Nothing listens on port 2222 of the disposable host.
  [
    'an unreachable host',
    () => withSshd((host) => host.run(HOLDS.repeat(2), ['-H', '127.0.0.1,127.0.0.1:2222'])),
    3,
    [4, 2, 0],
    SSHD_NEEDS,
  ],
];

const pipeTo = (program, words, input) =>
  execa(join(ROOT, 'node_modules/.bin', program), words, { input, reject: false });

function suiteCounts(xml) {
  const suites = xml.match(/<testsuite [^>]*>/g);
  const total = (name) =>
    suites.reduce((sum, suite) => sum + Number(new RegExp(` ${name}="(\\d+)"`).exec(suite)?.[1] ?? 0), 0);
  return ['tests', 'failures', 'skipped'].map(total);
}

for (const [name, make, exit, counts, needs = []] of RUNS) {
  const tapOf = shared(async () => {
    const result = await make();
    assert.is(result.exit, exit, result.stdout + result.stderr);
    return `${result.stdout}\n`;
  });

  needing(test, ...needs)(`tap-parser, tap-junit, tap-xunit and tap-mocha-reporter read ${name}`, async () => {
    const tap = await tapOf();
    const { summary } = readTap(tap);
    assert.equal([summary.count, summary.fail, summary.skip, summary.ok], [...counts, exit === 0]);
    // tap-junit gives its verdict only in what it writes.
    assert.equal(suiteCounts((await pipeTo('tap-junit', [], tap)).stdout), counts);
    const xunit = await pipeTo('tap-xunit', [], tap);
    assert.equal([...suiteCounts(xunit.stdout), xunit.exitCode === 0], [...counts, exit === 0]);
    const mocha = await pipeTo('tap-mocha-reporter', ['json'], tap);
    const { tests, failures, pending } = JSON.parse(mocha.stdout).stats;
    assert.equal([tests, failures, pending, mocha.exitCode === 0], [...counts, exit === 0]);
  });

  needing(
    test,
    'prove',
    ...needs,
  )(`prove reads ${name}`, async () => {
    const cwd = folderWith({ 'run.tap': await tapOf() });
    const { stdout, exitCode } = await execa('prove', ['--exec', 'cat', 'run.tap'], { cwd, reject: false });
    const [tests, failures = 0] = [/Files=1, Tests=(\d+)/, /Failed: (\d+)/].map((pattern) => pattern.exec(stdout)?.[1]);
    assert.equal([Number(tests), Number(failures), exitCode === 0], [counts[0], counts[1], exit === 0], stdout);
    assert.not.match(stdout, 'Parse errors');
  });
}

needing(test, 'prove')("prove --exec 'check run' runs the examples' demo", async () => {
  const bin = folderWith();
  symlinkSync(CHECK, join(bin, 'check'));
  writeFileSync(join(bin, 'green.check'), HOLDS);
  const env = { ...plainEnvironment(), HOME: bin, PATH: `${bin}:${process.env.PATH}` };
  const prove = (command) =>
    execa('prove', ['--exec', command, 'examples/demo.check', join(bin, 'green.check')], {
      cwd: ROOT,
      env,
      extendEnv: false,
      reject: false,
    });
  const strict = await prove('check run');
  assert.match(strict.stdout, /demo\.check +\(Wstat: 1024 .*Failed: [1-9][^]*Result: FAIL/);
  assert.match(strict.stdout, /green\.check \.+ ok/);
  const lenient = await prove('check run --fixed-ok');
  assert.match(lenient.stdout, /Files=2[^]*Result: PASS/);
  assert.is(lenient.exitCode, 0);
});

test.run();
