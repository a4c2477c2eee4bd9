import { EXIT } from '../../engine/results.ts';
import { renderProblem } from '../../language/problem.ts';
import { printable } from '../../text/printable.ts';
import { withHostProblem } from './claims.ts';
import { readNotes, warningsOf } from './folder.ts';
import { listing } from './lines.ts';

/** Prints the pages of a folder, and returns the exit status. Throws a LoadError. */
export function listNotes(folder: string, status: string | undefined): number {
  const notes = readNotes(folder).map(withHostProblem);
  const problems = notes.flatMap((note) => note.problems);
  for (const problem of problems) process.stderr.write(`${renderProblem(problem)}\n`);
  for (const warning of warningsOf(notes, folder)) process.stderr.write(`check: warning: ${printable(warning)}\n`);
  const wanted = notes.filter(
    ({ isListed, fields }) => isListed && (!status || fields.status?.toLowerCase() === status.toLowerCase()),
  );
  process.stdout.write(listing(wanted));
  return problems.length > 0 ? EXIT.refused : EXIT.held;
}
