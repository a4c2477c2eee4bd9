import type { Readable, Writable } from 'node:stream';

/** The command that every transport starts. It reads its script from standard input, so no login shell must quote it. */
// -p keeps out BASH_ENV, SHELLOPTS and exported functions; --norc, the .bashrc that bash reads when input is a socket.
export const BASH_COMMAND: readonly string[] = ['bash', '--noprofile', '--norc', '-p', '-s'];

/** An open pipe to bash on a node. */
export interface Pipe {
  input: Writable;
  output: Readable;
  errors: Readable;
  /** Whether the other end can vanish without the pipe closing. */
  needsHeartbeat: boolean;
  /** Settles when bash has exited or the link is gone. Never rejects. */
  ended: Promise<Ending>;
  /** Lets go of the node at once. A runner there sees the end of its input, and stops by itself. */
  close(): void;
}

export interface Ending {
  exit?: number;
  /** What ended it, if bash did not exit by itself. */
  cause?: string;
}
