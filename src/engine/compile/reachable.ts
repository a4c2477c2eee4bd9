import type { BashFile } from '../../catalog/catalog.ts';

/** A function with the comment above it, laid out as shfmt does. */
const FUNCTION = /^(?:#.*\n)*(check::\w+)\(\) (?:\{ .*|[{(]\n(?:[^})\n].*\n|\n)*[})].*)\n*/gm;
/** A function's name, whole, or up to an expansion. */
const REFERENCE = /check::\w+\$?/g;

/**
 * The texts of `files`, without the functions that `roots` cannot lead to. A smaller program is sent, parsed and forked
 * faster. `check::apt_$verb` leads to all that begins so; `check::$helper` to nothing, so those must be among the roots.
 */
export function reachable(files: readonly BashFile[], roots: string): string[] {
  const unreached = new Map<string, string>();
  for (const { text } of files) for (const [whole, name = ''] of text.matchAll(FUNCTION)) unreached.set(name, whole);
  const beginning = (start: string): string[] => [...unreached.keys()].filter((name) => name.startsWith(start));

  const reached = [roots];
  for (const text of reached) {
    for (const reference of new Set(withoutComments(text).match(REFERENCE))) {
      for (const name of reference.endsWith('$') ? beginning(reference.slice(0, -1)) : [reference]) {
        const definition = unreached.get(name);
        if (definition && unreached.delete(name)) reached.push(definition);
      }
    }
  }
  return files
    .map(({ text }) => text.replace(FUNCTION, (whole, name: string) => (unreached.has(name) ? '' : whole)))
    .filter((text) => /^[^#\n]/m.test(text));
}

/** No line of the library's strings or here-documents begins with `#`; a test holds it to that. */
export function withoutComments(bash: string): string {
  return bash.replace(/^[ \t]*#.*\n/gm, '');
}
