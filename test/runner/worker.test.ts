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

/** A call with an assignment before it is user's code, so each of its measurements is a step. */
async function reportOf(prefix, words, env) {
  const checkbook = MUCH_IS_WRONG.map((code) => `@check "it" ${prefix}${code}`).join('\n');
  const outcome = await run(checkbook, words, { files: FILES, env });
  return comparable(outcome, outcome.cwd) + readFileSync(`${outcome.cwd}/text`, 'utf8');
}

onBothBashes(test, 'the worker reports what a step for each check would', async (env) => {
  for (const words of [['--diff'], ['--dry-run', '--diff'], ['--verbose', '--sweep']]) {
    const [inWorker, inSteps] = await Promise.all([reportOf('', words, env), reportOf('A=1 ', words, env)]);
    assert.match(inSteps, /expected: "a directory"\n {2}found: "nothing"/);
    assert.fixture(inWorker, inSteps);
  }
});

onBothBashes(test, "a setup's function in a helper's place is judged as a user's code", async (env) => {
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

onBothBashes(test, "a setup's alias counts too", (env) =>
  runTable(
    [
      ['first', 'assert_file test.check no-fix', 'NO FIX'],
      ['second', 'assert_file test.check no-fix', 'NO FIX'],
    ],
    { env, setup: 'shopt -s expand_aliases; alias assert_file=assert_dir' },
  ),
);

onBothBashes(test, 'a helper that hangs is UNKNOWN at its own limit, and a new worker goes on', async (env) => {
  const { outcomes, points } = await run(
    `setup { mkfifo pipe; }
    @check "before" assert_dir .
    @timeout 1s
    @check "hangs" assert_file_content made pipe
    @check "after" assert_dir .
    @check "repaired" assert_dir new`,
    [],
    { env },
  );
  assert.equal(outcomes, ['ok', 'UNKNOWN', 'ok', 'FIXED']);
  assert.is(points[1].reason, 'the assertion timed out after 1s');
});

onBothBashes(test, 'a worker that is killed has answered nothing, and no fix runs', async (env) => {
  // The only process that opens the pipe is the worker, and it is ended once it has.
  const setup = `mkfifo pipe
    { exec 3>pipe; sleep 0.5; for fd in /proc/[0-9]*/fd/0; do [[ ! $fd -ef pipe ]] || kill -s KILL "$(cut -d/ -f3 <<<"$fd")"; done; } &>/dev/null &`;
  const { has } = await runTable(
    [
      ['killed', 'assert_file_content made pipe', 'UNKNOWN', /ended without an answer/],
      ['after', 'assert_dir .', 'ok'],
    ],
    { env, setup },
  );
  assert.not.ok(has('made'));
});

onBothBashes(test, 'the worker sees the variables that a step would', (env) =>
  run(
    `setup { base=folder; }
    @each name in inner missing
    @when [ -n "$name" ]
    @check "$name" assert_file "$base/$name" no-fix
    @check "after the loop" assert_file "folder/\${name-inner}" no-fix
    @use role.check
    @check "unset" assert_file "$nowhere"`,
    [],
    {
      env,
      files: { ...FILES, 'role.check': 'setup { base=text; }\n@check "in the role" assert_file "$base" no-fix' },
    },
  ).then(({ outcomes }) => assert.equal(outcomes, ['ok', 'NO FIX', 'ok', 'ok', 'UNKNOWN'])),
);

const withStrace = needing(test, 'strace');

async function forksOf(checkbook, summary, files = {}) {
  const cwd = folderWith({ 'test.check': checkbook, ...files });
  const seen = await traced(['run', '--fixed-ok', 'test.check'], cwd, 'clone,fork', /clone\(|fork\(/g);
  assert.match(seen.stdout, summary);
  return seen.count;
}

withStrace('a check that holds costs no process, however it is written', async () => {
  const role = `setup { place=\${place:-.}; }
    @when [ -n "$name" ]
    @timeout 20s
    @sensitive
    @check "$name" assert_dir "$place/"
    @wait 1s
    @needs "$name"
    @check "it" assert_file_line text one`;
  const checkbook = `setup { :; }\n@each name in $(seq 50)\n@use role.check`;
  const forks = await forksOf(checkbook, 'ok=100 ', { ...FILES, 'role.check': role });
  assert.ok(forks < 40, `${forks} processes for 100 checks`);
});

withStrace('a repair costs one process', async () => {
  const forks = await forksOf('@each name in $(seq 40)\n@check "it" assert_file "$PWD/$name"', 'fixed=40');
  assert.ok(forks < 70, `${forks} processes for 40 repairs`);
});

test.run();
