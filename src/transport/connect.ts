import { openCommand } from './command.ts';
import type { Host } from './host.ts';
import { type Attempt, BASH_COMMAND, type Pipe } from './pipe.ts';
import { openVia } from './via.ts';

/** Opens a pipe to bash on `host`. Rejects with the reason why it cannot be reached. */
export async function connect({ route, sudo }: Host, attempt: Attempt): Promise<Pipe> {
  if (route.type === 'ssh') return (await import('./ssh/open.ts')).openSsh(route, attempt);
  await attempt.mayStart;
  attempt.signal.throwIfAborted();
  if (route.type === 'via') return openVia(route, attempt.signal);
  // sudo's ticket belongs to the terminal's session.
  return openCommand(BASH_COMMAND, { keepsTerminal: sudo !== undefined });
}
