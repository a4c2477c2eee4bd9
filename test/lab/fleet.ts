import { startSshd } from './sshd.ts';

/**
 * Makes `count` distinct nodes inside `host`, behind one sshd with its default limits. Each is a chroot that shares the
 * host's files, but for a /srv of its own. Returns their addresses; `srvOf(address)` is where the host sees that /srv.
 */
export async function startFleet(host, count, { port = 22, config = '' } = {}) {
  const addresses = Array.from(
    { length: count },
    (_, index) => `127.1.${Math.floor(index / 250)}.${(index % 250) + 1}`,
  );
  const mounts = addresses.flatMap((address) => [
    `/ ${rootOf(address)} none rbind 0 0`,
    `node ${srvOf(address)} tmpfs mode=755 0 0`,
  ]);
  const matches = addresses.map((address) => `Match LocalAddress ${address}\nChrootDirectory ${rootOf(address)}`);
  await startSshd(host, { port, config: [config, ...matches].join('\n') });
  // Unbindable, or each node would get a copy of the mounts of all before it.
  await host.sh(
    `mkdir -p /run/nodes /srv; mount -t tmpfs -o mode=755,unbindable nodes /run/nodes
    mkdir ${addresses.map(rootOf).join(' ')}
    cat >/run/nodes/fstab; mount --all --fstab /run/nodes/fstab`,
    { input: `${mounts.join('\n')}\n` },
  );
  return port === 22 ? addresses : addresses.map((address) => `${address}:${port}`);
}

export function srvOf(address) {
  return `${rootOf(address)}/srv`;
}

function rootOf(address) {
  return `/run/nodes/${address.replace(/:\d+$/, '')}`;
}
