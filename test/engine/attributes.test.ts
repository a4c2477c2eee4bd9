import { existsSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { run } from '../support/cli.ts';
import { onBothBashes } from '../support/table.ts';

const told = ({ points }) => points.map(({ name, outcome }) => `${name}: ${outcome}`);

onBothBashes(test, '@when skips, and is UNKNOWN where it could not be judged', async (env) => {
  const result = await run(
    `@when true
    @check "met" true
    @when [ "$CHECK_OS" = plan9 ]
    @check "unmet" { false } fix { touch sprung }
    @when {
      ! true
      true
    }
    @check "block" false
    @when no-such-tool
    @check "missing" { false } fix { touch sprung }
    @timeout 1s
    @when sleep 600
    @check "hangs" true
    @when test ! -e made
    @group "judged once" {
      @check "makes" assert_dir made
      @check "still runs" true
    }`,
    [],
    { env },
  );
  assert.equal(result.outcomes, ['ok', 'SKIP', 'SKIP', 'UNKNOWN', 'UNKNOWN', 'FIXED', 'ok']);
  assert.match(result.points[1].reason, 'plan9');
  assert.not(existsSync(`${result.cwd}/sprung`));
});

const NEEDS = `setup { word=made }
@check "$word" assert_dir made
@group "mixed" {
  @check "wrong" false
  @check "right" true
}
@needs "made"
@check "by expanded name" true
@needs "$word" "right"
@check "by written name" true
@needs "mixed"
@check "on a group" true
@needs "on a group"
@check "in a chain" true`;

onBothBashes(test, '@needs counts a repair as holding, and names the cause of a skip', async (env) => {
  const { outcomes, points } = await run(NEEDS, [], { env });
  assert.equal(outcomes, ['FIXED', 'NO FIX', 'ok', 'ok', 'ok', 'SKIP', 'SKIP']);
  assert.match(points[5].reason, /"mixed".*"wrong"/);
});

test('a group that waits on a failure does not hold, and the first cause is named', async () => {
  const links = [1, 2, 3].map((link) => `@needs "${link - 1}"\n@group "${link}" {\n@check "in ${link}" true\n}`);
  const { outcomes, points } = await run(`@check "0" false\n${links.join('\n')}`);
  assert.equal(outcomes, ['NO FIX', 'SKIP', 'SKIP', 'SKIP']);
  assert.is(points[3].reason, 'needs "2", which has "in 2", which waits on "0", which does not hold');
});

test('in a dry run, a check says which one it waits on', async () => {
  const { points } = await run(NEEDS, ['-n']);
  assert.equal([points[3].outcome, points[3].reason], ['SKIP', 'needs "made", which would be fixed first']);
});

test('a check that is only needed is measured, never fixed', async () => {
  const result = await run(NEEDS, ['--only', 'by written']);
  assert.equal(told(result), ['made: WOULD FIX', 'right: ok', 'by written name: SKIP']);
  assert.not(existsSync(`${result.cwd}/made`));
});

test('a need that turns out to match nothing is never a skip', async () => {
  const { outcomes } = await run('setup { word=a }\n@check "$word" true\n@needs "b"\n@check "c" true');
  assert.equal(outcomes, ['ok', 'UNKNOWN']);
});

onBothBashes(test, '@each expands its words on the node, when it is reached', async (env) => {
  const result = await run(
    `setup { list=("a b" '*') none=() n=outer }
    @each n in x "\${list[@]}" $(echo y z)
    @check "dir $n" assert_dir "d-$n"
    @each found in d-[xy]
    @check "glob $found" test -d "$found"
    @each n in no-such-* "\${none[@]}"
    @check "no words" false
    @each n in $never_set
    @check "unset" true
    @each n in $(false)
    @check "failing" true
    @each a in 1 2
    @group "g$a" {
      @check "first $a" test $a = 2
      @needs "first $a"
      @when [ $b = p ]
      @each b in p q
      @check "$a$b" true
    }
    @check "restored" test "$n" = outer`,
    [],
    { env },
  );
  assert.equal(told(result), [
    ...['x', 'a b', '*', 'y', 'z'].map((word) => `dir ${word}: FIXED`),
    'glob d-x: ok',
    'glob d-y: ok',
    'no words: SKIP',
    'unset: UNKNOWN',
    'failing: UNKNOWN',
    'first 1: NO FIX',
    '1$b: SKIP',
    'first 2: ok',
    '2p: ok',
    '2q: SKIP',
    'restored: ok',
  ]);
  assert.match(result.stdout, /\n1\.\.16$/);
});

test('@wait repeats the recheck, or the assertion where there is no fix, and never the fix', async () => {
  const third = (name) => `{ echo >>${name}; [ "$(wc -l <${name})" -ge 3 ]; }`;
  const result = await run(`@wait 1m
    @check "recheck" ${third('a')} fix { echo fix >>log }
    @wait 1m
    @check "assertion" ${third('b')}
    @wait 300ms
    @check "never" false`);
  assert.equal(result.outcomes, ['FIXED', 'ok', 'NO FIX']);
  assert.is(readFileSync(`${result.cwd}/log`, 'utf8'), 'fix\n');
});

test('@sensitive withholds output, values, reasons and diffs', async () => {
  const { stdout, stderr, outcomes } = await run(
    `setup { word=hush }
    @sensitive
    @group "private" {
      @check "output" { echo hush; echo hush >&2; false; } fix { echo hush; echo hush >&2; }
      @check "values" assert_symlink link hush no-fix
      @check "reason" { unknown "$word" }
      @check "diff" assert_file_contains file hush
      @when { echo hush >&2; $word; }
      @check "condition" true
    }`,
    ['-v', '--diff'],
  );
  assert.equal(outcomes, ['FIX FAILED', 'NO FIX', 'UNKNOWN', 'FIXED', 'UNKNOWN']);
  assert.not.match(stdout + stderr, 'hush');
});

test('@waive measures and never fixes, until its date', async () => {
  const waived = (date) => `@waive "later" until ${date}\n@check "a" assert_dir made\n@waive "why"\n@check "b" true`;
  const current = await run(waived('2999-01-01'));
  assert.equal([current.exit, current.outcomes, existsSync(`${current.cwd}/made`)], [0, ['TODO', 'ok'], false]);
  assert.equal((await run(waived('2020-01-01'))).outcomes, ['FIXED', 'ok']);
});

test.run();
