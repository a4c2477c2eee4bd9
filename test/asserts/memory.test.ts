import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';
import { check, folderWith } from '../support/cli.ts';
import { traced } from '../support/strace.ts';

function folderFor(checks, setup = ':') {
  const checkbook = [`setup { ${setup}; }`, ...checks.map((one) => `@check "it" ${one}`)].join('\n');
  const cwd = folderWith({ a: 'text\n', b: '', 'test.check': checkbook });
  for (const name of ['a', 'b']) chmodSync(join(cwd, name), 0o600);
  symlinkSync('a', join(cwd, 'link'));
  return cwd;
}

const outcomesIn = async (cwd, ...words) => (await check(['run', 'test.check', ...words], { cwd })).outcomes;

needing(test, 'strace')('checks that hold start no program for each', async () => {
  const some = [
    'assert_file a --mode 600',
    'assert_dir .',
    'assert_no_file gone',
    'assert_file_mode "$name" 600',
    `assert_file_owner a ${process.getuid()}`,
    'assert_symlink link a',
    'assert_file_contains a text',
    'assert_file_line a text',
    'assert_file_matches a ^t',
    'assert_file_content a "$PWD/a"',
  ];
  const cwd = folderFor(Array.from({ length: 5 }, () => some).flat(), 'name=b');
  const programs = /execve\("[^"]*\/(stat|readlink|grep|cmp|cat|getent)"/g;
  const count = async () => (await traced(['run', 'test.check'], cwd, 'execve', programs)).count;
  // One for each would be 20. On a busy machine the answers expire, and are asked for again.
  let fewest = Infinity;
  for (let tries = 0; tries < 5 && fewest > 10; tries++) fewest = Math.min(fewest, await count());
  assert.ok(fewest <= 10, `${fewest} programs`);
});

needing(
  test,
  'root',
  'systemctl',
)('one systemctl serves the rounds of an @each', () =>
  withHost(
    async (host) => {
      await host.write('/usr/local/sbin/systemctl', '#!/bin/sh\necho >>/run/asked; exec /usr/bin/systemctl "$@"\n');
      await host.sh(`chmod +x /usr/local/sbin/systemctl; cd /etc/systemd/system
        for n in $(seq 30); do printf '[Service]\\nExecStart=/bin/sleep infinity\\n' >app$n.service; done
        /usr/bin/systemctl start app*.service`);
      await host.write('/root/role.check', 'setup { unit=app$n; }\n@check "it" assert_service_running "app$n"');
      const { outcomes } = await host.run('setup { :; }\n@each n in $(seq 30)\n@use role.check');
      assert.equal(outcomes, Array(30).fill('ok'));
      const asked = Number(await host.sh('wc -l </run/asked'));
      assert.ok(asked < 15, `${asked} times`);
    },
    { systemd: true },
  ),
);

test('what was looked up ahead is not believed after a fix', async () => {
  const cwd = folderFor([
    'assert_file_mode a 600',
    'assert_file_mode b 640',
    'assert_file_mode a 600',
    'assert_file_mode b 600',
    'assert_symlink link b',
    'assert_symlink link a',
  ]);
  assert.equal(await outcomesIn(cwd), ['ok', 'FIXED', 'ok', 'FIXED', 'FIXED', 'FIXED']);
});

test("a link's target cannot pose as the answer about another path", async () => {
  const cwd = folderFor([
    'assert_symlink forged x',
    'assert_file_mode gone 600',
    'assert_file_mode link 777',
    'assert_file_mode link 600',
  ]);
  symlinkSync('x\n600/0/0/root:root//gone', join(cwd, 'forged'));
  assert.equal(await outcomesIn(cwd, '--dry-run'), ['WOULD FIX', 'WOULD FIX', 'WOULD FIX', 'ok']);
});

test("a newline at the end of a link's target counts", async () => {
  const cwd = folderFor(['assert_file_mode a 600', 'assert_symlink odd a']);
  symlinkSync('a\n', join(cwd, 'odd'));
  assert.equal(await outcomesIn(cwd, '--dry-run'), ['ok', 'WOULD FIX']);
});

test("looking ahead does not expand a later check's words for it", async () => {
  const cwd = folderFor(['assert_file_mode a 600', 'assert_file "${name-a}"', 'assert_file_mode "${name:=gone}" 600']);
  assert.equal(await outcomesIn(cwd, '--dry-run'), ['ok', 'ok', 'WOULD FIX']);
});

test.run();
