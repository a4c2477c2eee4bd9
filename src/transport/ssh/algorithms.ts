import type { Algorithms } from 'ssh2';
import { NeedsOpenSsh } from './failure.ts';
import type { Settings } from './settings.ts';

// What ssh2 does well, quickest first. A server that has none of these is left to the OpenSSH client.
const KEX = [
  'curve25519-sha256',
  'curve25519-sha256@libssh.org',
  'ecdh-sha2-nistp256',
  'ecdh-sha2-nistp384',
  'ecdh-sha2-nistp521',
  'diffie-hellman-group14-sha256',
  'diffie-hellman-group16-sha512',
] as const;
const HOST_KEYS = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
] as const;
const CIPHERS = ['aes128-gcm@openssh.com', 'aes256-gcm@openssh.com', 'aes128-ctr', 'aes192-ctr', 'aes256-ctr'] as const;
const MACS = [
  'hmac-sha2-256-etm@openssh.com',
  'hmac-sha2-512-etm@openssh.com',
  'hmac-sha2-256',
  'hmac-sha2-512',
] as const;

/** What both ssh2 and the user's configuration allow. Host keys of a type on record come first. */
export function algorithmsFor(settings: Settings, knownTypes: readonly string[]): Algorithms {
  const allowed = <Name extends string>(names: readonly Name[], option: string): Name[] => {
    const configured = settings.option(option.toLowerCase())?.split(',');
    const common = names.filter((name) => configured?.includes(name) ?? true);
    if (common.length === 0) throw new NeedsOpenSsh(`ssh2 has none of the configured ${option}`);
    return common;
  };
  const isKnown = (name: string): number => Number(knownTypes.includes(name.startsWith('rsa-') ? 'ssh-rsa' : name));
  return {
    kex: allowed(KEX, 'KexAlgorithms'),
    serverHostKey: allowed(HOST_KEYS, 'HostKeyAlgorithms').toSorted((one, other) => isKnown(other) - isKnown(one)),
    cipher: allowed(CIPHERS, 'Ciphers'),
    hmac: allowed(MACS, 'MACs'),
    compress: settings.option('compression') ? ['zlib@openssh.com', 'none'] : ['none', 'zlib@openssh.com'],
  };
}
