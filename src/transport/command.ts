import { execa } from 'execa';
import { describeError } from '../text/system-error.ts';
import type { Ending, Pipe } from './pipe.ts';

interface CommandOptions {
  /** It stays in the terminal's session, where Ctrl-C reaches it. Otherwise the controller decides what a signal stops. */
  keepsTerminal?: boolean;
  /** It is the near end of a link, which may stall, and then does not end with its input. */
  isClient?: boolean;
  env?: NodeJS.ProcessEnv;
}

/** Starts a program that is, or leads to, bash on the node. */
export function openCommand([program = '', ...words]: readonly string[], options: CommandOptions = {}): Pipe {
  const { keepsTerminal = false, isClient = false } = options;
  // Without a terminal, an ssh on the way would ask in a window.
  const env = isClient ? { ...options.env, SSH_ASKPASS_REQUIRE: 'never' } : options.env;
  const child = execa(program, words, { detached: !keepsTerminal, cleanup: false, buffer: false, reject: false, env });
  const ended = new Promise<Ending>((resolve) => {
    child.once('exit', (exit, signal) =>
      resolve(exit === null ? { cause: `${program} was killed by ${signal}` } : { exit }),
    );
    void child.then(({ cause }) => resolve({ cause: `cannot start ${program}: ${describeError(cause)}` }));
  });
  return {
    input: child.stdin,
    output: child.stdout,
    errors: child.stderr,
    needsHeartbeat: isClient,
    ended,
    close: () => {
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      if (isClient && child.pid && child.exitCode === null && child.signalCode === null) endGroup(child.pid);
      child.unref();
    },
  };
}

function endGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGTERM');
  } catch {
    // It has ended already, or has become another user's.
  }
}
