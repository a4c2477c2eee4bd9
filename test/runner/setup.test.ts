import { existsSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { run } from '../support/cli.ts';
import { onBothBashes, runTable } from '../support/table.ts';

const logOf = ({ cwd }) => readFileSync(`${cwd}/log`, 'utf8').trim().split('\n');

onBothBashes(test, 'checks see the variables, arrays, functions and directory of the setup', (env) =>
  runTable(
    [
      ['variable', 'test "$word" = a', 'ok'],
      ['arrays', '{ [[ ${list[1]} == "b c" && ${map[x y]} == z ]] }', 'ok'],
      ['function', 'greet', 'ok'],
      ['directory', '{ [[ $PWD == */inner ]] }', 'ok'],
    ],
    { env, setup: 'word=a list=(a "b c")\ndeclare -A map=(["x y"]=z)\ngreet() { :; }\nmkdir inner\ncd inner' },
  ),
);

test('in a name only variables expand', async () => {
  const names = ['"$a ${a}x $unset"', "'$a'", '"`touch sprung` $(touch sprung)"', '"\\"\\$a\\""', '"日本語 é"'];
  const result = await run(`setup { a='$(touch sprung)' }\n${names.map((name) => `@check ${name} true`).join('\n')}`);
  assert.equal(
    result.points.map(({ name }) => name),
    ['$(touch sprung) $(touch sprung)x $unset', '$a', '`touch sprung` $(touch sprung)', '"$a"', '日本語 é'],
  );
  assert.not(existsSync(`${result.cwd}/sprung`));
});

onBothBashes(test, 'a setup that fails, exits or hangs makes its checks UNKNOWN, and no others', async (env) => {
  const cases = [
    ['echo broken >&2\nfalse\ntrue', [], /setup failed/],
    ['exit 0', [], /exit/],
    ['exec true', [], /exit/],
    ['sleep 600', ['--timeout', '2s'], /timed out/],
  ];
  const tail = '@check "a" { false } fix { touch sprung }\n@check "b" true\nteardown { touch sprung }';
  const files = { 'next.check': '@check "c" true' };
  await Promise.all(
    cases.map(async ([setup, words, reason]) => {
      const result = await run(`setup {\n${setup}\n}\n${tail}`, ['next.check', ...words], { env, files });
      assert.equal([result.exit, result.outcomes], [3, ['UNKNOWN', 'UNKNOWN', 'ok']], setup);
      assert.match(result.points[0].reason, reason);
      assert.not(existsSync(`${result.cwd}/sprung`));
      if (setup.includes('broken')) assert.is(result.points[0].diag.setup_stderr, 'broken');
    }),
  );
});

onBothBashes(test, 'setup and teardown run once, in order, also in a dry run and after a failure', async (env) => {
  const checkbook = `teardown { echo "teardown $word" >>log }
    @check "a" { echo a >>log; false; }
    setup { word=w; echo setup >>log; trap 'echo trap >>log' EXIT; }
    @check "b" { echo b >>log }`;
  assert.equal(logOf(await run(checkbook, ['-n'], { env })), ['setup', 'a', 'b', 'teardown w', 'trap']);
  assert.equal(logOf(await run(checkbook, ['--fail-fast'], { env })), ['setup', 'a', 'teardown w', 'trap']);
});

onBothBashes(test, "a setup's exit trap finds its own jobs, and none of the runner's", async (env) => {
  const setup = `sleep 600 & echo $! >log\ntrap 'jobs -p >>log; kill $(jobs -p)' EXIT`;
  const rows = [
    ['block', '{ true; }', 'ok'],
    ['first', 'assert_dir one', 'FIXED'],
    ['second', 'assert_dir two', 'FIXED'],
  ];
  const [own, ...listed] = logOf(await runTable(rows, { env, setup }));
  assert.equal(listed, [own]);
});

test('a failed teardown is a warning', async () => {
  const { exit, tap } = await run('@check "a" true\nteardown { echo busy >&2; false; }');
  assert.is(exit, 0);
  assert.match(tap.comments.join('\n'), /warning: .*teardown.*busy/s);
});

test("files of one command line do not see each other's setup", async () => {
  const files = { 'next.check': '@check "apart" { [[ -z $word && -e next.check ]]; ! declare -F f; }' };
  const { outcomes } = await run('setup { word=a; f() { :; }; cd /; }\n@check "a" f', ['next.check'], { files });
  assert.equal(outcomes, ['ok', 'ok']);
});

test('a helper that a sourced file does not define is refused before any check runs', async () => {
  const checkbook = 'setup { . ./own.sh }\n@check "a" assert_dir made\n@check "b" assert_dri x';
  const result = await run(checkbook, [], { files: { 'own.sh': 'assert_own() { :; }' } });
  assert.equal(result.outcomes, ['UNKNOWN', 'UNKNOWN']);
  assert.match(result.points[0].reason, /assert_dri.*assert_dir/);
  assert.not(existsSync(`${result.cwd}/made`));
});

test.run();
