import type { Duplex } from 'node:stream';
import type { Client, ParsedKey } from 'ssh2';

type Sign = (data: Buffer, done: (signature: Buffer) => void) => void;

/** What is used of ssh2's insides. A version without them is only slower. */
interface Protocol {
  authPK?: (user: string, key: ParsedKey, algorithm?: string, sign?: Sign) => void;
  _handlers?: { GLOBAL_REQUEST?: (protocol: Protocol, name: string, wantsReply: boolean, data: unknown) => void };
}

const HASHES: Record<string, string> = { 'rsa-sha2-256': 'sha256', 'rsa-sha2-512': 'sha512', 'ssh-rsa': 'sha1' };

/** Spares a client that has begun to connect the work for which ssh2 has no switch. */
export function takeShortcuts(client: Client, stream: Duplex): void {
  const protocol = (client as { _protocol?: Protocol })._protocol ?? {};
  signAtOnce(protocol);
  ignoreOtherHostKeys(protocol);
  joinWrites(stream);
}

/** Asking first whether a key would do costs a round trip. An agent's keys are still asked about: it may want a touch. */
function signAtOnce(protocol: Protocol): void {
  const authPK = protocol.authPK?.bind(protocol);
  if (!authPK) return;
  protocol.authPK = (user, key, algorithm, sign) => {
    const signHere: Sign = (data, done) => done(key.sign(data, HASHES[algorithm ?? '']));
    authPK(user, key, algorithm, sign ?? (key.isPrivateKey() ? signHere : undefined));
  };
}

/** ssh2 has the server prove each of its other keys, and drops the connection for a type that it does not know. */
function ignoreOtherHostKeys({ _handlers: handlers }: Protocol): void {
  const handle = handlers?.GLOBAL_REQUEST;
  if (handle) handlers.GLOBAL_REQUEST = (...request) => request[1] === 'hostkeys-00@openssh.com' || handle(...request);
}

/** ssh2 writes each packet in three pieces. */
function joinWrites(stream: Duplex): void {
  const write = stream.write.bind(stream);
  stream.write = (chunk: Buffer): boolean => {
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return write(chunk);
  };
}
