import type { Command } from 'commander';
import { repeated } from './option-values.ts';
import { addReportOptions, reportUsageErrors, withReports } from './report-options.ts';

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('merge saved runs, and write them in any format')
    .argument('<file...>', 'a run saved as TAP or JSON, a folder of them, or - for standard input')
    .option('--since <old>', 'show only what changed since this saved run, or folder of them (repeatable)', repeated);
  reportUsageErrors(addReportOptions(command)).action((paths: string[], { since }: { since?: string[] }) =>
    withReports(command, async (observer) => {
      const { reportSaved } = await import('../report/saved/report.ts');
      return reportSaved(paths, since, observer);
    }),
  );
}
