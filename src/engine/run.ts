import { Interruption } from '../channel/interruption.ts';
import { LoadError } from '../language/problem.ts';
import { checkbooksOf } from '../language/traverse.ts';
import { LOCAL_HOST } from '../transport/host.ts';
import { refuseUnusable } from '../variables/variables.ts';
import { compile } from './compile/program.ts';
import { runFleet } from './fleet.ts';
import { combineObservers, type Observer, type Summary } from './observer.ts';
import type { RunOptions, Target } from './options.ts';
import { nothingSelected, planRun } from './plan.ts';
import { Redactor } from './redact.ts';
import { count, emptyCounts, exitStatusOf } from './results.ts';

/** Runs the checkbooks at `paths`. Throws a LoadError if nothing can run; all other trouble is in the results. */
export async function run(
  paths: readonly string[],
  options: RunOptions = {},
  observer: Observer = {},
  interruption: Interruption = new Interruption(),
): Promise<Summary> {
  const began = Date.now();
  const plan = await planRun(paths, options);
  const hosts: readonly Target[] = options.hosts ?? [LOCAL_HOST];
  if (hosts.length === 0) throw new LoadError('no host is selected');
  const sources = plan.checkbooks.flatMap(checkbooksOf).map(({ source }) => source);
  refuseUnusable(
    hosts.map(
      ({ variables = [] }) => new Map([...variables, ...(options.variables ?? []), ...(options.secrets ?? [])]),
    ),
    sources,
  );
  const program = compile(plan, options);

  const counts = emptyCounts();
  const observers = combineObservers([{ result: ({ outcome }) => count(counts, outcome) }, observer]);
  const total = plan.total === undefined ? undefined : (plan.total + Number(options.sweep ?? false)) * hosts.length;
  observers.begin({ hosts: hosts.map(({ name }) => name), total, dryRun: options.dryRun ?? false });
  await runFleet(
    { plan, program, options, interruption, redactor: new Redactor(options.secrets?.values()) },
    hosts,
    observers,
  );
  if (Object.values(counts).every((number) => number === 0)) throw new LoadError(nothingSelected(options));

  const exitStatus = interruption.exitStatus ?? exitStatusOf(counts, options.fixedOk ?? false);
  const summary: Summary = { counts, exitStatus, durationMs: Date.now() - began };
  observers.end(summary);
  return summary;
}
