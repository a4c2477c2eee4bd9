import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LoadError } from '../../language/problem.ts';
import { packageRoot } from '../../catalog/package-root.ts';
import { printable } from '../../text/printable.ts';
import { quote } from '../../text/shell-quote.ts';
import { describeError } from '../../text/system-error.ts';

/** Writes the starter checkbook, and returns what to print. */
export function init(place: string): string {
  const starter = readFileSync(join(packageRoot, 'src/tools/gen/starter.check'), 'utf8');
  if (place === '-') return starter;
  const path = pathFor(place);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, starter, { flag: 'wx' });
  } catch (error) {
    throw new LoadError(`cannot write ${path}: ${describeError(error)}`);
  }
  const word = printable(quote(path.replace(/^-/, './-')));
  return `Wrote ${printable(path)}. Read it, then try:

  check run --dry-run ${word}    # what does not hold?
  check run ${word}              # fix it
`;
}

/** Only files named *.check are found in a folder, or by editors. */
function pathFor(place: string): string {
  const isFolder = place === '' || place.endsWith('/') || (existsSync(place) && statSync(place).isDirectory());
  return isFolder ? join(place, 'site.check') : place.replace(/(\.check)?$/, '.check');
}
