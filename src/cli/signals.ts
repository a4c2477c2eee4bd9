import { constants } from 'node:os';
import type { Interruption } from '../channel/interruption.ts';

/** Turns signals and a closed standard output into an orderly stop. `say` tells the user what is being waited for. */
export function interruptOnSignals(interruption: Interruption, say: (text: string) => void): void {
  let signals = 0;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    const status = 128 + constants.signals[signal];
    process.on(signal, () => {
      // A terminal that closes may send several hangups, and nobody has asked to end a fix.
      if (signal !== 'SIGHUP') signals++;
      if (signals === 1) say('check: stopping; a running fix may finish first (a second Ctrl-C ends it)');
      interruption.stop(status);
      if (signals > 1) interruption.kill();
      // The nodes see the end of their input, and finish by themselves.
      if (signals > 3) process.exit(interruption.exitStatus);
    });
  }
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && !interruption.isStopping) say(`check: cannot write the report: ${error.message}`);
    interruption.stop(128 + constants.signals.SIGPIPE);
    // The last lines of a report may fail after the run has ended.
    process.exitCode = interruption.exitStatus;
  });
}
