import { join } from 'node:path';
import { execa } from 'execa';

export const FAULTS = ['fork', 'pipe', 'open', 'unreadable', 'missing', 'exec', 'kill'];

/** Builds faults.c as `library`, for LD_PRELOAD. It adds to `log`, which must exist. */
export function buildFaults(library, log) {
  const source = join(import.meta.dirname, 'faults.c');
  return execa('gcc', ['-shared', '-fPIC', '-O1', `-DFAULT_LOG="${log}"`, '-o', library, source]);
}

/** A redirection, from which on the `nth` call of that kind fails. */
export const striking = (kind, nth) => `9</dev/fault/${kind}/${nth}`;

/** Gives whole numbers below its argument, the same for the same FAULT_SEED. */
export function seededChoice() {
  let seed = Number(process.env.FAULT_SEED ?? 14);
  return (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
}
