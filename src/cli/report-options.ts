import type { Command } from 'commander';
import type { Observer } from '../engine/observer.ts';
import { paintFor } from '../report/colour.ts';
import { TapReporter } from '../report/tap.ts';

export type ReportFlags = object;

export function addReportOptions(command: Command): Command {
  return command;
}

/** The report on standard output, for a run that is refused before its own reporters exist. */
export function defaultReporter(): Observer {
  return new TapReporter((text) => void process.stdout.write(text), paintFor(process.stdout));
}

export function reportersOf(_flags: ReportFlags): Promise<Observer[]> {
  return Promise.resolve([defaultReporter()]);
}
