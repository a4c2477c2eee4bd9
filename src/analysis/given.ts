import { basename, dirname, resolve } from 'node:path';
import type { Checkbook } from '../language/ast.ts';
import { readSource } from '../language/decode.ts';
import { resolveFiles } from '../language/files.ts';
import type { Source } from '../language/source.ts';
import type { Machine } from './context.ts';

const SHIPPED = '\0$CHECK_FILES\0/';
const MAX_SHIPPED_BYTES = 1024 * 1024;

/** Finds a file that code names among `scripts`, and among what `checkbooks` send along with `@files`. It reads no other. */
export function givenFiles(scripts: readonly Source[], checkbooks: readonly Checkbook[] = []): Machine['given'] {
  const shipped = new Map(checkbooks.map((checkbook) => [checkbook.source.path, resolveFiles(checkbook).files]));
  const read = new Map<string, Source | undefined>();
  return (path, from) => {
    if (!path.startsWith(SHIPPED)) return scriptAt(path, from, scripts);
    const files = shipped.get(from.path) ?? [...shipped.values()].flat();
    const file = files.find(({ name, size }) => SHIPPED + name === path && size <= MAX_SHIPPED_BYTES);
    if (file && !read.has(file.path)) read.set(file.path, textAt(file.path));
    return file && read.get(file.path);
  };
}

/** A path that begins with a hole, as `$(dirname "$0")/lib.sh` does, is taken from the script's folder or the current one. */
function scriptAt(path: string, from: Source, scripts: readonly Source[]): Source | undefined {
  const named = scripts.filter((script) => basename(script.path) === basename(path));
  const relative = path.replace(/^\0(?!\$HOME|\$\(mktemp)[^\0]*\0\//, '');
  if (named.length === 0 || relative.includes('\0')) return undefined;
  const places = [resolve(dirname(from.path), relative), resolve(relative)];
  return named.find((script) => places.includes(resolve(script.path)));
}

function textAt(path: string): Source | undefined {
  try {
    return readSource(path);
  } catch {
    // A binary file: to run it is to run a program that is not known.
    return undefined;
  }
}
