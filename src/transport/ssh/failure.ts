/** The server hung up before it said a word of ssh, as sshd does beyond `MaxStartups`. Worth another try. */
export class Dropped extends Error {
  constructor(server: string) {
    super(`${server} closed the connection before the ssh handshake`);
  }
}

/** ssh2 cannot serve, and the OpenSSH client may. Never thrown for a host key that does not match. */
export class NeedsOpenSsh extends Error {}

export function unknownKey(name: string, key: string): string {
  return `the host key of ${name} is unknown: ${key}; if that is right, add it to known_hosts`;
}

export function isHostKeyRefusal(reason: string): boolean {
  return /^(at the jump host: )*the host key of /.test(reason);
}

/** Whether the OpenSSH client's complaint is of a connection that was dropped. */
export function tellsOfDrop(said: string): boolean {
  return /^\s*((kex|ssh)_exchange_identification: .*(closed|reset)|Connection (closed|reset) by)/.test(said);
}
