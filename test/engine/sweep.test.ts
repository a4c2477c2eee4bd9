import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { run } from '../support/cli.ts';
import { onBothBashes } from '../support/table.ts';

onBothBashes(test, '--sweep names what was undone and the fixes after it, across files and setups', async (env) => {
  const files = {
    'used.check': 'setup { deep=c }\n@check "dir $deep" assert_dir $deep\nteardown { echo used >>log }',
    'next.check': 'setup { mine=b }\n@check "no $mine" { test ! -e $mine } fix { rmdir $mine c }',
  };
  const first = `@each name in a b\n@check "dir $name" assert_dir $name\n@use "used.check"\nteardown { echo first >>log }`;
  const { exit, points, cwd } = await run(first, ['next.check', '--sweep'], { env, files });
  const { name, ok, diag } = points.at(-1);
  assert.equal([exit, points.length, name, ok], [1, 5, 'nothing was undone', false]);
  const said = JSON.stringify(diag);
  for (const part of ['dir b', 'dir c', 'no b']) assert.match(said, part);
  assert.not.match(said, 'dir a');
  assert.is(readFileSync(`${cwd}/log`, 'utf8'), 'used\nfirst\n');
});

test('--sweep is ok where the fixes agree, and is skipped where none ran', async () => {
  assert.equal((await run('@check "a" assert_dir a', ['--sweep'])).outcomes, ['FIXED', 'ok']);
  assert.equal((await run('@check "a" true', ['--sweep'])).outcomes, ['ok', 'SKIP']);
});

test('--sweep is not ok of what it could not measure again', async () => {
  const checkbook = '@check "a" { [ ! -e b ] || unknown "lost sight" }\n@check "b" assert_dir b';
  assert.equal((await run(checkbook, ['--sweep'])).outcomes, ['ok', 'FIXED', 'UNKNOWN']);
});

test.run();
