import { createHash, randomBytes } from 'node:crypto';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { startHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';
import { addUser, HOST_KEY, SSHD_NEEDS, startSshd } from '../lab/sshd.ts';
import { ROOT } from '../support/cli.ts';
import { byHost } from '../support/hosts.ts';

const ODD = 'it\'s "$(touch /tmp/ran)" `x` \\ !! ü\nsecond line';
const BLOB = randomBytes(3 * 1024 * 1024);

const CHECKBOOK = String.raw`
@files blob
setup { work=$(mktemp -d); }
teardown { rm -r "$work"; touch "/tmp/torn-down.$CHECK_HOST"; }
@check "holds" assert_dir /etc
@check "is fixed" assert_dir "$work/new"
@check "has no fix" { echo "it leaks $token" >&2; false; }
@check "exit 255 is its own" { exit 255; }
@check "input is empty" { [[ -z $(cat) ]]; }
@check "a variable is data" { [[ $(printf %s "$odd" | sha256sum) == ${sha256(ODD)}* ]]; }
@check "a file arrives whole" { [[ $(sha256sum <"$CHECK_FILES/blob") == ${sha256(BLOB)}* ]]; }
@check "destruction is allowed" { [[ $CHECK_ALLOW_DESTRUCTIVE == 1 ]]; }
@check "the secret is on no command line" { [[ $(cat /proc/[0-9]*/cmdline 2>/dev/null | tr -d '\0') != *"$token"* ]]; }
@timeout 300ms
@check "hangs" { sleep 1000; }
@check "as $USER, with ${'$'}{LC_PAPER}" { true; }
`;
const OUTCOMES = ['ok', 'FIXED', 'NO FIX', 'NO FIX', 'ok', 'ok', 'ok', 'ok', 'ok', 'UNKNOWN', 'ok'];

function sha256(data) {
  return createHash('sha256').update(data).digest('hex');
}

const test = suite('one contract on every transport');
const labTest = needing(test, ...SSHD_NEEDS, 'dropbear', 'sudo', 'tcsh');
let lab;

function contract(title, words, hosts) {
  labTest(title, async () => {
    const host = await (lab ??= prepare());
    await host.sh('rm -f /tmp/torn-down.*');
    const env = { token: 'swordfish', LC_PAPER: 'C', USER: 'root' };
    const common = ['--var', `odd=${ODD}`, '--secret', 'token', '--allow-destructive'];
    const outcome = await host.run(CHECKBOOK, [...common, ...words, '-H', Object.keys(hosts).join()], { env });
    assert.is(outcome.exit, 1, outcome.stderr);
    assert.equal(Object.keys(byHost(outcome)), Object.keys(hosts));
    for (const [name, points] of Object.entries(byHost(outcome))) {
      assert.equal(
        points.map((point) => point.outcome),
        OUTCOMES,
        JSON.stringify(points),
      );
      assert.is(points[2].diag.stderr, 'it leaks [redacted]');
      assert.is(points[3].diag.exit, 255);
      assert.is(points.at(-1).name, hosts[name], name);
      await host.sh(`test -e '/tmp/torn-down.${name}'`);
    }
    assert.is(await host.sh('ls -d /tmp/ran /tmp/check.* 2>/dev/null || true; pgrep -fx "sleep 1000" || true'), '');
  });
}

async function prepare() {
  const host = await startHost();
  // The checkout may itself be in /tmp.
  await host.sh('mount -t tmpfs -o noexec tmp /tmp; mkdir -p "$PWD"; mount --no-canonicalize --rbind . "$PWD"', {
    cwd: ROOT,
  });
  await host.write('/root/blob', BLOB);
  await host.write('/etc/banner', 'Authorised use only\n');
  await startSshd(host, { config: 'Banner /etc/banner\nAcceptEnv LANG LC_*' });
  await addUser(host, 'csh', { shell: '/usr/bin/tcsh', sudo: 'password' });
  await addUser(host, 'dash', { shell: '/bin/dash', sudo: 'free' });
  await addUser(host, 'chatty', { sudo: 'free' });
  await host.sh(`
    echo 'echo welcome; printf "no newline"; echo oops >&2' >/home/chatty/.bashrc
    dropbearconvert openssh dropbear ${HOST_KEY} /etc/dropbear_key
    cp /root/.ssh/id_ed25519.pub /root/.ssh/authorized_keys
    dropbear -r /etc/dropbear_key -p 2222 -P /run/dropbear.pid </dev/null &>/dev/null
    until [[ -s /run/dropbear.pid ]]; do sleep 0.02; done`);
  return host;
}

// No variable of the controller's reaches a remote node, so there the last name stays as it is written.
const OVER_SSH = {
  '127.0.0.1': 'as root, with $LC_PAPER',
  '127.0.0.1:2222': 'as root, with $LC_PAPER',
  'csh@127.0.0.1': 'as csh, with $LC_PAPER',
  'dash@127.0.0.1': 'as dash, with $LC_PAPER',
  'chatty@127.0.0.1': 'as chatty, with $LC_PAPER',
};

contract('ssh2, to sshd and dropbear, whatever the login shell', ['--transport', 'ssh2'], {
  local: 'as root, with C',
  ...OVER_SSH,
});
contract('the OpenSSH client', ['--transport', 'openssh'], OVER_SSH);
contract('--via', ['--via', 'env -i USER=root PATH=/usr/sbin:/usr/bin chroot / runuser -u {host} --'], {
  dash: 'as dash, with $LC_PAPER',
  root: 'as root, with $LC_PAPER',
});
contract('sudo', ['--sudo-user', 'csh'], {
  local: 'as csh, with C',
  'dash@127.0.0.1': 'as csh, with $LC_PAPER',
  'chatty@127.0.0.1': 'as csh, with $LC_PAPER',
});

test.after(async () => (await lab)?.stop());
test.run();
