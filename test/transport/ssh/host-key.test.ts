import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { startHost } from '../../lab/host.ts';
import { needing } from '../../lab/needs.ts';
import { HOST_KEY, SSHD_NEEDS, startSshd } from '../../lab/sshd.ts';
import { assertReached, sshConfig } from '../../support/hosts.ts';

const test = suite('host keys');
let lab;
const labTest = (title, body) => needing(test, ...SSHD_NEEDS)(title, async () => body(await (lab ??= prepare())));

async function prepare() {
  const host = await startHost();
  await startSshd(host, { port: 2299 });
  await host.sh(`
    key() { ssh-keygen -q -N '' -f "$@"; }
    key ecdsa -t ecdsa; key rsa -t rsa -b 2048; key other -t ed25519; key ca -t ed25519
    cp ${HOST_KEY}.pub own.pub; ssh-keygen -q -s ca -h -I host -n 127.0.0.1 own.pub`);
  const config = [HOST_KEY, '/root/ecdsa', '/root/rsa'].map((path) => `HostKey ${path}\n`).join('');
  for (const port of [22, 2201]) await startSshd(host, { port, config: `${config}HostCertificate /root/own-cert.pub` });
  return host;
}

/** Each case has a known_hosts of its own, which its bash prints; `key NAME` is a public key. */
async function reach(host, cases, transport) {
  const writes = Object.entries(cases).map(([name, [lines]]) => `{ ${lines}; } >'known hosts/${name}'`);
  await host.sh(`rm -rf 'known hosts'; mkdir 'known hosts'
    key() { cut -d ' ' -f 1,2 "$1.pub"; }
    hashed() { cat >plain; ssh-keygen -q -H -f plain &>/dev/null; cat plain; }
    crowd() { seq -f "10.0.0.%g $(key other)" 600; }
    ${writes.join('\n')}`);
  const aliases = Object.entries(cases).map(([name, [, , lines = '']]) => [
    name,
    `${lines}\nUserKnownHostsFile "/root/known hosts/${name}"`,
  ]);
  await host.write('/root/config', sshConfig(Object.fromEntries(aliases)));
  const outcome = await host.run('@check "x" { true; }', [
    '-F',
    'config',
    '--transport',
    transport,
    '-H',
    Object.keys(cases).join(),
  ]);
  assertReached(outcome, Object.fromEntries(Object.entries(cases).map(([name, [, expected]]) => [name, expected])));
}

const ACCEPTED = {
  hashed: ['echo "127.0.0.1 $(key own)" | hashed', 'ok'],
  'hashed-port': ['echo "[127.0.0.1]:2201 $(key own)" | hashed', 'ok', 'Port 2201'],
  'without-port': ['echo "127.0.0.1 $(key own)"', 'ok', 'Port 2201'],
  'ecdsa-only': ['echo "127.0.0.1 $(key ecdsa)"', 'ok'],
  'rsa-only': [String.raw`printf '# a comment\r\n\r\n  a,127.0.0.1\t%s\r\n' "$(key rsa)"`, 'ok'],
  'ecdsa-in-a-crowd': ['{ crowd; echo "127.0.0.1 $(key ecdsa)"; } | hashed', 'ok'],
  'old-and-new': ['echo "127.0.0.1 $(key other)"; echo "127.0.0.? $(key own)"', 'ok'],
  alias: ['echo "db $(key own)"; echo "[127.0.0.1]:2201 $(key other)"', 'ok', 'Port 2201\nHostKeyAlias db'],
  'accept-new': ['echo "elsewhere $(key other)"', 'ok', 'StrictHostKeyChecking accept-new\nHashKnownHosts yes'],
  'changed-unchecked': ['echo "127.0.0.1 $(key other)"', 'ok', 'StrictHostKeyChecking no'],
};

const refused = (fingerprint) => {
  const as = (state) => new RegExp(`^the host key of \\S+ ${state}.* ${fingerprint.replaceAll('+', '\\+')}`);
  return {
    unknown: [':', as('is unknown')],
    'another-host': ['echo "127.0.0.10,*.example $(key own)"', as('is unknown')],
    'another-port': ['echo "[127.0.0.1]:2201 $(key own)"', as('is unknown')],
    negated: ['echo "127.*,!127.0.0.1 $(key own)"', as('is unknown')],
    changed: ['echo "127.0.0.1 $(key other)"', as('has changed')],
    'changed-in-a-crowd': ['{ crowd; echo "127.0.0.1 $(key other)"; } | hashed', as('has changed')],
    'changed-accept-new': ['echo "127.0.0.1 $(key other)"', as('has changed'), 'StrictHostKeyChecking accept-new'],
    'changed-type': [
      'echo "[127.0.0.1]:2299 $(key ecdsa)"',
      as('has changed'),
      'Port 2299\nStrictHostKeyChecking accept-new',
    ],
    revoked: ['echo "127.0.0.1 $(key own)"; echo "@revoked * $(key own)"', as('is revoked')],
  };
};

for (const transport of ['ssh2', 'openssh']) {
  labTest(`${transport} accepts what is on record, and adds a new key where it may`, async (host) => {
    await reach(host, ACCEPTED, transport);
    assert.match(
      await host.sh("ssh-keygen -F 127.0.0.1 -f 'known hosts/accept-new'"),
      /found: line 2\s+\|1\|.* ssh-ed25519 /,
    );
  });

  labTest(
    `${transport} sends nothing, not even a user's name, to a key that is unknown, changed or revoked`,
    async (host) => {
      await host.sh('truncate -s 0 /var/log/sshd-*.log');
      const fingerprint = await host.sh("ssh-keygen -lf own.pub | cut -d ' ' -f 2");
      await reach(host, refused(fingerprint), transport === 'ssh2' ? 'auto' : transport);
      assert.not.match(await host.sh('cat /var/log/sshd-*.log'), /root/);
    },
  );
}

labTest("a jump host's key is verified too", async (host) => {
  await host.write(
    '/root/config',
    sshConfig({ a: 'ProxyJump jump', b: 'ProxyJump jump', jump: 'Port 2201\nUserKnownHostsFile none' }),
  );
  for (const transport of ['ssh2', 'openssh']) {
    const outcome = await host.run('@check "x" { true; }', ['-F', 'config', '--transport', transport, '-H', 'a,b']);
    const refusal = /the host key of \S+:2201 is unknown: \S+ SHA256:\S{43};/;
    assertReached(outcome, { a: refusal, b: refusal });
  }
});

labTest('a new key does not spoil a last line that lacks its end', async (host) => {
  await reach(host, { a: ['printf "x $(key other)"', 'ok', 'StrictHostKeyChecking no'], b: [':', /unknown/] }, 'ssh2');
  assert.is(await host.sh("cut -d ' ' -f 1,2 'known hosts/a'"), 'x ssh-ed25519\n127.0.0.1 ssh-ed25519');
});

labTest('a certificate authority in known_hosts is left to the OpenSSH client', (host) =>
  reach(
    host,
    {
      signed: ['echo "@cert-authority 127.* $(key ca)"', 'ok'],
      'signed-by-another': ['echo "@cert-authority 127.* $(key other)"', /is unknown: .*SHA256:/],
    },
    'auto',
  ),
);

test.after(async () => (await lab)?.stop());
test.run();
