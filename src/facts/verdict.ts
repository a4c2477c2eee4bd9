import { NO_BASH } from '../transport/pipe.ts';
import { type Facts, type Probe, SHORTFALLS } from './facts.ts';

/** With less room than this, even a small fix may fail half-way. */
const LEAST_DISK_BYTES = 1024 * 1024;

export interface Verdict {
  verdict: 'eligible' | 'stale' | 'unreachable' | 'missing' | 'broken' | 'unhealthy' | 'busy';
  reason?: string;
}

/** Whether a host can take a run that has these requirements. The first verdict that applies is given. */
export function judge(probe: Probe, requirements: readonly string[], maxLoad: number = Infinity): Verdict {
  const { error, facts } = probe;
  // It was reached, and lacks the one thing that every checkbook requires.
  if (error?.startsWith(NO_BASH) || error?.startsWith('the node has bash '))
    return { verdict: 'missing', reason: error };
  if (error !== undefined) return { verdict: 'unreachable', reason: error };
  const untested = requirements.find((text) => !Object.hasOwn(probe.requirements, text));
  if (untested) return { verdict: 'stale', reason: `the saved probe did not test @requires ${untested}` };
  const findings = requirements.flatMap((text) => probe.requirements[text] ?? []);
  for (const verdict of SHORTFALLS) {
    const reasons = findings.filter(({ state }) => state === verdict).map(({ reason }) => reason);
    if (reasons.length > 0) return { verdict, reason: reasons.join('; ') };
  }
  const ailment = ailmentOf(facts);
  if (ailment) return { verdict: 'unhealthy', reason: `the root file system ${ailment}` };
  if (facts.package_lock)
    return { verdict: 'busy', reason: `the package manager's lock is held: ${facts.package_lock}` };
  if (maxLoad === Infinity) return { verdict: 'eligible' };
  if (facts.load === undefined) return { verdict: 'busy', reason: 'the load could not be read' };
  return facts.load > maxLoad
    ? { verdict: 'busy', reason: `the load is ${facts.load}, above ${maxLoad}` }
    : { verdict: 'eligible' };
}

function ailmentOf({ root_read_only, disk_available = Infinity, inodes_available }: Facts): string | undefined {
  if (root_read_only) return 'is read-only';
  if (disk_available < LEAST_DISK_BYTES) return 'is full';
  return inodes_available === 0 ? 'has no free inodes' : undefined;
}
