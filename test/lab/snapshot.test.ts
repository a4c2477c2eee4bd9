import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from './host.ts';
import { needing } from './needs.ts';
import { changesBetween, leavingUnchanged, snapshot } from './snapshot.ts';

const CHANGES = [
  ['echo a >/etc/new', '/etc/new'],
  ['touch -r /etc/new /tmp/time; echo b >/etc/new; touch -r /tmp/time /etc/new', '/etc/new'],
  ['chmod 600 /etc/passwd', '/etc/passwd'],
  ['chown nobody /usr/share', '/usr/share'],
  ['rm /etc/issue', '/etc/issue'],
  ['mkdir /run/made', '/run/made'],
  ['echo 33 >/proc/sys/net/ipv4/ip_default_ttl', 'ip_default_ttl'],
  ['mount -t tmpfs none /mnt', '/mnt'],
  ['iptables -A INPUT -j ACCEPT', '-A INPUT'],
];

needing(
  test,
  'root',
  'iptables',
)('a snapshot sees each kind of change, and none where there is none', () =>
  withHost(async (host) => {
    await leavingUnchanged(host, () => host.sh('cat /etc/passwd; ls -R /etc; rm "$(mktemp)"'));
    let before = await snapshot(host);
    for (const [change, trace] of CHANGES) {
      await host.sh(change);
      const after = await snapshot(host);
      assert.match(changesBetween(before, after).join('\n'), trace, change);
      before = after;
    }
  }),
);

test.run();
