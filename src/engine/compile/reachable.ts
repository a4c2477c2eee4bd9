import type { BashFile } from '../../catalog/catalog.ts';

/** A function with the comment above it, laid out as shfmt does. */
const FUNCTION = /^(?:#.*\n)*(check::\w+)\(\) (?:\{ .*|[{(]\n(?:[^})\n].*\n|\n)*[})].*)\n*/gm;
/** A function's name, whole, or up to an expansion. */
const REFERENCE = /check::\w*\$?/g;

interface Definition {
  file: string;
  text: string;
}

/**
 * The texts of `files`, without the functions that `roots` cannot lead to. A smaller program is sent, parsed and forked
 * faster. `check::apt_$verb` leads to all that begins so; `check::$back_end`, in FAMILY.sh, to all in FAMILY-*.sh.
 */
export function reachable(files: readonly BashFile[], roots: string): string[] {
  const unreached = new Map<string, Definition>();
  for (const { name: file, text } of files)
    for (const [whole, name = ''] of text.matchAll(FUNCTION)) unreached.set(name, { file, text: whole });

  const reached: Definition[] = [{ file: '', text: roots }];
  for (const { file, text } of reached) {
    for (const reference of new Set(withoutComments(text).match(REFERENCE))) {
      for (const name of reference.endsWith('$') ? candidates(reference.slice(0, -1), file, unreached) : [reference]) {
        const definition = unreached.get(name);
        if (definition && unreached.delete(name)) reached.push(definition);
      }
    }
  }
  return files
    .map(({ text }) => text.replace(FUNCTION, (whole, name: string) => (unreached.has(name) ? '' : whole)))
    .filter((text) => /^[^#\n]/m.test(text));
}

function candidates(start: string, from: string, definitions: ReadonlyMap<string, Definition>): string[] {
  const family = from.replace(/\.sh$/, '-');
  const names = [...definitions.keys()];
  if (start !== 'check::') return names.filter((name) => name.startsWith(start));
  return from === '' ? [] : names.filter((name) => definitions.get(name)?.file.startsWith(family));
}

/** No line of the library's strings or here-documents begins with `#`; a test holds it to that. */
export function withoutComments(bash: string): string {
  return bash.replace(/^[ \t]*#.*\n/gm, '');
}
