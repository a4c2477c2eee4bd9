import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { quoteAll } from '../../src/text/shell-quote.ts';
import { startFleet } from '../lab/fleet.ts';
import { withHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';
import { MINIMAL_NEEDS, nodeWords } from '../lab/node.ts';
import { addUser, SSHD_NEEDS, withSshd } from '../lab/sshd.ts';
import { check, folderWith } from '../support/cli.ts';

const labTest = needing(test, ...SSHD_NEEDS, 'sudo');

labTest(
  "facts agree with the system's own tools, whatever a login prints; a part that fails or hangs is only left out",
  () =>
    withSshd(async (host) => {
      await addUser(host, 'ada', { sudo: 'free' });
      await host.write('/home/ada/.bashrc', String.raw`printf 'facts\0user\0mallory\0\n'`);
      const factsWith = async (words) => {
        const { stdout, exit } = await host.check(['facts', '--json', '-H', 'ada@127.0.0.1,127.0.0.1:1', ...words]);
        const [{ facts }, { error }] = JSON.parse(stdout).hosts;
        assert.equal([exit, error], [3, 'cannot connect to 127.0.0.1:1: connection refused']);
        return facts;
      };
      const facts = await factsWith([]);
      const told =
        await host.sh(`. /etc/os-release; echo $ID $VERSION_ID $(uname -m) $(uname -r) $(hostname) ada $(id -u ada) \
      $(nproc) $(free -b | awk 'NR == 2 { print $2 }') $(df -B1 --output=size / | tail -n 1) apt`);
      const names = 'distro version arch kernel hostname user uid cpus memory_total disk_total pkg'.split(' ');
      assert.is(names.map((name) => facts[name]).join(' '), told);
      assert.type(facts.load, 'number');

      await host.sh(
        `cd /usr/local/bin; printf '#!/bin/sh\\nsleep 1000' >nproc; printf '#!/bin/sh\\nexit 1' >stat; chmod +x nproc stat`,
      );
      const partial = await factsWith(['--sudo', '--timeout', '5s']);
      assert.is(partial.user, 'root');
      assert.equal(
        Object.keys(facts).filter((name) => !(name in partial)),
        ['cpus', 'disk_total', 'disk_available', 'inodes_available'],
      );
    }),
);

labTest('probe tells the verdicts apart, and runs nothing of the checkbook', () =>
  withHost(async (host) => {
    const [eligible, missing, old, broken, readOnly, locked, full, bashless] = await startFleet(host, 8);
    const tool = (address, code) => `printf '#!/bin/sh\\n${code}' | install /dev/stdin /run/nodes/${address}/srv/tool`;
    await host.sh(`
      ${[eligible, readOnly, locked, full].map((address) => tool(address, 'echo 2.1')).join('\n')}
      ${tool(old, 'echo 1.9')}; ${tool(broken, 'exit 3')}
      cd /run/nodes
      mount --bind /dev/null ${bashless}/usr/bin/bash; usermod -s /bin/sh root
      mount -o remount,bind,ro ${readOnly}
      mount -t tmpfs lock ${locked}/var/lib/dpkg
      flock ${locked}/var/lib/dpkg/lock-frontend sh -c 'touch /run/locked; sleep 1000' &>/dev/null &
      until [[ -e /run/locked ]]; do sleep 0.05; done
      cp -a ${full}/srv/tool /run/tool; mount -t tmpfs -o size=64k,mode=755 small ${full}
      for name in usr etc dev proc root; do mkdir ${full}/$name; mount --rbind /$name ${full}/$name; done
      cp -a /bin /lib* ${full}/; install -D /run/tool ${full}/srv/tool`);
    await host.write('/root/odd.check', '@requires command nope\n@check "y" { true; }');
    await host.write(
      '/root/test.check',
      `@requires tool ">=2" /srv/tool\n@when false\n@use "odd.check"\nsetup { touch /tmp/ran; }\n@check "x" { touch /tmp/ran; }`,
    );
    await host.write(
      '/root/hosts',
      [eligible, missing, old, broken, readOnly, locked, full, bashless, '127.0.0.1:1'].join('\n'),
    );
    const probe = (...words) => host.check(['probe', 'test.check', ...words]);
    const saved = await probe('-i', 'hosts', '--json', '--timeout', '2m');
    assert.is(saved.exit, 1);
    await host.write('/root/saved.json', saved.stdout);
    await host.sh('kill "$(</run/sshd-22.pid)"; test ! -e /tmp/ran');
    assert.equal((await probe('--facts', 'saved.json')).stdout.split('\n'), [
      '127.1.0.1    eligible',
      '127.1.0.2    missing      requires tool /srv/tool, which is not there',
      '127.1.0.3    missing      requires tool /srv/tool >=2, found 1.9',
      '127.1.0.4    broken       requires tool /srv/tool, which does not run (exit 3)',
      '127.1.0.5    unhealthy    the root file system is read-only',
      "127.1.0.6    busy         the package manager's lock is held: /var/lib/dpkg/lock-frontend",
      '127.1.0.7    unhealthy    the root file system is full',
      '127.1.0.8    missing      the node has no bash: sh: 1: bash: Permission denied',
      '127.0.0.1:1  unreachable  cannot connect to 127.0.0.1:1: connection refused',
    ]);
    assert.is((await probe('--facts', 'saved.json', '--eligible')).stdout, eligible);
  }),
);

needing(test, ...MINIMAL_NEEDS)('bash 4.4 and BusyBox give every fact, and test requirements', () =>
  withHost(async (host) => {
    const cwd = folderWith({
      'test.check': '@requires root\n@requires tool ">=4.4 <5" /bin/bash --version\n@check "x" { true; }',
    });
    const via = `cd / && ${quoteAll(nodeWords(host, { minimal: true }))}`;
    const [minimal] = JSON.parse((await check(['probe', 'test.check', '--json', '--via', via], { cwd })).stdout).hosts;
    const [whole] = JSON.parse((await host.check(['facts', '--json'])).stdout).hosts;
    assert.is(minimal.verdict, 'eligible', minimal.reason);
    // That node has no os-release to give a version.
    assert.equal(
      Object.keys(minimal.facts),
      Object.keys(whole.facts).filter((name) => name !== 'version'),
    );
  }),
);

test('a saved probe is stale when it is old, of another version, or silent on a host or a requirement', async () => {
  const cwd = folderWith({ 'test.check': '@requires os linux\n@check "x" { true; }' });
  const probe = (...words) => check(['probe', 'test.check', ...words], { cwd });
  const saved = JSON.parse((await probe('--json')).stdout);
  const [own] = saved.hosts;
  const healthy = { ...own, facts: { os: 'linux', load: 3 } };
  const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
  const judged = async (document, ...words) => {
    writeFileSync(join(cwd, 'saved.json'), JSON.stringify({ ...saved, ...document }));
    const { stdout, stderr, exit } = await probe('--facts', 'saved.json', ...words);
    return `${exit} ${stdout.replace(/ +/g, ' ')}${stderr}`;
  };
  assert.is(await judged({ hosts: [{ ...healthy, probed_at: ago(61) }] }, '--max-age', '2h'), '0 local eligible');
  assert.is(await judged({ hosts: [healthy] }, '--max-load', '2.5'), '1 local busy the load is 3, above 2.5');
  const hosts = [
    { ...healthy, host: 'old', probed_at: ago(61) },
    { ...healthy, host: 'ahead', probed_at: ago(-60) },
    { ...healthy, host: 'untested', requirements: {} },
    { ...healthy, host: 'empty', facts: null },
  ];
  const lines = (await judged({ hosts }, '-H', 'old,ahead,untested,empty,absent')).split('\n');
  const expected = [
    /^1 old stale .*older than --max-age/,
    /stale .*no time in the past/,
    /stale .*@requires os linux/,
    /stale .*no facts/,
    /stale .*not have this host/,
  ];
  expected.forEach((pattern, index) => assert.match(lines[index], pattern));
  assert.is(await judged({ version: 2 }), '1 local stale the saved probe has format version 2, not 1');
  assert.match(await judged({ format: 'other' }), /^2 saved.json: error: this is not the whole output/);
});

test.run();
