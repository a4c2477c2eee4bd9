import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import ssh2, { type AnyAuthMethod, type ParsedKey } from 'ssh2';
import type { Settings } from './settings.ts';

const AGENT_LIMIT_MS = 10_000;

interface KeyFile {
  path: string;
  privateKey?: ParsedKey;
  publicKey?: ParsedKey;
  /** Why ssh2 cannot sign with it, though it is there. */
  obstacle?: 'passphrase' | 'format';
}

const keyFiles = new Map<string, KeyFile>();

/** The ways to log in, in ssh's order: the agent's keys that the configuration names, its others, then key files. */
export async function authMethods(settings: Settings): Promise<AnyAuthMethod[]> {
  const { user: username, agent: socket } = settings;
  const none = { type: 'none', username } as const;
  if (settings.hasClient && !settings.option('pubkeyauthentication')) return [none];
  const files = settings.identityFiles.map(keyFileAt);
  const held = socket === undefined ? [] : await keysOfAgent(socket);
  const named = files.flatMap(({ publicKey }) => held.filter((key) => isSame(key, publicKey)));
  const offered = [...new Set([...named, ...(settings.option('identitiesonly') ? [] : held)])];
  const methods: AnyAuthMethod[] = [];
  if (socket !== undefined && offered.length > 0) {
    const agent = new ssh2.OpenSSHAgent(socket);
    agent.getIdentities = (reply) => reply(undefined, offered);
    methods.push({ type: 'agent', username, agent });
  }
  for (const { privateKey: key } of files)
    if (key && !offered.some((other) => isSame(other, key))) methods.push({ type: 'publickey', username, key });
  // Last, because a server that lets anyone in is rare, and asking costs a round trip.
  return [...methods, none];
}

/** After a refusal: a way to log in that only the OpenSSH client has, if there is one. */
export async function untriedMethod(settings: Settings, accepted: readonly string[]): Promise<string | undefined> {
  const unread = settings.identityFiles
    .map(keyFileAt)
    .find(({ obstacle, publicKey }) => obstacle === 'format' || (obstacle && !publicKey && settings.agent));
  if (unread) return `the key ${unread.path}`;
  if (accepted.includes('gssapi-with-mic') && settings.option('gssapiauthentication')) return 'GSSAPI';
  if (accepted.includes('hostbased') && settings.option('hostbasedauthentication')) return 'host-based login';
  if (settings.agent === undefined) return undefined;
  const env = { SSH_AUTH_SOCK: settings.agent };
  const { stdout } = await execa('ssh-add', ['-L'], { env, reject: false, timeout: AGENT_LIMIT_MS });
  return /^(sk-|\S+-cert-)/m.test(stdout) ? "the agent's certificates and security keys" : undefined;
}

/** After a refusal: what the user can do about it. */
export function refusalHint(settings: Settings, accepted: readonly string[]): string {
  if (accepted.length > 0 && !accepted.includes('publickey'))
    return `the server takes no keys, only ${accepted.join(', ')}`;
  const files = settings.identityFiles.map(keyFileAt);
  const locked = files.find(({ obstacle }) => obstacle === 'passphrase');
  if (locked) return `${locked.path} needs a passphrase: is it in an ssh-agent?`;
  return settings.agent || files.some(({ privateKey }) => privateKey)
    ? 'no key was accepted'
    : 'there is no key to offer';
}

function keyFileAt(path: string): KeyFile {
  const file = keyFiles.get(path) ?? readKeyFile(path);
  keyFiles.set(path, file);
  return file;
}

function readKeyFile(path: string): KeyFile {
  const key = parseFile(path);
  if (key && !(key instanceof Error)) return { path, publicKey: key, privateKey: key.isPrivateKey() ? key : undefined };
  const beside = parseFile(`${path}.pub`);
  const obstacle = key && (/passphrase/i.test(key.message) ? 'passphrase' : 'format');
  return { path, publicKey: beside instanceof Error ? undefined : beside, obstacle };
}

function parseFile(path: string): ParsedKey | Error | undefined {
  try {
    return ssh2.utils.parseKey(readFileSync(path));
  } catch {
    return undefined;
  }
}

/** An agent that is gone or hangs has no keys. */
function keysOfAgent(socket: string): Promise<ParsedKey[]> {
  return new Promise((resolve) => {
    setTimeout(() => resolve([]), AGENT_LIMIT_MS).unref();
    new ssh2.OpenSSHAgent(socket).getIdentities((_error, keys = []) =>
      resolve((keys as ParsedKey[]).filter(({ type }) => !type.includes('-cert-'))),
    );
  });
}

function isSame(key: ParsedKey, other: ParsedKey | undefined): boolean {
  return other !== undefined && key.getPublicSSH().equals(other.getPublicSSH());
}
