import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { EXIT } from '../engine/results.ts';
import { LoadError } from '../language/problem.ts';
import { packageRoot } from '../package-root.ts';
import { describeError } from '../text/system-error.ts';
import { addBuildCommand } from './build.ts';
import { addReportCommand } from './report.ts';
import { addFactsCommand } from './facts.ts';
import { addProbeCommand } from './probe.ts';
import { addLintCommand } from './lint.ts';
import { addLabelCommand } from './label.ts';
import { addGenCommand } from './gen.ts';
import { addNotesCommand } from './notes.ts';
import { addInitCommand } from './init.ts';
import { addCompletionCommand } from './completion.ts';
import { addHelpCommand } from './help.ts';
import { addListCommand } from './list.ts';
import { addRunCommand } from './run.ts';

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')) as { version: string };
  const program = new Command('check')
    .description(
      'Keeps servers true: runs each assertion, fixes what does not hold, asserts again, and reports in TAP.',
    )
    .version(version)
    .configureOutput({ outputError: (text, write) => write(`check: ${text}`) })
    .exitOverride();
  addRunCommand(program);
  addListCommand(program);
  addBuildCommand(program);
  addReportCommand(program);
  addFactsCommand(program);
  addProbeCommand(program);
  addLintCommand(program);
  addLabelCommand(program);
  addGenCommand(program);
  addNotesCommand(program);
  addInitCommand(program);
  addCompletionCommand(program);
  addHelpCommand(program);

  return program;
}

/** Runs the command line. A command sets `process.exitCode`, or throws a LoadError. */
export async function main(words: readonly string[]): Promise<void> {
  // A closed pipe is no crash; `run` also stops the nodes.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    const program = createProgram();
    await program.parseAsync(startsWithCheckbook(program, words) ? ['run', ...words] : words, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode ??= error.exitCode === 0 ? 0 : EXIT.refused;
      return;
    }
    process.stderr.write(
      error instanceof LoadError ? `${error.message}\n` : `check: internal error: ${describeError(error)}\n`,
    );
    process.exitCode ??= error instanceof LoadError ? EXIT.refused : EXIT.unknown;
  }
}

/** `check FILE.check`, which is also how `#!/usr/bin/env check` calls. */
function startsWithCheckbook(program: Command, [first = '']: readonly string[]): boolean {
  if (first.startsWith('-') || program.commands.some((command) => command.name() === first)) return false;
  return /\.check(:\d+)?$/.test(first) || (first.includes('/') && existsSync(first));
}
