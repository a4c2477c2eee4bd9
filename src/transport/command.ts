import { execa } from 'execa';
import { describeError } from '../text/system-error.ts';
import type { Ending, Pipe } from './pipe.ts';

/** Starts a program that is, or leads to, bash on the node. */
export function openCommand([program = '', ...words]: readonly string[]): Pipe {
  // In a session of its own, Ctrl-C does not reach it: the controller decides what a signal stops.
  const child = execa(program, words, { detached: true, cleanup: false, buffer: false, reject: false });
  const ended = new Promise<Ending>((resolve) => {
    child.once('exit', (exit, signal) =>
      resolve(exit === null ? { cause: `${program} was killed by ${signal}` } : { exit }),
    );
    child.once('error', (error) => resolve({ cause: `cannot start ${program}: ${describeError(error)}` }));
  });
  return {
    input: child.stdin,
    output: child.stdout,
    errors: child.stderr,
    needsHeartbeat: false,
    ended,
    close: () => {
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      child.unref();
    },
  };
}
