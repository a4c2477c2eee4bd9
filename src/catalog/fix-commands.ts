import { groupBy } from '../text/group-by.ts';
import { libraryFiles } from './catalog.ts';
import { parametersOf } from './clauses.ts';
import type { Helper } from './helper.ts';
import { calledIn, functionsIn, withoutComments } from './reachable.ts';

export interface FixCommand {
  /** Such as `apt` or `systemd`; none where all systems are alike. */
  backEnd?: string;
  /** With placeholders, and in brackets what only some calls have. */
  text: string;
}

/** The functions of asserts/lib/fixes.sh that name a command. */
const WAYS = ['fix', 'fix_by', 'fix_as', 'fix_edit'];
const NAMING = new RegExp(`check::(${WAYS.join('|')}) (.*)`, 'g');
const WORD = /(?:"(?:\$\{[^}]*\}|\\.|[^"\\])*"|'[^']*'|\$\{[^}]*\}|[^\s;"'])+|;/g;

/** Every command that a helper's fix can name, read from its source and from the functions that it calls. */
export function fixCommandsOf(helper: Helper): FixCommand[] {
  const functions = functionsIn(libraryFiles());
  for (const way of WAYS) functions.delete(`check::${way}`);
  const found = new Map<string, FixCommand>();
  const visited = new Set<string>();
  const visit = (source: string, backEnd?: string): void => {
    for (const line of withoutComments(source).replaceAll('\\\n', '').split('\n')) {
      for (const [, way = '', words = ''] of line.matchAll(NAMING)) {
        const text = shown(way, words, helper);
        found.set(`${backEnd} ${text}`, { backEnd, text });
      }
      for (const [{ name, text }, its = backEnd] of calledIn(line, functions))
        if (!visited.has(`${its} ${name}`) && visited.add(`${its} ${name}`)) visit(text, its);
    }
  };
  visit(helper.source);
  return [...groupBy([...found.values()], ({ backEnd }) => backEnd).values()].flat();
}

function shown(way: string, rest: string, helper: Helper): string {
  const all: string[] = rest.match(WORD) ?? [];
  const words = all.slice(0, all.includes(';') ? all.indexOf(';') : undefined).map((word) => plain(word, helper));
  if (way === 'fix_edit') return `edit ${words[0]}: ${words[1]}`;
  if (way === 'fix_as') return words[0] ?? '';
  return words.filter((word, index) => word !== '--' && (index > 0 || way === 'fix')).join(' ');
}

function plain(word: string, helper: Helper): string {
  const placeholder = (variable: string): string =>
    parametersOf(helper).find((one) => one.variable === variable)?.placeholder ?? variable.slice(2).toUpperCase();
  return word
    .replace(/\$\{\w+:\+([^}]*)\}/g, '[$1]')
    .replace(/\$\{(\w+)\[@\]\}/g, (_, variable: string) => `${placeholder(variable)}...`)
    .replace(/\$(__\w+)/g, (_, variable: string) => placeholder(variable))
    .replace(/"|^'(?=\w)|(?<=\w)'$/g, '');
}
