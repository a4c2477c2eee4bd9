import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageRoot } from './package-root.ts';
import { DocumentedHelper } from './doc-comment.ts';
import type { Helper } from './helper.ts';

export interface BashFile {
  name: string;
  text: string;
}

/** The `*.sh` files of one of the package's folders, by name. */
export function readBashFiles(folder: string): BashFile[] {
  const path = join(packageRoot, folder);
  const names = readdirSync(path).filter((name) => name.endsWith('.sh'));
  return names.toSorted().map((name) => ({ name, text: readFileSync(`${path}/${name}`, 'utf8') }));
}

/** What the helpers call: asserts/lib, and its folders. */
export function libraryFiles(): BashFile[] {
  return ['', '/probes', '/editor', '/backends'].flatMap((folder) => readBashFiles(`asserts/lib${folder}`));
}

let families: BashFile[] | undefined;
let helpers: Map<string, Helper> | undefined;

export function helperFiles(): BashFile[] {
  return (families ??= readBashFiles('asserts'));
}

/** The built-in helpers by name, family by family, in the order of their files. */
export function catalog(): ReadonlyMap<string, Helper> {
  return (helpers ??= new Map(
    helperFiles()
      .flatMap(helpersIn)
      .map((helper) => [helper.name, helper]),
  ));
}

/** Every run reads the catalog, and few need more than some of it, so this only finds where each helper is. */
export function helpersIn({ name, text }: BashFile): Helper[] {
  const family = basename(name, '.sh');
  const documented = text.matchAll(/^## (assert_\w+)/gm);
  const found: Helper[] = [];
  let end = 0;
  for (const { 1: helper = '', index } of documented) {
    // A later line of a comment may begin with a helper's name too.
    if (index < end) continue;
    end = text.indexOf('\n}\n', index) + 2;
    found.push(new DocumentedHelper(helper, family, text.slice(index, end)));
  }
  return found;
}
