import { chmodSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, folderWith, run } from '../../support/cli.ts';

const gen = (cwd, ...words) => check(['gen', ...words], { cwd });
const callsIn = ({ stdout }) => stdout.replaceAll(' \\\n ', '').match(/assert_.*/g);

test('a file, a folder, a link and an absence are described, without any content', async () => {
  const cwd = folderWith({ secret: 'hunter2' });
  chmodSync(join(cwd, 'secret'), 0o40);
  mkdirSync(join(cwd, 'shared'));
  chmodSync(join(cwd, 'shared'), 0o1770);
  symlinkSync('secret', join(cwd, 'link'));
  const made = await gen(cwd, 'file', 'secret', './shared', 'link', 'gone', 'secret');
  const calls = callsIn(made).map((call) => call.replaceAll(cwd, '~').replace(/\S+:\S+$/, 'OWNER'));
  assert.equal(calls, [
    'assert_file ~/secret no-fix',
    'assert_file_mode ~/secret 040',
    'assert_file_owner ~/secret OWNER',
    'assert_dir ~/shared --mode 1770 --owner OWNER',
    'assert_symlink ~/link secret',
    'assert_no_file ~/gone',
  ]);
  assert.not.match(made.stdout, 'hunter2');
  assert.equal([made.exit, made.stderr], [0, `check: this asserts an absence: ${cwd}/gone is absent`]);

  chmodSync(join(cwd, 'shared'), 0o777);
  rmSync(join(cwd, 'secret'));
  const { outcomes } = await run(made.stdout);
  assert.equal(outcomes, ['NO FIX', 'FIX FAILED', 'FIX FAILED', 'FIXED', 'ok', 'ok']);
  assert.equal(readdirSync(cwd), ['link', 'shared'], 'a lost file is not made again, empty');
});

test('odd names and link targets come out quoted: each check holds, and fails once its own file changes', async () => {
  const pieces = [
    ...' \t\n\r"\'\\$`*?[]{}#;&|<>()!~%=-é“\u00a0\u202e\x1b\x7f😀',
    '$(touch pwned)',
    '${x}',
    '%41',
    '\\n',
    '# TODO',
  ];
  const odd = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(''));
  const names = [...new Set([...fc.sample(odd, { seed: 8, numRuns: 40 }), 'a\n', 'a\\n', '-n', '--mode'])];
  const targets = ['fix', 'no-fix', '--', '--fix', 'end\n', '\ufffd', Buffer.from('caf\xe9 \xff', 'latin1')];
  const cwd = folderWith();
  for (const name of names) mkdirSync(join(cwd, name), { mode: 0o700 });
  const links = targets.map((target, index) => (symlinkSync(target, join(cwd, `link${index}`)), `link${index}`));

  const { stdout, stderr, exit } = await gen(cwd, 'dir', '--', ...names, ...links);
  assert.equal([exit, stderr], [0, '']);
  assert.not.match(stdout, /[^\n\P{C}]/u);
  assert.equal((await check(['lint', '-'], { input: stdout })).exit, 0);
  const outcomes = async () => (await check(['run', '-n', '-'], { cwd, input: stdout })).outcomes;
  assert.equal(
    await outcomes(),
    [...names, ...links].map(() => 'ok'),
  );

  names.forEach((name, index) => index % 2 || chmodSync(join(cwd, name), 0o755));
  for (const link of links) rmSync(join(cwd, link));
  assert.equal(await outcomes(), [
    ...names.map((_, index) => (index % 2 ? 'ok' : 'WOULD FIX')),
    ...links.map(() => 'WOULD FIX'),
  ]);
  assert.equal(readdirSync(cwd).toSorted(), names.toSorted(), 'no name was run as code');
});

test('a malformed request is refused, and a name that gives no check is exit 1', async () => {
  for (const [words, status, message] of [
    [['pakage', 'x'], 2, /Allowed choices are auto, file/],
    [['port', '70000'], 2, /port "70000": expected 1 to 65535/],
    [['package', 'nginx*'], 2, /not a pattern/],
    [['auto', '../x'], 2, /the name of a package or a service/],
    [['file', ''], 2, /empty/],
    [['file', '/', '-H', 'local,other', '--via', 'false {host}'], 2, /one host, and 2 are named/],
    [['file', '/', '-H', 'box', '--via', 'false {host}'], 3, /^check: box: /],
    [['auto', 'no-such-thing'], 1, /nothing on local bears the name no-such-thing/],
    [['sysctl', 'no.such.key'], 1, /no setting no.such.key/],
    [['mount', '/etc/no/such'], 1, /nothing is mounted/],
  ]) {
    const { exit, stdout, stderr } = await gen(undefined, ...words);
    assert.equal([exit, stdout], [status, ''], words.join(' '));
    assert.match(stderr, message);
  }
});

test.run();
