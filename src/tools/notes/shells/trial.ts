import { quote } from '../../../text/shell-quote.ts';
import type { Job } from '../claims.ts';

/** How much of the end of standard error is kept. */
export const KEPT_BYTES = 4096;

/** How a command ended. With neither `exit` nor `timedOut`, nothing was measured, for this `cause`. */
export interface Trial {
  exit?: number;
  timedOut?: boolean;
  cause?: string;
  stderr?: string;
}

/** Bash that goes to the job's folder, or fails. */
export function entering({ folder }: Job): string {
  return `cd -- ${folder === undefined ? '~' : quote(folder)}`;
}

export function cannotEnter({ folder = 'the home folder' }: Job): string {
  return `cannot enter ${folder}`;
}

/** Standard output is never read, so it can never be shown. */
export function commandOf({ code, folder }: Job): string {
  return `bash ${folder === undefined ? '-lc' : '-c'} -- ${quote(code)} </dev/null >/dev/null`;
}
