import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { comparable } from '../tools/build/support.ts';
import { needing } from '../lab/needs.ts';
import { folderWith, run } from '../support/cli.ts';
import { traced } from '../support/strace.ts';
import { onBothBashes, runTable } from '../support/table.ts';

const FILES = { text: 'one\n', 'folder/inner': '', 'odd:x:/inner': '' };
const MUCH_IS_WRONG = [
  'assert_dir made',
  'assert_dir made',
  'assert_file new --mode 600',
  'assert_file_mode new 640',
  'assert_file_mode new 640',
  'assert_file_line text "two words"',
  'assert_file_contains text "a \'quoted\'\n  text"',
  'assert_symlink link text',
  'assert_file folder',
  'assert_no_dir folder',
  'assert_no_dir odd:x:',
  'assert_command no-such-program',
  'assert_file_contains folder text',
  'assert_dir never no-fix',
  'assert_file_mode missing 600',
  'assert_no_file new',
];

/** A check with a limit of its own is in no row, so each of its measurements is a step. */
async function reportOf(attribute, words, env) {
  const checkbook = MUCH_IS_WRONG.map((code) => `${attribute}\n@check "it" ${code}`).join('\n');
  const outcome = await run(checkbook, words, { files: FILES, env });
  return comparable(outcome, outcome.cwd) + readFileSync(`${outcome.cwd}/text`, 'utf8');
}

onBothBashes(test, 'a row in which much is wrong is reported as its checks would be alone', async (env) => {
  for (const words of [['--diff'], ['--dry-run', '--diff'], ['--verbose', '--sweep']]) {
    const [inRow, alone] = await Promise.all([reportOf('', words, env), reportOf('@timeout 30s', words, env)]);
    assert.match(alone, /expected: "a directory"\n {2}found: "nothing"/);
    assert.fixture(inRow, alone);
  }
});

onBothBashes(test, "in such a row, a setup's function in a helper's place is judged as a user's code", async (env) => {
  const replacements = [
    ['false; true', 'NO FIX'],
    ['exit 1', 'NO FIX'],
    ['cd /; assert_dir etc', 'ok'],
    ['echo holds >&2; false', 'NO FIX'],
    ['sleep 600', 'UNKNOWN'],
  ];
  const rowAround = ([body, outcome]) =>
    runTable(
      [
        ['before', 'assert_dir one', 'FIXED'],
        ['replaced', 'assert_file a no-fix', outcome],
        ['after', 'assert_dir etc no-fix', 'NO FIX'],
        ['repaired', 'assert_dir two', 'FIXED'],
      ],
      { env, setup: `assert_file() { ${body}; }`, words: ['--timeout', '4s'] },
    );
  await Promise.all(replacements.map(rowAround));
});

onBothBashes(test, 'a pipe is read once, and whole, wherever it stands in a row', async (env) => {
  const setup = 'mkfifo pipe; { echo one; sleep 1.5; echo two; } >pipe 2>/dev/null &';
  const reading = ['its end is not enough', 'assert_file_content end pipe no-fix', 'NO FIX'];
  const made = ['made', 'assert_dir made', 'FIXED'];
  const options = { env, setup, files: { end: 'two\n' } };
  await Promise.all([runTable([made, reading], options), runTable([reading, made], options)]);
});

onBothBashes(test, "a setup's alias counts in a row too", (env) =>
  runTable(
    [
      ['first', 'assert_file test.check no-fix', 'NO FIX'],
      ['second', 'assert_file test.check no-fix', 'NO FIX'],
    ],
    { env, setup: 'shopt -s expand_aliases; alias assert_file=assert_dir' },
  ),
);

// A full pipe cuts a note short like this; a user with many pipes gets small ones.
onBothBashes(test, 'half a note from the standby costs the next step none of its own', async (env) => {
  const { points } = await runTable(
    [
      ['made', 'assert_dir made', 'FIXED'],
      ['cut', 'assert_file a no-fix', 'SKIP'],
    ],
    { env, setup: 'assert_file() { [[ -e cut ]] || { : >cut; printf half >&246; exit; }; skip "its note"; }' },
  );
  assert.is(points[1].reason, 'its note');
});

needing(test, 'strace')('a repair in a row costs one process', async () => {
  const checks = Array.from({ length: 40 }, (_, index) => `@check "it" assert_file ${index}`);
  const count = async () => {
    const cwd = folderWith({ 'test.check': checks.join('\n') });
    const seen = await traced(['run', '--fixed-ok', 'test.check'], cwd, 'clone,fork', /clone\(|fork\(/g);
    assert.match(seen.stdout, 'fixed=40');
    return seen.count;
  };
  // On a busy machine the standby may be given up as hung.
  let forks = Infinity;
  for (let tries = 0; tries < 5 && forks >= 100; tries++) forks = await count();
  assert.ok(forks < 100, `${forks} processes, where three for each would be 120`);
});

test.run();
