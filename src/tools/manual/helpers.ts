import { ARGUMENT_TYPES } from '../../catalog/argument-types.ts';
import { catalog } from '../../catalog/catalog.ts';
import type { Helper } from '../../catalog/helper.ts';
import { type Block, code, heading, type Page, paragraph, prose, table, type Text } from './document.ts';

const INTRODUCTION = [
  `A helper is an assertion with its fix: \`assert_x ARGUMENTS\` measures and changes nothing, and \`assert_x --fix
  ARGUMENTS\` makes the state so, and is safe to run twice. It has three answers: the state holds, it does not (with what
  was expected and found), or it cannot tell, which is UNKNOWN and runs no fix. In a block it returns 0, 1 or 2.`,
  `Arguments are data: spaces, quotes, globs and newlines mean nothing more. Only a helper's own options are options, and
  \`--\` ends them. \`check help assert_x\` shows a helper with its source.`,
  `A destructive fix changes nothing, and fails, unless the run has \`--allow-destructive\`. Where a helper has no fix, a
  state that does not hold is FIX FAILED, with the hint given here.`,
];
const FIX_LABELS = { safe: 'Fix', destructive: 'Destructive fix', none: 'No fix' } as const;

/** The reference, from the doc comments in asserts/. */
export function helpersPage(): Page {
  const sections = Array.from(families(), ([family, helpers]) => [heading(1, family), ...helpers.map(helperEntry)]);
  const index = Array.from(families(), ([family, helpers]) => [prose(family), linksTo(helpers)]);
  return {
    title: 'Helpers',
    blocks: [...INTRODUCTION.map(paragraph), ...table(['family', 'helpers'], index), ...sections.flat()],
  };
}

function linksTo(helpers: readonly Helper[]): Text {
  return helpers.flatMap(({ name }): Text => [{ text: ', ' }, { text: name, style: 'code', leadsTo: name }]).slice(1);
}

/** The helpers, by the file that they are in. */
export function families(): Map<string, Helper[]> {
  const grouped = new Map<string, Helper[]>();
  for (const helper of catalog().values()) grouped.set(helper.family, [...(grouped.get(helper.family) ?? []), helper]);
  return grouped;
}

export function helperEntry(helper: Helper): Block {
  const { name, usage, description, fix } = helper;
  const fixText: Text = [{ text: `${FIX_LABELS[fix.kind]}:`, style: 'strong' }, ...prose(` ${fix.description}`)];
  const types = argumentTypes(helper);
  const body: Block[] = [
    paragraph(description),
    ...(types ? [paragraph(types)] : []),
    { type: 'paragraph', text: fixText },
  ];
  return { type: 'entry', name, term: code(usage), body };
}

/** The first sentence of its description. */
export function summaryOf({ description }: Helper): string {
  return description.replace(/(?<=\.) [A-Z`-].*/, '');
}

/** What each argument must be, where that is more than some text. */
function argumentTypes({ positionals, options }: Helper): string {
  const placeholders = new Map<string, Set<string>>();
  for (const { placeholder = '', type = 'any' } of [...positionals, ...options.values()])
    if (type !== 'any' && type !== 'text')
      placeholders.set(type, (placeholders.get(type) ?? new Set<string>()).add(placeholder));
  const sentence = ([type, names]: [string, Set<string>]): string =>
    `${[...names].join(' and ')} ${names.size > 1 ? 'are each' : 'is'} ${ARGUMENT_TYPES[type]?.description}.`;
  return Array.from(placeholders, sentence).join(' ');
}
