import type { Address } from './host.ts';

/** Names reach shells, through ProxyCommand and --via, and must not pass for an option. */
const HOST = /^(?!-)[\p{L}\p{M}\p{N}_.:/%+=@-]+$/u;
const USER = /^(?!-)[\p{L}\p{M}\p{N}_.:/%+=@\\-]+\$?$/u;

/** Reads `[USER@]HOST[:PORT]`. Returns what is wrong with it, if it is none. */
export function parseAddress(text: string): Address | string {
  const whole = text.startsWith('ssh://') ? text.slice('ssh://'.length).replace(/\/$/, '') : text;
  const at = whole.lastIndexOf('@');
  const [user, rest] = [at < 0 ? undefined : whole.slice(0, at), whole.slice(at + 1)];
  // Without brackets, two colons or more are an IPv6 address.
  const [, host = rest, port] = /^\[(.*)\](?::(.*))?$/.exec(rest) ?? /^([^:]*):([^:]*)$/.exec(rest) ?? [];
  const flaw =
    hostFlaw(host) ??
    (user === undefined ? undefined : userFlaw(user)) ??
    (port === undefined ? undefined : portFlaw(port));
  return flaw ?? { host, user, port: port === undefined ? undefined : Number(port) };
}

export function hostFlaw(host: string): string | undefined {
  return HOST.test(host) && host.length <= 1000 ? undefined : `${JSON.stringify(host.slice(0, 80))} is no host name`;
}

export function userFlaw(user: string): string | undefined {
  return USER.test(user) ? undefined : `${JSON.stringify(user.slice(0, 80))} is no user name`;
}

export function portFlaw(port: string): string | undefined {
  const isPort = /^\d{1,5}$/.test(port) && Number(port) > 0 && Number(port) < 65_536;
  return isPort ? undefined : `${JSON.stringify(port.slice(0, 80))} is no port: expected 1 to 65535`;
}
