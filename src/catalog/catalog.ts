import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageRoot } from '../package-root.ts';
import type { Helper } from './helper.ts';
import { parseUsage } from './usage.ts';

export interface BashFile {
  name: string;
  text: string;
}

/** The `*.sh` files of one of the package's folders, by name. */
export function readBashFiles(folder: string): BashFile[] {
  const names = readdirSync(join(packageRoot, folder)).filter((name) => name.endsWith('.sh'));
  return names.toSorted().map((name) => ({ name, text: readFileSync(join(packageRoot, folder, name), 'utf8') }));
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

function helpersIn({ name, text }: BashFile): Helper[] {
  const documented = text.matchAll(/^((?:## .*\n)+)(?:# .*\n)*assert_\w+\(\) \{\n[^]*?^\}$/gm);
  return Array.from(documented, ([source, comment = '']) => readHelper(basename(name, '.sh'), comment, source));
}

/** docs/writing-helpers.md describes the comment. */
function readHelper(family: string, comment: string, source: string): Helper {
  const [signature = '', ...lines] = comment
    .trimEnd()
    .split('\n')
    .map((line) => line.slice(3));
  const [name = '', ...terms] = signature.split(' ');
  const fields = new Map<string, string>();
  let key = 'description';
  for (const line of lines) {
    const [label = '', named] = /^(fix|destructive fix|no fix|reads|changes|quick)(?:: |$)/.exec(line) ?? [];
    key = named ?? key;
    fields.set(key, `${fields.get(key) ?? ''} ${line.slice(label.length)}`.trim());
  }
  const kind = fields.has('no fix') ? 'none' : fields.has('destructive fix') ? 'destructive' : 'safe';
  const list = (field: string): string[] => fields.get(field)?.split(' ') ?? [];
  return {
    name,
    family,
    usage: signature.replace(/(?<=[A-Z0-9]):[a-z-]+/g, ''),
    description: fields.get('description') ?? '',
    fix: { kind, description: fields.get('no fix') ?? fields.get('destructive fix') ?? fields.get('fix') ?? '' },
    capabilities: { measuring: list('reads'), fixing: list('changes') },
    isQuick: fields.has('quick'),
    ...parseUsage(terms.join(' ')),
    source,
  };
}
