import { didYouMean } from '../text/nearest.ts';
import type { Requirement, Word } from './ast.ts';
import type { Flaw } from './problem.ts';

const PLATFORM_KINDS = ['os', 'distro', 'family', 'arch', 'init'];
const KINDS = [...PLATFORM_KINDS, 'root', 'command', 'tool'];
const COMPARISON = /^(>=|<=|==|!=|>|<|=)?v?(\d{1,15}(?:\.\d{1,15})*)$/;
const VARIABLE = /\$[{A-Za-z_]/;

/** What is wrong with a `@requires` line, if anything. */
export function requirementFlaw({ words: [kind, ...rest] }: Requirement): Flaw | undefined {
  if (!kind) return undefined;
  const at = (word: Word | undefined, message: string): Flaw | undefined => word && { span: word.span, message };
  if (!KINDS.includes(kind.text))
    return at(kind, `expected one of ${KINDS.join(', ')} after @requires${didYouMean(kind.text, KINDS)}`);
  if (kind.text === 'root') return at(rest[0], '@requires root takes nothing more');
  if (rest.length === 0)
    return at(kind, `expected ${kind.text === 'tool' ? "a program's full path" : 'a name'} after ${kind.text}`);
  if (kind.text === 'tool') {
    const [first] = rest;
    const hasVersion = isVersion(first?.text ?? '');
    if (hasVersion && !comparisonsIn(first?.text ?? ''))
      return at(first, 'expected a version such as ">=20" or ">=1.2 <2"');
    const path = rest[Number(hasVersion)];
    const isFit = path?.text.startsWith('/') && !VARIABLE.test(path.text);
    return isFit
      ? undefined
      : at(path ?? first, "expected a program's full path, as it is; @requires command looks on PATH");
  }
  const name = kind.text === 'command' ? /^[^\s,$]+$/ : /^[\w.+-]+$/;
  const misfit = rest.find(({ text }) => !name.test(text));
  return at(misfit, 'expected plain names with spaces between them; @requires expands no variable');
}

/** Whether the word after `tool` is meant as a version. */
export function isVersion(word: string): boolean {
  return /^\s*([<>=!^]|~\d|v?\d)/.test(word);
}

/** `>=1.2 <2` as operators and versions in turn, or undefined if it is malformed. */
export function comparisonsIn(text: string): string[] | undefined {
  const matches = text
    .replace(/([<>=])\s+/g, '$1')
    .trim()
    .split(/[\s,]+/)
    .map((part) => COMPARISON.exec(part));
  if (matches.includes(null)) return undefined;
  return matches.flatMap((match) => [(match?.[1] ?? '=').replace('==', '='), match?.[2] ?? '']);
}
