import ssh2, { type AnyAuthMethod, type Client, type ConnectConfig } from 'ssh2';
import { describeError } from '../../text/system-error.ts';
import { algorithmsFor } from './algorithms.ts';
import { Dropped, NeedsOpenSsh } from './failure.ts';
import type { HostKeys } from './host-key.ts';
import { authMethods, refusalHint, untriedMethod } from './identities.ts';
import type { Settings } from './settings.ts';
import { takeShortcuts } from './shortcuts.ts';
import type { Wire } from './wire.ts';

type Ssh2Error = Error & { level?: string; code?: string | number; syscall?: string };

/** What a login has come to, for explaining its failure. */
interface Progress {
  hasHostKey: boolean;
  refusedKey?: Error;
  /** The methods that the server takes. */
  accepted: readonly string[];
}

/** Verifies the server and authenticates, over a wire that the caller closes, also to give up. */
export async function logIn(
  openWire: () => Promise<Wire>,
  settings: Settings,
  hostKeys: HostKeys,
  more: ConnectConfig,
): Promise<Client> {
  const algorithms = algorithmsFor(settings, hostKeys.knownTypes());
  const methods = await authMethods(settings);
  const wire = await openWire();
  const progress: Progress = { hasHostKey: false, accepted: [] };
  const client = new ssh2.Client();
  try {
    return await new Promise((resolve, reject) => {
      client.once('ready', () => resolve(client));
      // After an agent's error, ssh2 goes on to the next key.
      client.on('error', (error) => error.level === 'agent' || reject(error));
      client.once('close', () => reject(new Error('the server closed the connection')));
      client.connect({
        sock: wire.stream,
        username: settings.user,
        readyTimeout: 0,
        algorithms,
        ...more,
        ...handlers(hostKeys, methods, progress),
      });
      takeShortcuts(client, wire.stream);
    });
  } catch (error) {
    throw await explain(error as Ssh2Error, settings, progress, wire);
  }
}

function handlers(hostKeys: HostKeys, methods: AnyAuthMethod[], progress: Progress): ConnectConfig {
  return {
    // Never async: ssh2 would take the promise for a yes.
    hostVerifier: (key: Buffer): boolean => {
      progress.hasHostKey = true;
      progress.refusedKey = hostKeys.verify(key);
      return progress.refusedKey === undefined;
    },
    authHandler: (accepted: string[] | null, _isPartial: boolean | null, next: (method: AnyAuthMethod) => void) => {
      progress.accepted = accepted ?? progress.accepted;
      next(methods.shift() ?? (false as never));
    },
  };
}

async function explain(error: Ssh2Error, settings: Settings, progress: Progress, wire: Wire): Promise<Error> {
  const { server, user, hostname } = settings;
  if (progress.refusedKey) return progress.refusedKey;
  if (error.level === 'client-authentication' || /authentication failures/i.test(error.message)) {
    const failed = `authentication failed for ${user} at ${server}`;
    const untried = await untriedMethod(settings, progress.accepted);
    if (untried) return new NeedsOpenSsh(`${failed}: ssh2 cannot use ${untried}`);
    return new Error(
      `${failed}: ${error.level ? refusalHint(settings, progress.accepted) : 'too many keys were tried'}`,
    );
  }
  if (/no matching/i.test(error.message)) return new NeedsOpenSsh(`ssh2 and ${server} share no algorithm`);
  if (error.syscall === 'getaddrinfo') return new Error(`cannot resolve the name ${hostname}`);
  // A name with several addresses fails with an error for each.
  const first = (error instanceof AggregateError ? error.errors[0] : error) as Ssh2Error;
  const isHangUp = /^(ECONNRESET|EPIPE)$/.test(String(first.code)) || /before handshake|closed the/.test(first.message);
  if (isHangUp && !progress.hasHostKey) {
    const blame = await wire.blame?.();
    return blame === undefined ? new Dropped(server) : new Error(blame);
  }
  return new Error(`${first.syscall ? 'cannot connect to' : 'no ssh login at'} ${server}: ${describeError(first)}`);
}
