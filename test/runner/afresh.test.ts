import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, plainEnvironment, run } from '../support/cli.ts';

test("@wait, the sweep and the recheck after a user's fix expand the words afresh", async () => {
  const { outcomes, stdout } = await run(
    `@check "rechecked" [ "$(cat a)" = 2 ] fix { echo 2 >a; (sleep 0.5; echo 2 >b) &>/dev/null & }
     @wait 20s
     @check "awaited" [ "$(cat b)" = 2 ]
     @check "made" assert_dir "$(echo x >>count; wc -l <count)"
     @check "undoing" { grep 3 a; } fix { echo 3 >a; }`,
    ['--sweep'],
    { files: { a: '1', b: '1' } },
  );
  assert.equal(outcomes.slice(0, 3), ['FIXED', 'ok', 'FIXED']);
  assert.match(stdout, /not ok 5 - nothing was undone[^]*rechecked/);
  assert.is(stdout.split('nothing was undone')[1].match(/no longer/g).length, 1);
});

test('a program that a fix puts earlier on PATH is the one that later checks run', async () => {
  const { outcomes } = await run(`
    setup { mkdir old new; PATH=$PWD/new:$PWD/old:$PATH; ln -s "$(type -P false)" old/tool; tool || :; }
    @check "new" tool fix { printf '#!/bin/sh' >new/tool; chmod +x new/tool; }`);
  assert.equal(outcomes, ['FIXED']);
});

test('POSIXLY_CORRECT on the node changes nothing, for a built script either', async () => {
  const checkbook = '@check "a" assert_dir .\n@check "b" { ! cat <(echo a) | grep -q b; }';
  const env = { POSIXLY_CORRECT: '1' };
  for (const words of [[], ['--via', 'env']])
    assert.equal((await run(checkbook, words, { env })).outcomes, ['ok', 'ok']);
  const { cwd } = await run(checkbook);
  await check(['build', 'test.check', '-o', 'built'], { cwd });
  assert.match((await execa('bash', ['built'], { cwd, env: { ...plainEnvironment(), ...env } })).stdout, 'ok=2');
});

test('a block may have a } in a here-document, and a comment in a subshell after it', async () => {
  const comment = `# ${'long '.repeat(20)}`;
  const { outcomes } = await run(`@check "a" {\n  cat <<EOF\n}\nEOF\n  (\n    ${comment}\n    cd /\n  )\n}`);
  assert.equal(outcomes, ['ok']);
});

test('a check that uses a secret withholds what it found, in a built script too', async () => {
  const checkbook = `setup { line="b=$NEW"; }
    @check "direct" assert_file_line env "a=$NEW" --replace ^a=
    @check "derived" assert_file_line other "$line" --replace ^b=
    @check "compared" assert_output --is "$(printf %s "$NEW" | wc -c)" -- cat env
    @check "unrelated" assert_output --is x -- echo shown`;
  const [env, words] = [{ NEW: 'new-secret' }, ['-n', '--diff', '--secret', 'NEW']];
  const { stdout, cwd } = await run(checkbook, words, { env, files: { env: 'a=former\n', other: 'b=former\n' } });
  await check(['build', 'test.check', '-o', 'built'], { cwd });
  const built = await execa('bash', ['built', ...words], { cwd, env, reject: false });
  for (const report of [stdout, built.stdout]) {
    assert.not.match(report, /former|new-secret/);
    assert.match(report, /-\[withheld\][^]*found: "shown"/);
  }
});

test('a secret of several lines withholds the old lines of a diff', async () => {
  const checkbook = 'setup { key="$NEW"; }\n@check "key" assert_file_content key --from-var key';
  const given = { env: { NEW: 'first-line\nsecond-line' }, files: { key: 'former\n' } };
  const { stdout } = await run(checkbook, ['-n', '--diff', '--secret', 'NEW'], given);
  assert.match(stdout, '-[withheld]');
  assert.not.match(stdout, /former|-line/);
});

test.run();
