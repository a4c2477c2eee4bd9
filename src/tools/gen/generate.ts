import type { Interruption } from '../../channel/interruption.ts';
import type { Target } from '../../engine/options.ts';
import { EXIT, type Result } from '../../engine/results.ts';
import { quoteAll } from '../../text/shell-quote.ts';
import { readable } from './bytes.ts';
import { callOf, type Candidate, isWellFormed, lineOf, type Proposal } from './candidate.ts';
import type { Kind } from './kinds.ts';
import { look, type Sighting } from './look.ts';
import { measure } from './measure.ts';
import { propose } from './propose.ts';

export interface Generated {
  /** Empty if there is no check to write. */
  checkbook: string;
  remarks: Remark[];
  exitStatus: number;
}

export interface Remark {
  /** A `lack` is a name that gave no check, and a `doubt` something that could not be seen or measured. */
  kind: 'note' | 'lack' | 'doubt';
  text: string;
}

/** Looks at the host, proposes checks for what it saw, measures those with the real helpers, and keeps what holds. */
export async function generate(
  host: Target,
  kind: Kind,
  names: readonly string[],
  interruption: Interruption,
): Promise<Generated> {
  const sightings = await look(host, kind, names, interruption);
  if ('cause' in sightings) return outcome('', [{ kind: 'doubt', text: `${host.name}: ${sightings.cause}` }]);
  const proposals = sightings.map((seen) => seen.flatMap((one) => proposalFor(kind, one)));
  const candidates = proposals.flat().flatMap(({ present, absent = [] }) => [...present.flat(), ...absent]);
  const results = await measure(host, [...new Set(candidates.map(callOf))], interruption);

  const remarks: Remark[] = [];
  const chosen = names.map((name, index) => {
    const own = (sightings[index] ?? []).flatMap(remarkIn);
    const checks = (proposals[index] ?? []).flatMap((proposal) => choose(proposal, results, own));
    if (checks.length === 0 && own.length === 0)
      own.push({
        kind: 'lack',
        text:
          kind === 'auto'
            ? `nothing on ${host.name} bears the name ${name}`
            : `${kind} ${name} is in no steady state that a check could assert`,
      });
    remarks.push(...own);
    return checks;
  });
  const origin = `# Made by: check gen ${quoteAll([kind, ...names])}`;
  return outcome(layOut(names.length > 5 ? `# Made by: check gen ${kind}` : origin, chosen), remarks);
}

/** `auto` only guesses, so what it does not find is nothing to assert. */
function proposalFor(kind: Kind, seen: Sighting): Proposal[] {
  const proposal = propose(seen);
  if (!proposal) return [];
  const absent = kind === 'auto' ? [] : proposal.absent?.filter(isWellFormed);
  return [{ present: proposal.present.map((row) => row.filter(isWellFormed)), absent }];
}

function remarkIn(seen: Sighting): Remark[] {
  const kind = (['note', 'lack', 'doubt'] as const).find((known) => known === seen.kind);
  return kind ? [{ kind, text: seen.get('text') }] : [];
}

function choose({ present, absent = [] }: Proposal, results: Map<string, Result>, remarks: Remark[]): Candidate[] {
  const firstThatHolds = (row: readonly Candidate[]): Candidate | undefined =>
    row.find((check) => results.get(callOf(check))?.outcome === 'ok');
  const checks = present.flatMap((row) => firstThatHolds(row) ?? []);
  const absence = checks.length === 0 ? firstThatHolds(absent) : undefined;
  if (absence) {
    // A slip of the finger must not become, unnoticed, a check that removes something.
    remarks.push({ kind: 'note', text: `this asserts an absence: ${absence.name}` });
    return [absence];
  }
  for (const row of checks.length > 0 ? present : [...present, absent]) {
    // The last of a row asks the least: if that could be measured, so could the state.
    const last = firstThatHolds(row) ? undefined : row.at(-1);
    const result = last && results.get(callOf(last));
    if (result?.outcome === 'unknown')
      remarks.push({ kind: 'doubt', text: `left out "${last?.name}": ${result.reason}` });
  }
  return checks;
}

/** A paragraph for each name. A check stands once, and no two have one name. */
function layOut(heading: string, chosen: readonly Candidate[][]): string {
  const calls = new Set<string>();
  const uses = new Map<string, number>();
  const line = (check: Candidate): string => {
    if (calls.has(callOf(check))) return '';
    calls.add(callOf(check));
    const name = readable(check.name);
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return `${lineOf({ ...check, name: use > 1 ? `${name} (${use})` : name })}\n`;
  };
  const paragraphs = chosen.map((checks) => checks.map(line).join('')).filter(Boolean);
  return paragraphs.length === 0 ? '' : `${readable(heading)}\n${paragraphs.join('\n')}`;
}

function outcome(checkbook: string, remarks: Remark[]): Generated {
  const has = (kind: Remark['kind']): boolean => remarks.some((remark) => remark.kind === kind);
  return { checkbook, remarks, exitStatus: has('lack') ? EXIT.failed : has('doubt') ? EXIT.unknown : EXIT.held };
}
