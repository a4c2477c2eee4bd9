import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, folderWith } from '../support/cli.ts';

const RELOAD = 'setup { reload() { test ! -e broken && echo "$@" >>reloads; }; }';

function place(checkbook, files) {
  const cwd = folderWith({ 'test.check': `${RELOAD}\n${checkbook}`, ...files });
  const path = (name) => join(cwd, name);
  const env = { CHECK_STATE_DIR: path('state') };
  return {
    path,
    write: (name, text) => writeFileSync(path(name), text),
    run: async (...words) => (await check(['run', 'test.check', ...words], { cwd, env })).outcomes,
    reloads: () => (existsSync(path('reloads')) ? readFileSync(path('reloads'), 'utf8').trim().split('\n') : []),
  };
}

test('the command runs again when content changes, and only then', async () => {
  const names = ['touched', 'edited', 'added', 'removed', 'renamed', 'linked'];
  const checkbook = names.map((name) => `@check "${name}" assert_applied ${name} -- reload ${name}`).join('\n');
  const { path, write, run, reloads } = place(checkbook, {
    elsewhere: '1',
    ...Object.fromEntries(names.map((name) => [`${name}/a`, '1'])),
  });
  symlinkSync('../elsewhere', path('linked/link'));
  await run();
  utimesSync(path('touched/a'), 1, 1);
  for (const name of ['edited/a', 'added/.b', 'elsewhere']) write(name, '2');
  for (const name of ['removed/a', 'renamed/a']) rmSync(path(name));
  write('renamed/b', '1');
  await run();
  assert.equal(reloads(), [...names, ...names.slice(1)]);
});

test('a command that failed is still owed, even once the file is as it was', async () => {
  const { path, write, run } = place('@check "loaded" assert_applied conf -- reload', { conf: '1' });
  assert.equal(await run(), ['FIXED']);
  write('conf', '2');
  write('broken', '');
  assert.equal(await run(), ['FIX FAILED']);
  write('conf', '1');
  rmSync(path('broken'));
  assert.equal(await run(), ['FIXED']);
});

test('a fix of the mode of a followed file makes the command owed', async () => {
  const checkbook = '@check "mode" assert_file_mode conf 640\n@check "loaded" assert_applied conf -- reload';
  const { path, run } = place(checkbook, { conf: '1' });
  await run();
  chmodSync(path('conf'), 0o600);
  assert.equal(await run('-n'), ['WOULD FIX', 'WOULD FIX']);
  assert.equal(await run(), ['FIXED', 'FIXED']);
  assert.equal(await run(), ['ok', 'ok']);
});

test('a fix that brings back the recorded content makes the command owed, in a later run too', async () => {
  const { write, run, reloads } = place(
    `@check "helper" assert_file_content etc/a <<<good
     @check "block" { grep -q good b; } fix { echo good >b; }
     @each path in etc b c
     @check "loaded $path" assert_applied $path -- reload $path`,
    { c: '' },
  );
  await run();
  for (const name of ['etc/a', 'b']) write(name, 'by hand');
  await run('--only', 'helper');
  await run('--only', 'block');
  assert.equal(await run(), ['ok', 'ok', 'FIXED', 'FIXED', 'ok']);
  assert.equal(reloads(), ['etc', 'b', 'c', 'etc', 'b']);
});

test('a dry run foresees what earlier helpers would change', async () => {
  const watched = {
    conf: 'WOULD FIX',
    available: 'WOULD FIX',
    enabled: 'WOULD FIX',
    links: 'WOULD FIX',
    'old/a': 'WOULD FIX',
    private: 'WOULD FIX',
    con: 'ok',
  };
  const checkbook = `
    @check "edit" assert_file_line ./available/../conf new
    @check "site" assert_file_content available/site <<<new
    @check "link" assert_symlink links/site ../con
    @check "tree" assert_no_dir old
    @check "mode" assert_file_mode private 700
    ${Object.keys(watched)
      .map((name) => `@check "loaded" assert_applied ${name} -- reload`)
      .join('\n')}`;
  const names = ['conf', 'con', 'private', 'available/site', 'enabled/a', 'links/a', 'old/a'];
  const { path, run } = place(checkbook, Object.fromEntries(names.map((name) => [name, 'old\n'])));
  symlinkSync('../available/site', path('enabled/site'));
  await run('--only', 'loaded');
  const foreseen = await run('--dry-run');
  assert.equal(foreseen.slice(5), Object.values(watched));
  assert.equal(
    await run('--allow-destructive'),
    foreseen.map((outcome) => outcome.replace('WOULD FIX', 'FIXED')),
  );
});

test('--adopt only records, until a fix has run or the files change', async () => {
  const { write, run, reloads } = place(
    `@check "a" assert_applied a --adopt -- reload a
     @check "b" assert_applied b --adopt -- reload b
     @check "fix" assert_dir made
     @check "c" assert_applied c --adopt -- reload c`,
    { a: '', b: '', c: '' },
  );
  await run();
  assert.equal(reloads(), ['c']);
  write('a', 'changed');
  assert.equal(await run(), ['FIXED', 'ok', 'ok', 'ok']);
  assert.equal(reloads(), ['c', 'a']);
});

test('--adopt does not adopt what an interrupted run has edited', async () => {
  const { run, reloads } = place(
    '@check "edit" assert_file_line a new\n@check "loaded" assert_applied a --adopt -- reload a',
    { a: '' },
  );
  await run('--only', 'edit');
  assert.equal(await run(), ['ok', 'FIXED']);
  assert.equal(reloads(), ['a']);
});

test('files from @files are the same files in the next run', async () => {
  const { run } = place(
    '@files sql\n@check "other" false fix { :; }\n@check "loaded" assert_applied "$CHECK_FILES/sql" -- cat "$CHECK_FILES/sql/a"',
    {
      'sql/a': '1',
    },
  );
  assert.equal([...(await run()), ...(await run())], ['FIX FAILED', 'FIXED', 'FIX FAILED', 'ok']);
});

test.run();
