import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { startHost } from '../../lab/host.ts';
import { APT } from '../../lab/managers.ts';
import { needing } from '../../lab/needs.ts';
import { OLD_USERLAND } from './old-userland.ts';
import { offered } from './package-cases.ts';

const test = suite('apt, from one run to the next');
const onHost = needing(test, 'root', ...APT.needs, ...OLD_USERLAND.needs);
const PATIENCE = ['--timeout', '3m'];
const checks = (...assertions) => assertions.map((assertion, index) => `@check "${index}" ${assertion}\n`).join('');
const dies = { scripts: { postinst: 'test -e /run/died || { touch /run/died; kill -9 $PPID; }' } };
const fails = { scripts: { postinst: 'echo no licence key; exit 1' } };
let host;

if (onHost === test) {
  test.before(async () => {
    host = await startHost();
    const packages = [
      ...['a', 'b', 'c', 'moved'].map((name) => offered(name)),
      offered('cut', '1.0-1', dies),
      offered('grumpy', '1.0-1', fails),
    ];
    await host.sh([APT.start, APT.publish(packages), OLD_USERLAND.given].join('\n'));
  });
  test.after(() => host.stop());
}

onHost('without any index, several packages are installed in one transaction', async () => {
  assert.equal((await host.run(checks('assert_package a b'), PATIENCE)).outcomes, ['FIXED']);
  assert.match(await host.sh('grep ^Install: /var/log/apt/history.log | tail -n 1'), /^(?=.* a:)(?=.* b:)/);
});

onHost('an index that names a file which the mirror has dropped is refreshed', async () => {
  await host.sh(`sed -i '/^Package: moved$/,/^$/d' /srv/deb/Packages; rm /srv/deb/moved_*
    ${APT.publish([offered('moved', '1.1-1')])}`);
  assert.equal((await host.run(checks('assert_package moved'), PATIENCE)).outcomes, ['FIXED']);
  assert.is(await host.sh(APT.versionOf('moved')), '1.1-1');
});

onHost('a row of checks reads the list of packages once', async () => {
  await host.sh(`printf '#!/bin/sh\\necho asked >>/run/asked; exec /usr/bin/dpkg-query "$@"\\n' |
    install /dev/stdin /usr/local/sbin/dpkg-query`);
  const row = checks('assert_package a', 'assert_no_package c', 'assert_package_version b 1.0', 'assert_package b');
  assert.equal((await host.run(row, PATIENCE)).outcomes, ['ok', 'ok', 'ok', 'ok']);
  assert.is(await host.sh('cat /run/asked; rm /usr/local/sbin/dpkg-query'), 'asked');
});

onHost('what was remembered is forgotten once a fix has run', async () => {
  const row = ['assert_package a', 'assert_package b no-fix'];
  const book = checks(...row, '{ ! dpkg -L b; } fix { dpkg --purge b; }', ...row, 'assert_no_package c');
  assert.equal((await host.run(book, PATIENCE)).outcomes, ['ok', 'ok', 'FIXED', 'ok', 'NO FIX', 'ok']);
});

onHost('after dpkg was killed, its journal counts, and the next fix takes up its work', async () => {
  await host.sh(
    `! dpkg --install /srv/deb/cut_*; ls /var/lib/dpkg/updates/0*; ! grep -x 'Package: cut' /var/lib/dpkg/status`,
  );
  const { points } = await host.run(checks('assert_no_package cut', 'assert_package a'), ['--dry-run', ...PATIENCE]);
  assert.is(points[0].diag.found, 'cut is half-configured');
  assert.equal((await host.run(checks('assert_package c', 'assert_package cut'), PATIENCE)).outcomes, ['FIXED', 'ok']);
});

onHost("where a package's script fails, the report has its words", async () => {
  const [{ outcome, diag }] = (await host.run(checks('assert_package grumpy'), PATIENCE)).points;
  assert.equal([outcome, diag.recheck_found], ['FIX FAILED', 'grumpy is half-configured']);
  assert.match(diag.fix_stderr, 'no licence key');
});

onHost('a package whose first unpacking was cut short has no version yet, and is not absent', async () => {
  await host.sh(String.raw`printf 'Package: stub\nStatus: install reinstreq half-installed\n' >>/var/lib/dpkg/status`);
  const { points } = await host.run(checks('assert_no_package stub', 'assert_package a'), ['--dry-run', ...PATIENCE]);
  assert.is(points[0].diag.found, 'stub is half-installed');
});

onHost("a setup's IFS does not change how a range is read", async () => {
  const book = `setup { IFS=; }\n${checks('assert_package_version a ">=0.5,<0.9"', 'assert_package_version a ">=1,<2"')}`;
  assert.equal((await host.run(book, ['--dry-run', ...PATIENCE])).outcomes, ['WOULD FIX', 'ok']);
});

onHost('a row does not believe a database that dpkg itself rejects', async () => {
  const row = checks('assert_no_package absent', 'assert_no_package missing');
  await host.sh('cp /var/lib/dpkg/status /root/whole');
  for (const damage of ['head -c -5', "sed '$!{/^$/d}'", "sed '2i torn'"]) {
    await host.sh(`${damage} /root/whole >/var/lib/dpkg/status`);
    assert.equal((await host.run(row, PATIENCE)).outcomes, ['UNKNOWN', 'UNKNOWN'], damage);
  }
});

onHost('a database that cannot be read is not taken for an empty one', async () => {
  await host.sh('rm /var/lib/dpkg/status');
  const { points } = await host.run(checks('assert_no_package a', 'assert_package a'), PATIENCE);
  for (const { outcome, reason } of points) assert.match(`${outcome} ${reason}`, /^UNKNOWN .* cannot be read/);
});

test.run();
