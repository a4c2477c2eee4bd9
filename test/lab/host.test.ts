import { existsSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from './host.ts';
import { needing } from './needs.ts';

needing(
  test,
  'root',
  'systemctl',
)('a fix on a disposable host does not reach this machine', () =>
  withHost(
    async (host) => {
      assert.equal((await host.run('@check "made" assert_dir /etc/check-lab-probe')).outcomes, ['FIXED']);
      assert.is(await host.sh('ls -d /etc/check-lab-probe; cat /proc/1/comm'), '/etc/check-lab-probe\nsystemd');
      assert.not(existsSync('/etc/check-lab-probe'));
    },
    { systemd: true },
  ),
);

test.run();
