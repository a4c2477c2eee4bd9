import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../lab/host.ts';
import { LAB_CACHE, needing } from '../lab/needs.ts';
import { nodeWords, runOn } from '../lab/node.ts';
import { SSHD_NEEDS, startSshd } from '../lab/sshd.ts';
import { until } from '../support/cli.ts';

const CRON = join(LAB_CACHE, 'cron/usr/sbin/cron');

needing(test, ...SSHD_NEEDS)('sshd lets a new user in with the key, and no longer once it is limited', () =>
  withHost(async (host) => {
    await startSshd(host, { config: 'UsePAM no\nAuthorizedKeysFile .ssh/authorized_keys' });
    await host.sh('ssh-keygen -q -t ed25519 -N "" -f /root/ada');
    const logIn = async () => (await host.sh('ssh -i /root/ada -o BatchMode=yes ada@127.0.0.1 id -un || true')).trim();
    const withKey = (options) =>
      host.run(`@check "user" assert_user ada\n@check "key" assert_authorized_key ada "${options} $(</root/ada.pub)"`);

    assert.equal((await withKey('')).outcomes, ['FIXED', 'FIXED']);
    assert.is(await logIn(), 'ada');
    assert.equal((await withKey('from=\\"10.9.9.9\\"')).outcomes, ['ok', 'FIXED']);
    assert.is(await logIn(), '');
  }),
);

needing(
  test,
  'root',
  CRON,
)('cron runs the command as a shell would have', () =>
  withHost(async (host) => {
    const command = String.raw`printf '%s|' 100% "$(id -un)" 'c\d' >/tmp/job && mv /tmp/job /tmp/done`;
    await host.write('/root/command', command);
    await host.sh('mkdir -p /var/spool/cron/crontabs; cp /etc/pam.d/runuser /etc/pam.d/cron');
    assert.equal((await host.run('@check "job" assert_cron job @reboot daemon "$(</root/command)"')).outcomes, [
      'FIXED',
    ]);
    await host.sh(`${CRON} &>/dev/null </dev/null`);
    await until(async () => (await host.spawn(['test', '-e', '/tmp/done'])).exitCode === 0);
    assert.is(await host.sh('cat /tmp/done'), String.raw`100%|daemon|c\d|`);
  }),
);

needing(test, 'root')('a row of users, groups and sysctls that hold starts no process for each', () =>
  withHost(async (host) => {
    const kinds = ['assert_user daemon --group daemon', 'assert_group root', 'assert_sysctl net.ipv4.tcp_syncookies 1'];
    const row = Array.from({ length: 150 }, (_, index) => `@check "${index}" ${kinds[index % kinds.length]}`);
    const mark = (name) => `@check "${name}" { echo $BASHPID >/tmp/${name}; }`;
    await host.sh('echo 1 >/proc/sys/net/ipv4/tcp_syncookies');
    assert.is((await runOn(nodeWords(host), [mark('before'), ...row, mark('after')].join('\n'))).exit, 0);
    const started = Number(await host.sh('echo $(($(</tmp/after) - $(</tmp/before)))'));
    assert.ok(started < 30, `${started} processes`);
  }),
);

needing(test, 'root')('what a row remembers of accounts does not outlast a fix', () =>
  withHost(async (host) => {
    const words = ['no_user ada', 'no_group ada', 'user ada', 'no_user ada', 'group ada', 'no_group ada', 'user root'];
    const { outcomes } = await host.run(words.map((one, index) => `@check "${index}" assert_${one}`).join('\n'));
    assert.equal(outcomes, ['ok', 'ok', 'FIXED', 'FIX FAILED', 'ok', 'FIX FAILED', 'ok']);
  }),
);

needing(test, 'root')('a node that hides what is asked for, or lacks the tools, never gets an ok', () =>
  withHost(async (host) => {
    await host.sh('chmod 600 /etc/group; echo "passwd: files" >/etc/nsswitch.conf');
    const hidden = await runOn(nodeWords(host, { as: 'nobody' }), '@check "a" assert_no_group root');
    assert.match(hidden.points[0].reason, '/etc/group cannot be read');
    const bare = await runOn(nodeWords(host, { without: ['useradd'] }), '@check "a" assert_user ada');
    assert.match(bare.points[0].diag.fix_stderr, "neither useradd nor BusyBox's adduser is installed");
  }),
);

needing(test, 'root')('a dry run shows the line that a sysctl fix would write, and what would follow it', () =>
  withHost(async (host) => {
    const applied = '@check "b" assert_applied /etc/sysctl.d -- true';
    await host.run(applied);
    const dry = await host.run(`@check "a" assert_sysctl net.ipv4.ip_default_ttl 9\n${applied}`, ['-n', '--diff']);
    assert.equal(dry.outcomes, ['WOULD FIX', 'WOULD FIX']);
    assert.match(dry.stdout, '+net.ipv4.ip_default_ttl = 9');
  }),
);

needing(test, 'root')('a local run does not take its own processes for those it is asked about', () =>
  withHost(async (host) => {
    const checkbook = '@check "a" assert_process node\n@check "b" assert_no_process node';
    assert.equal((await host.run(checkbook, ['-n'])).outcomes, ['NO FIX', 'ok']);
  }),
);

needing(test, 'root')("the run's own shells are no processes to find, also while they come and go", () =>
  withHost(async (host) => {
    const checkbook = `@check "a" {
      while :; do /bin/true; (:); done &
      for try in {1..300}; do ! assert_process bash --user nobody; done
    }`;
    assert.equal((await runOn(nodeWords(host, { as: 'nobody' }), checkbook)).outcomes, ['ok']);
  }),
);

test.run();
