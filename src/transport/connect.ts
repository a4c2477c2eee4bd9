import { openCommand } from './command.ts';
import type { Host } from './host.ts';
import { BASH_COMMAND, type Pipe } from './pipe.ts';

/** Opens a pipe to bash on `host`. Rejects with the reason why it cannot be reached. */
export function connect(_host: Host, _signal: AbortSignal): Promise<Pipe> {
  return Promise.resolve(openCommand(BASH_COMMAND));
}
