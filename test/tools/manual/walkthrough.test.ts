import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../../lab/host.ts';
import { needing } from '../../lab/needs.ts';
import { publishDebs } from '../../lab/packages.ts';
import { prepareSsh, SSHD_NEEDS } from '../../lab/sshd.ts';
import { CHECK, ROOT } from '../../support/cli.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const blocks = Array.from(
  read('docs/check-walkthrough.md').matchAll(/^```(\w*)\n([^]*?)^```$/gm),
  ([, kind, text]) => ({ kind, text }),
);

/** What the page shows, where `[…]` is any lines. */
function patternOf(shown) {
  const parts = shown.split('[…]\n').map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('(.*\\n)*')}$`);
}

test('its first ten checks are the baseline example', () => {
  const written = blocks.flatMap(({ kind, text }) => (kind === 'check' ? text.match(/^@check.*/gm) : []));
  assert.equal(written.slice(0, 10), read('examples/baseline.check').match(/^@check.*/gm));
});

needing(
  test,
  ...SSHD_NEEDS,
  'systemctl',
  'dpkg-deb',
)('each of its commands prints what the page shows', () =>
  withHost(
    async (host) => {
      await prepareSsh(host);
      await publishDebs(host, [{ name: 'podman' }]);
      await host.write('/root/.ssh/config', 'Host web1\n  HostName 127.0.0.1\n');
      await host.write('/etc/hosts', '127.0.0.1\tlocalhost\n127.0.1.1\tsandbox\n');
      await host.sh(`ln -sf ${CHECK} /usr/local/bin/check; echo 0 >/proc/sys/net/ipv4/ip_forward`);
      let [checkbook, status] = ['', 0];
      for (const { kind, text } of blocks) {
        assert.match(kind, /^(check|console)$/);
        if (kind === 'check') await host.write('/root/server.check', (checkbook += text));
        for (const [, command, shown] of text.matchAll(/^\$ (.*)\n((?:[^$].*\n)*)/gm)) {
          const script = `(exit ${status}); ${command}`;
          const { all, exitCode } = await host.spawn(['bash', '--norc', '-c', script], {
            all: true,
            stripFinalNewline: false,
          });
          assert.ok(patternOf(shown).test(all), `${command} printed:\n${all}`);
          if (command.startsWith('check lint')) assert.is(exitCode, 0, all);
          status = exitCode;
        }
      }
      assert.is(await host.sh('stat -c %U /srv /srv/id_ed25519; systemctl is-active ssh'), 'srv\nsrv\nactive');
    },
    { systemd: true },
  ),
);

test.run();
