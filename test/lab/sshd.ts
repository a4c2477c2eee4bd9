import { once } from 'node:events';
import { join } from 'node:path';
import { withHost } from './host.ts';

/** What `needing(test, ...)` must be given for these. */
export const SSHD_NEEDS = ['root', 'sshd', 'ssh'];

export const HOST_KEY = '/etc/ssh/lab_ed25519';
export const USER_KEY = '/root/.ssh/id_ed25519';

/** A disposable host with an sshd on port 22, which `-H 127.0.0.1` reaches from inside that same host. */
export function withSshd(use, { systemd = false, ...options } = {}) {
  return withHost(
    async (host) => {
      await startSshd(host, options);
      return use(host);
    },
    { systemd },
  );
}

/**
 * Gives root a key that logs in to every account, and a known_hosts that holds the host key for 127.* on any port. The
 * system's own sshd takes both too. This machine's keys and ssh settings are removed from the host first.
 */
export function prepareSsh(host) {
  return host.sh(`
    [[ ! -e ${HOST_KEY} ]] || exit 0
    rm -rf /root/.ssh /etc/ssh/ssh_host_* /etc/ssh/ssh_known_hosts* /etc/ssh/ssh{,d}_config.d/* /etc/nologin /run/nologin
    mkdir -p /run/sshd; mkdir -m 700 /root/.ssh; : >/root/.bashrc
    ssh-keygen -q -t ed25519 -N '' -f ${HOST_KEY}
    ssh-keygen -q -t ed25519 -N '' -f ${USER_KEY}
    install -m 644 ${USER_KEY}.pub /etc/ssh/lab_authorized_keys
    echo "127.*,[127.*]:*,localhost,[localhost]:* $(cut -d ' ' -f 1,2 ${HOST_KEY}.pub)" >/root/.ssh/known_hosts
    printf '%s\\n' 'HostKey ${HOST_KEY}' 'AuthorizedKeysFile /etc/ssh/lab_authorized_keys' >/etc/ssh/sshd_config.d/lab.conf
    usermod -p '*' root
  `);
}

/** Starts a real sshd in `host`. `config` is more lines of sshd_config, which win. Returns its address, for -H. */
export async function startSshd(host, { port = 22, config = '' } = {}) {
  await prepareSsh(host);
  const file = `/etc/ssh/lab-${port}.conf`;
  const [global, ...matches] = `#\n${config}`.split(/^(?= *Match )/m);
  const lines = [
    global,
    `Port ${port}`,
    `PidFile /run/sshd-${port}.pid`,
    /^\s*HostKey /m.test(global) ? '' : `HostKey ${HOST_KEY}`,
    'AuthorizedKeysFile /etc/ssh/lab_authorized_keys',
    'PasswordAuthentication no',
    'KbdInteractiveAuthentication no',
    ...matches,
  ];
  await host.write(file, `${lines.join('\n')}\n`);
  // sshd writes the file once it listens.
  await host.sh(`/usr/sbin/sshd -f ${file} -E /var/log/sshd-${port}.log </dev/null &>/dev/null
    until [[ -s /run/sshd-${port}.pid ]]; do ((SECONDS < 60)); sleep 0.02; done`);
  return port === 22 ? '127.0.0.1' : `127.0.0.1:${port}`;
}

/** Adds an account that root's key logs in to. `sudo` is `free`, `password` or undefined. */
export function addUser(host, name, { shell = '/bin/bash', sudo = undefined, password = 'open sesame' } = {}) {
  const rule = { free: 'NOPASSWD: ALL', password: 'ALL' }[sudo];
  return host.sh(
    `useradd -m -s ${shell} -p '*' ${name}
    ${sudo === 'password' ? 'chpasswd -c SHA256' : ''}
    ${rule ? `echo '${name} ALL=(ALL) ${rule}' >/etc/sudoers.d/${name}` : ''}`,
    { input: `${name}:${password}\n` },
  );
}

/** A TCP proxy in `host`, from `port` to `target`, that can add a round-trip time, and cut or stall its connections. */
export async function startProxy(host, { port = 2200, target = 22, roundTripMs = 0 } = {}) {
  const words = [join(import.meta.dirname, 'proxy.cjs'), port, target, roundTripMs].map(String);
  const proxy = host.spawn([process.execPath, ...words]);
  const answer = () =>
    Promise.race([once(proxy.stdout, 'data'), proxy.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  const order = (word) => (proxy.stdin.write(`${word}\n`), answer());
  await answer();
  return { address: `127.0.0.1:${port}`, cut: () => order('cut'), stall: () => order('stall') };
}
