import { closeSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { LoadError } from '../../language/problem.ts';
import { describeError } from '../../text/system-error.ts';
import type { Built } from './build.ts';

/** Writes the script to `path`, whole or not at all. `-` is standard output. */
export async function save({ pieces, inputs }: Built, path: string): Promise<void> {
  try {
    if (path === '-') return await pipeline(pieces, process.stdout, { end: false });
    const old = statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) return write(path, 'w', pieces);
    const isSame = (input: string): boolean => {
      const stats = statSync(input, { throwIfNoEntry: false });
      return stats?.ino === old?.ino && stats?.dev === old?.dev;
    };
    if (old && inputs.some(isSame)) throw new Error('the script is made of this file');
    if (path.endsWith('.check')) throw new Error('that is the name of a checkbook');
    replace(old ? realpathSync(path) : path, pieces, old?.mode);
  } catch (error) {
    if (error instanceof LoadError) throw error;
    throw new LoadError(`cannot write ${path === '-' ? 'the script' : path}: ${describeError(error)}`);
  }
}

/** By renaming, since bash reads a script while it runs it. Whoever could read the old one can run the new one. */
function replace(path: string, pieces: Iterable<string>, oldMode: number = 0o777): void {
  const temporary = `${path}.${process.pid}.part`;
  try {
    write(temporary, 'wx', pieces, (oldMode & 0o777) | ((oldMode & 0o444) >> 2));
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function write(path: string, flags: string, pieces: Iterable<string>, mode?: number): void {
  const descriptor = openSync(path, flags, mode);
  try {
    for (const piece of pieces) writeFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}
