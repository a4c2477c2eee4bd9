import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { STANDARD_INPUT } from '../../language/decode.ts';
import { LoadError } from '../../language/problem.ts';
import { describeError } from '../../text/system-error.ts';

const SAVED_RUN = /\.(tap|json|jsonl|ndjson)$/;

export function isFolder(path: string): boolean {
  try {
    return path !== STANDARD_INPUT && statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The files that `paths` name, each once. */
export function filesAt(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => (isFolder(path) ? filesIn(path) : path));
  return [...new Map(files.map((file) => [resolve(file), file])).values()];
}

export function shownPath(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}

/** Unlike a checkbook, a saved run may be large, and may hold bytes that are no text. */
export async function readText(path: string): Promise<string> {
  try {
    const bytes = path === STANDARD_INPUT ? await buffer(process.stdin) : readFileSync(path);
    // PowerShell's `>` writes UTF-16.
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8')
      .decode(bytes)
      .replace(/\r+(\n|$)/g, '\n');
  } catch (error) {
    throw new LoadError(`cannot read ${shownPath(path)}: ${describeError(error)}`);
  }
}

/** The part of each path that tells it from the others: `out/web1.tap` and `out/web1/stdout` both give `web1`. */
export function distinctNames(files: readonly string[]): string[] {
  const paths = files.map((file) =>
    file === STANDARD_INPUT ? ['stdin'] : resolve(file).replace(SAVED_RUN, '').split('/'),
  );
  for (const end of [0, -1]) {
    while (paths.every((parts) => parts.length > 1 && parts.at(end) === paths[0]?.at(end)))
      for (const parts of paths) parts.splice(end, 1);
  }
  return paths.map((parts) => parts.join('/'));
}

function filesIn(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => SAVED_RUN.test(name));
  } catch (error) {
    throw new LoadError(`cannot read ${folder}: ${describeError(error)}`);
  }
  if (names.length === 0) throw new LoadError(`${folder} has no saved run: no *.tap, *.json, *.jsonl or *.ndjson file`);
  return names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(folder, name));
}
