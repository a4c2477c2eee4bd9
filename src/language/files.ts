import { accessSync, constants, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { describeError } from '../text/system-error.ts';
import type { Checkbook } from './ast.ts';
import type { Problem } from './problem.ts';

const MAX_ENTRIES = 100_000;

export interface ShippedFile {
  /** Where it is on the controller. */
  path: string;
  /** Where it is under `$CHECK_FILES`. */
  name: string;
  size: number;
  isExecutable: boolean;
}

/** What a checkbook's `@files` name. Links are followed. */
export function resolveFiles({ source, files: words }: Checkbook): {
  files: ShippedFile[];
  folders: string[];
  problems: Problem[];
} {
  const files = new Map<string, ShippedFile>();
  const folders = new Set<string>();
  const problems: Problem[] = [];
  let current = '';

  const add = (name: string, above: readonly string[]): void => {
    const path = (current = join(dirname(source.path), name));
    const stats = statSync(path);
    if (files.size + folders.size >= MAX_ENTRIES) throw new Error('@files is beyond the limit of 100,000 files');
    if (stats.isFile()) {
      accessSync(path, constants.R_OK);
      folders.add(dirname(name));
      files.set(name, { path, name, size: stats.size, isExecutable: (stats.mode & 0o100) !== 0 });
      return;
    }
    if (!stats.isDirectory()) throw new Error('it is neither a file nor a folder');
    const realPath = realpathSync(path);
    if (above.includes(realPath)) throw new Error('it links to a folder that holds it');
    folders.add(name);
    for (const entry of readdirSync(path).toSorted()) add(join(name, entry), [...above, realPath]);
  };

  for (const { text, span } of words) {
    const name = normalize(text).replace(/(?<=.)\/$/, '');
    if (text === '' || isAbsolute(name) || name.split('/')[0] === '..') {
      problems.push({
        source,
        span,
        message: "@files takes paths inside the checkbook's folder; link to a file that lies elsewhere",
      });
      continue;
    }
    try {
      add(name, []);
    } catch (error) {
      problems.push({ source, span, message: `cannot read ${current}: ${describeError(error)}` });
    }
  }
  return { files: [...files.values()], folders: [...folders], problems };
}
