import { didYouMean } from '../text/nearest.ts';
import { matchesPieces } from '../text/wildcard.ts';
import type { Check, Checkbook, Group, Item, Name } from './ast.ts';
import { MAX_PROBLEMS } from './limits.ts';
import type { Problem } from './problem.ts';
import { itemsOf } from './traverse.ts';
import { hasVariables } from './words.ts';

type Named = Check | Group;

/** For each item with `@needs`, the earlier checks and groups that it may mean. The node has the last word. */
export function resolveNeeds(root: Checkbook): { needed: Map<Item, Named[]>; problems: Problem[] } {
  const needed = new Map<Item, Named[]>();
  const problems: Problem[] = [];
  const byText = new Map<string, Named[]>();
  const withVariables: Named[] = [];
  for (const { item, checkbook, enclosing } of itemsOf(root)) {
    for (const name of item.attributes.flatMap((attribute) => (attribute.type === 'needs' ? attribute.names : []))) {
      const asWritten = byText.get(name.text);
      const candidates = hasVariables(name) ? (asWritten ?? [...byText.values()].flat()) : (asWritten ?? withVariables);
      const matches = candidates.filter(
        (earlier) => mayBeSame(name, earlier.name) && !enclosing.some((around) => around === earlier),
      );
      needed.set(item, [...(needed.get(item) ?? []), ...matches]);
      if (matches.length > 0 || problems.length >= MAX_PROBLEMS) continue;
      const hint = byText.has(name.text)
        ? ', but for the group around this line'
        : didYouMean(name.text, byText.keys());
      problems.push({
        source: checkbook.source,
        span: name.span,
        message: `no earlier check or group has this name${hint}`,
      });
    }
    if (item.type === 'use') continue;
    if (!byText.get(item.name.text)?.push(item)) byText.set(item.name.text, [item]);
    if (hasVariables(item.name)) withVariables.push(item);
  }
  return { needed, problems };
}

function mayBeSame(one: Name, other: Name): boolean {
  if (one.text === other.text) return true;
  const [ours, theirs] = [piecesOf(one), piecesOf(other)];
  if (ours.length === 1) return matchesPieces(theirs, one.text);
  if (theirs.length === 1) return matchesPieces(ours, other.text);
  const [start = '', otherStart = '', end = '', otherEnd = ''] = [ours[0], theirs[0], ours.at(-1), theirs.at(-1)];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) && (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}

/** The texts between a name's variables. */
function piecesOf({ parts }: Name): string[] {
  return parts
    .map((part) => (typeof part === 'string' ? part : '\0'))
    .join('')
    .split('\0');
}
