import { readdirSync, statSync } from 'node:fs';
import { LoadError } from '../language/problem.ts';
import { describeError } from '../text/system-error.ts';

export function isFolder(path: string): boolean {
  return reading(path, () => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false);
}

/** Sorted, without hidden files and editors' backups. */
export function namesIn(folder: string): string[] {
  return reading(folder, () => readdirSync(folder))
    .filter((name) => !/^\.|~$/.test(name))
    .toSorted();
}

function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new LoadError(`cannot read ${path}: ${describeError(error)}`);
  }
}
