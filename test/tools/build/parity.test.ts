import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BASH_44, needing } from '../../lab/needs.ts';
import { bothWays, built, builtFrom } from './support.ts';

const SECRET = { token: "it's\nmy dear secret" };
const outcomes = built(['outcomes.check']);
const text = built(['text.check']);

test('every outcome, with its details', async () => {
  const result = await bothWays(await outcomes, ['outcomes.check']);
  assert.equal(new Set(result.outcomes), new Set(['ok', 'FIXED', 'NO FIX', 'FIX FAILED', 'UNKNOWN', 'SKIP', 'TODO']));
  assert.is(result.exit, 1);
});

for (const words of [
  ['--dry-run', '--unknown-ok'],
  ['--fixed-ok', '-v', '--allow-destructive-for', 'destr*allowed'],
  ['--fail-fast', '--sweep'],
]) {
  test(`with ${words.join(' ')}`, async () => void (await bothWays(await outcomes, ['outcomes.check'], words)));
}

test('the exit statuses', async () => {
  for (const [words, exit, env] of [
    [['--only', 'hello'], 0],
    [['--only', 'block is fixed', '--fixed-ok'], 0],
    [['--only=unknown'], 3],
    [['--only', 'destruction'], 4, { CHECK_ALLOW_DESTRUCTIVE: '1' }],
    [['--only', 'facts'], 1, { LC_ALL: 'POSIX', TMPDIR: '/var/tmp', name: 'x', total: '7' }],
  ]) {
    assert.is((await bothWays(await outcomes, ['outcomes.check'], words, { env })).exit, exit);
  }
});

test('awkward text, and secrets', async () => {
  const result = await bothWays(await text, ['text.check'], ['--secret', 'token', '-v'], { env: SECRET });
  assert.is(result.points.length, 12);
  assert.not.match(result.stdout + result.stderr, /dear|ghp_/);
});

needing(test, BASH_44)('the same on bash 4.4', async () => {
  const env = { ...SECRET, PATH: `${BASH_44}:${process.env.PATH}` };
  await bothWays(await outcomes, ['outcomes.check'], ['--only', 'fix', '--only', 'waive', '--sweep'], { env });
  await bothWays(await text, ['text.check'], ['--secret', 'token'], { env });
});

test('selection: the same checks, and no setup, @when or @each of others', async () => {
  const paths = ['selection.check', 'second.check', 'demanding.check'];
  const script = await built(paths);
  const logs = [];
  for (const words of [
    [],
    ['--tag', 'web'],
    ['--tag', 'late, db'],
    ['--skip-tag', 'web,db', '--skip-tag', 'second'],
    ['--tag', 'second'],
    ['--tag', 'shares'],
    ['--tag', 'shares', '--var', 'broken=1'],
    ['--only', 'shop'],
    ['--only', '(a+b)?', '--only', 'data*b'],
    ['--only', 'web', '--skip-tag', 'late'],
    ['--only', 'no "such" name'],
    ['--tag', 'none'],
  ]) {
    const { cwd, exit } = await bothWays(script, paths, words);
    logs.push(exit === 2 ? 'refused' : readFileSync(join(cwd, 'log'), 'utf8').replace(/ of /g, ':').trim());
  }
  assert.not.match(logs.join(), 'demanding');
  assert.is(logs[1], 'setup:selection\nwhen:web\nsetup:used');
  assert.is(logs[4], 'setup:second');
  assert.is(logs[5], 'setup:selection\nsetup:used');
  assert.equal(logs.slice(-2), ['refused', 'refused']);
});

test('a selection at build time keeps what is needed, and never fixes it', async () => {
  const script = await built(['selection.check', '--tag', 'web']);
  const { outcomes: all } = await bothWays(script, ['--tag', 'web', 'selection.check']);
  assert.equal(all, ['WOULD FIX', 'SKIP', 'ok']);
  await bothWays(script, ['--tag', 'web', 'selection.check'], ['--only', 'web two']);
});

test('a helper that only an unselected check calls may be missing', async () => {
  const checkbook = 'setup { source /dev/null; }\n@tags fine\n@check "fine" true\n@check "odd" assert_of_mine';
  const [script, files] = [await builtFrom(checkbook), { 'test.check': checkbook }];
  const outcomesWith = async (...words) => (await bothWays(script, ['test.check'], words, { files })).outcomes;
  assert.equal(await outcomesWith('--tag', 'fine'), ['ok']);
  assert.equal(await outcomesWith(), ['UNKNOWN', 'UNKNOWN']);
});

test('--sweep and --diff', async () => {
  const script = await built(['sweep.check']);
  const result = await bothWays(script, ['sweep.check'], ['--sweep', '--diff'], { files: { config: 'old\xff\n' } });
  assert.match(result.points.at(-1).diag.found, '"the folder is there" no longer holds');
  assert.match(result.stdout, '# | +é = 1');
  await bothWays(script, ['sweep.check'], ['--sweep', '--diff', '-n']);
});

test('time limits', async () => {
  const checkbook = `@check "slow" sleep 600\n@when sleep 600\n@check "slow condition" true\n`;
  const files = { 'test.check': checkbook };
  const result = await bothWays(await builtFrom(checkbook), ['test.check'], ['--timeout', '0.25s'], { files });
  assert.equal(
    result.points.map(({ reason }) => reason),
    ['the assertion timed out after 250ms', '@when timed out after 250ms'],
  );
});

test('a runner that is killed leaves no check without a result', async () => {
  const checkbook = `@check "before" true\n@check "fatal" { kill -KILL $$; }\n@group "g" {\n@check "after" true\n}`;
  const files = { 'test.check': checkbook };
  const result = await bothWays(await builtFrom(checkbook), ['test.check'], ['--sweep'], { files });
  assert.equal(result.outcomes, ['ok', 'UNKNOWN', 'UNKNOWN', 'UNKNOWN']);
  const looping = await bothWays(await built(['dying.check']), ['dying.check']);
  assert.equal(looping.outcomes, ['ok', 'ok', 'UNKNOWN', 'UNKNOWN']);
});

test('a row of 100 quick checks with a failure in it', async () => {
  const line = (_, at) => `@tags t${at % 50}\n@check "n ${at}" assert_dir ${at === 70 ? 'none no-fix' : '.'}\n`;
  const files = { 'test.check': Array.from({ length: 100 }, line).join('') };
  const script = await builtFrom(files['test.check']);
  assert.is((await bothWays(script, ['test.check'], [], { files })).points.length, 100);
  assert.is((await bothWays(script, ['test.check'], ['--skip-tag', 't0,t7'], { files })).points.length, 96);
});

test.run();
