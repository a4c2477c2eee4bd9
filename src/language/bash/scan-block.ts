import type { BraceGroup } from 'unbash';
import type { Block } from '../ast.ts';
import { type Flaw, flawAt } from '../problem.ts';
import { endOfLine } from '../source.ts';
import { type BashFlaw, hiddenFlaw, parserFlaw } from './flaws.ts';
import { type Fragment, parseFragment, walk } from './fragment.ts';
import { broken, type Scanned, widen } from './scanned.ts';
import { surveyBlock } from './survey.ts';

const LINE_WITH_BRACE = /\n[ \t]*\}/g;
const AFTER_BLOCK = /^\}[ \t]*($|#|fix\b|no-fix\b)/;

/** Reads the block whose brace stands at `open`. */
export function scanBlock(text: string, open: number): Scanned<Block> {
  const oneLine = scanOneLine(text, open);
  if (oneLine) return oneLine;
  LINE_WITH_BRACE.lastIndex = open;
  for (let end = endOfLine(text, (LINE_WITH_BRACE.exec(text)?.index ?? open) + 1); ; end = widen(text, open, end)) {
    const found = readGroup(parseFragment(text, { start: open + 1, end }, '{ '), text, open, end);
    if ('type' in found) return { end: found.span.end + 1, value: found };
    if (!found.needsMore || end === text.length) return broken(text, open, found);
  }
}

/** `{ true }` lacks the semicolon that bash wants, so its closing brace is parsed as a word. */
function scanOneLine(text: string, open: number): Scanned<Block> | undefined {
  const end = endOfLine(text, open);
  if (!text.slice(open, end).includes('}')) return undefined;
  const line = parseFragment(text, { start: open + 1, end }, '{ ');
  let close: number | undefined;
  walk(line.script, (node) => {
    if (node.type !== 'Word' || close !== undefined) return close === undefined;
    if (node.text === '}' && AFTER_BLOCK.test(text.slice(node.pos + line.shift, end))) close = node.pos + line.shift;
    return false;
  });
  const asWritten = groupOf(line);
  const closesEarlier = asWritten && asWritten.end > 0 && asWritten.end + line.shift <= (close ?? end);
  const found =
    close === undefined || closesEarlier
      ? readGroup(line, text, open, end)
      : readGroup(parseFragment(text, { start: open + 1, end: close }, '{ ', '\n}'), text, open, close);
  return 'type' in found ? { end: found.span.end + 1, value: found } : undefined;
}

function readGroup(fragment: Fragment, text: string, open: number, end: number): Block | BashFlaw {
  const { shift } = fragment;
  const unclosed: Flaw = flawAt(
    open,
    'this block is never closed: expected a } at the start of a line or after a ; (in a block of one line, after a space)',
  );
  const group = groupOf(fragment);
  if (!group) return parserFlaw(fragment, end) ?? unclosed;
  const close = Math.min(group.end + shift - 1, end);
  const isClosed = group.end > 0 && text[close] === '}';
  const body = { start: open + 1, end: close };
  if (isClosed && group.body.commands.length === 0 && /^(\s|#.*(\n|$))*$/.test(text.slice(body.start, body.end))) {
    return surveyBlock(group, shift, body);
  }
  const hidden = hiddenFlaw(group, fragment, unclosed);
  const parsed = parserFlaw(fragment, end, isClosed ? close + 1 : Infinity);
  if (hidden && (!parsed || parsed.needsMore || hidden.span.start < parsed.span.start)) return hidden;
  // Until the block's end is in sight, what seems wrong may only be cut short.
  if (parsed && !parsed.message.includes('brace group'))
    return { ...parsed, needsMore: parsed.needsMore || !(isClosed || hidden) };
  if (!isClosed || parsed) return { ...unclosed, needsMore: true };
  const block = surveyBlock(group, shift, body);
  const outside = block.data.find((data) => data.end > close);
  return outside ? flawAt(open, "a here-document must end before its block's closing brace") : block;
}

/** The group may seem to begin a pipeline or a list; what follows its brace is not bash. */
function groupOf({ script }: Fragment): BraceGroup | undefined {
  let group: BraceGroup | undefined;
  walk(script, (node) => {
    if (node.type === 'BraceGroup' && node.pos === 0) group = node;
    return !group && node.pos === 0;
  });
  return group;
}
