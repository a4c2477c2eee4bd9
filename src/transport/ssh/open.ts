import { setTimeout as sleep } from 'node:timers/promises';
import type { SshRoute } from '../host.ts';
import type { Attempt, Pipe } from '../pipe.ts';
import { Dropped, NeedsOpenSsh } from './failure.ts';
import { openWithOpenSsh } from './openssh.ts';
import { resolveSettings, type Settings } from './settings.ts';

/** About ten seconds in all. */
const MOST_TRIES = 16;

/** Opens a pipe to bash over ssh: through ssh2, or through the OpenSSH client where ssh2 cannot serve. */
export async function openSsh(route: SshRoute, attempt: Attempt): Promise<Pipe> {
  const { transport = 'auto' } = route;
  // ssh2 loads while ssh reads the configuration.
  const [settings, ssh2] = await Promise.all([
    resolveSettings(route, attempt.signal),
    transport === 'openssh' ? undefined : import('./session.ts'),
  ]);
  try {
    if (ssh2) return await whileDropped(() => ssh2.openWithSsh2(settings, attempt), attempt.signal);
  } catch (error) {
    if (!(error instanceof NeedsOpenSsh)) throw error;
    refuseFallback(error, transport, settings);
  }
  attempt.onWaiting?.();
  await attempt.mayStart;
  return whileDropped(() => openWithOpenSsh(route, settings, attempt.signal), attempt.signal);
}

function refuseFallback({ message }: NeedsOpenSsh, transport: string, { hasClient }: Settings): void {
  if (transport === 'ssh2') throw new Error(`${message}; --transport auto would use the OpenSSH client`);
  if (!hasClient) throw new Error(`${message}, and the OpenSSH client is not installed`);
}

async function whileDropped(open: () => Promise<Pipe>, signal: AbortSignal): Promise<Pipe> {
  for (let tries = 1; ; tries++) {
    signal.throwIfAborted();
    try {
      return await open();
    } catch (error) {
      if (!(error instanceof Dropped) || tries === MOST_TRIES) throw error;
    }
    await sleep(Math.min(1000, 15 * 2 ** tries) * (0.5 + Math.random()), undefined, { signal });
  }
}
