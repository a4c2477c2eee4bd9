import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { needing } from '../lab/needs.ts';
import { addUser, SSHD_NEEDS, startProxy, startSshd, withSshd } from '../lab/sshd.ts';
import { CHECK, outcomeOf, run, until } from '../support/cli.ts';
import { byHost, sshConfig } from '../support/hosts.ts';

const test = suite('faults');

// The fix of `slow` waits until the test has done its damage.
const CHECKBOOK = `
@files test.check
setup { here=/srv/$run/$CHECK_HOST; mkdir -p "$here"; echo $$ "$CHECK_FILES" >"$here/runner"; }
teardown { touch "$here/torn-down"; }
@check "first" { true; }
@check "slow" { test -e "$here/fixed"; } fix {
  touch "$here/begun"
  until test -e "/srv/$run/go"; do sleep 0.2; done
  touch "$here/fixed"
}
@check "last" { touch "$here/last"; }
`;

const NEVER_BEGAN = {
  refused: /^cannot connect to 127.0.0.1:1: connection refused$/,
  mute: /^no ssh login at 127.0.0.1:\d+ in 10s: timed out$/,
  'hangs-up': /^127.0.0.1:2302 closed the connection before the ssh handshake$/,
  'no-ssh': /^(no ssh login at 127.0.0.1:2303|ssh failed): /,
  'wrong-key': /^authentication failed.* nobody-here/,
  'no-bash': /^the node has no bash/,
  garbage: /^the node sends garbage$/,
  'garbage-on-errors': /^the node sends garbage$/,
};
const BROKE_OFF = {
  cut: /^the connection was lost/,
  stalled: /^the link went silent for 12s$/,
  killed: /bash was killed on the node/,
};

const SERVERS = `
  const { createServer } = require('node:net');
  createServer(() => {}).listen(2301);
  createServer((socket) => socket.destroy()).listen(2302);
  createServer((socket) => {
    const flood = () => socket.write('x'.repeat(65536), (error) => error || flood());
    socket.on('error', () => {});
    flood();
  }).listen(2303, () => console.log('ready'));`;

async function prepare(host) {
  const forced = { nobash: 'PATH=/nowhere bash', flood: 'yes', errors: 'yes >&2' };
  for (const user of Object.keys(forced)) await addUser(host, user);
  const matches = Object.entries(forced).map(([user, command]) => `Match User ${user}\nForceCommand ${command}`);
  await startSshd(host, { port: 2201, config: matches.join('\n') });
  const servers = host.spawn([process.execPath, '-e', SERVERS]);
  await new Promise((resolve) => servers.stdout.once('data', resolve));
  await host.write('/root/test.check', CHECKBOOK);
}

async function suffer(host, transport, port) {
  const [cut, stalled] = await Promise.all([port, port + 1].map((own) => startProxy(host, { port: own })));
  const aliases = {
    refused: 'Port 1',
    mute: 'Port 2301\nConnectTimeout none',
    'hangs-up': 'Port 2302',
    'no-ssh': 'Port 2303',
    'wrong-key': 'User nobody-here',
    'no-bash': 'Port 2201\nUser nobash',
    garbage: 'Port 2201\nUser flood',
    'garbage-on-errors': 'Port 2201\nUser errors',
    cut: `Port ${port}`,
    stalled: `Port ${port + 1}`,
    killed: '',
    healthy: '',
  };
  await host.write(`/root/${transport}`, sshConfig(aliases));
  const words = ['run', 'test.check', '-F', transport, '--transport', transport, '--var', `run=${transport}`];
  const running = host.spawn([
    'env',
    'CHECK_SILENCE=12',
    process.execPath,
    '--max-old-space-size=100',
    CHECK,
    ...words,
    '-H',
    Object.keys(aliases).join(),
  ]);
  const count = async (pattern) => Number(await host.sh(`ls /srv/${transport}/${pattern} 2>/dev/null | wc -l`));
  await until(async () => (await count('*/begun')) === 4);
  await cut.cut();
  await stalled.stall();
  // The node's whole session, as a reboot would end it and clear /tmp.
  await host.sh(`read -r runner files </srv/${transport}/killed/runner
    kill -s KILL $(pgrep --session $(ps -o sid= "$runner")) || true; rm -rf "\${files%/*}"`);
  // A fix that ends only now shows that the node has outlived its link.
  await host.sh(`sleep 1; touch /srv/${transport}/go`);
  return outcomeOf(await running);
}

needing(test, ...SSHD_NEEDS)('each fault has its own cause, keeps what had arrived, and spares the other hosts', () =>
  withSshd(async (host) => {
    await prepare(host);
    const outcomes = await Promise.all([suffer(host, 'ssh2', 2210), suffer(host, 'openssh', 2220)]);
    for (const outcome of outcomes) {
      assert.is(outcome.exit, 3, outcome.stderr);
      const hosts = byHost(outcome);
      const outcomesOf = (name) => hosts[name].map((point) => point.outcome);
      for (const [name, cause] of Object.entries({ ...NEVER_BEGAN, ...BROKE_OFF })) {
        assert.equal(outcomesOf(name), [name in BROKE_OFF ? 'ok' : 'UNKNOWN', 'UNKNOWN', 'UNKNOWN'], name);
        for (const { reason } of hosts[name].slice(1)) assert.match(reason, cause, `${name}: ${reason}`);
      }
      assert.equal(outcomesOf('healthy'), ['ok', 'FIXED', 'ok']);
    }

    // Cut off, a node lets its fix finish, starts no further check, tears down, and leaves nothing behind.
    const leftovers = () =>
      host.sh('ls -d /tmp/check.*/0/test.check 2>/dev/null || true; pgrep -af "^(bash --noprofile|ssh |yes)" || true');
    await until(async () => (await leftovers()) === '').catch(async () => assert.is(await leftovers(), ''));
    for (const run of ['ssh2', 'openssh']) {
      assert.is(await host.sh(`cd /srv/${run}/cut; echo *`), 'begun fixed runner torn-down');
      await host.sh(`test -e /srv/${run}/stalled/torn-down`);
    }
  }),
);

test('a silence that is no number of seconds is refused', async () => {
  const { exit, stderr } = await run('@check "it" true', [], { env: { CHECK_SILENCE: '1m' } });
  assert.equal([exit, stderr], [2, 'check: error: CHECK_SILENCE must be 1 to 99999 seconds, not "1m"']);
});

test.run();
