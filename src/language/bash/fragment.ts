import { forEachChild, parse, type ParsedScript, type SyntaxNode, type Word } from 'unbash';
import type { Argument } from '../ast.ts';
import type { Span } from '../source.ts';

/** A piece of a checkbook, parsed as bash. The tree's positions are `shift` less than the checkbook's. */
export interface Fragment {
  script: ParsedScript;
  shift: number;
}

/** Parses `span` of `text`, with `lead` in front of it and `trail` behind. */
export function parseFragment(text: string, span: Span, lead: string = '', trail: string = ''): Fragment {
  return { script: parse(lead + text.slice(span.start, span.end) + trail), shift: span.start - lead.length };
}

export function spanOf(node: { pos: number; end: number }, shift: number): Span {
  return { start: node.pos + shift, end: node.end + shift };
}

/** Visits `node` and all below it. `visit` returns false to leave out what is below a node. */
export function walk(
  node: SyntaxNode,
  visit: (node: SyntaxNode, ancestors: readonly SyntaxNode[]) => boolean | void,
  ancestors: SyntaxNode[] = [],
): void {
  // Positions inside escaped backticks refer to a decoded copy, not to the checkbook.
  if (node.type === 'Script' && node.source !== undefined) return;
  if (visit(node, ancestors) === false) return;
  ancestors.push(node);
  forEachChild(node, (child) => walk(child, visit, ancestors));
  ancestors.pop();
}

export function argumentOf(word: Word | { type: 'Assignment'; pos: number; end: number }, shift: number): Argument {
  const span = spanOf(word, shift);
  return word.type === 'Word' && isLiteral(word) ? { span, literal: word.value } : { span };
}

function isLiteral(word: Word): boolean {
  if (/^~|[=:]~/.test(word.text) && !/^["']/.test(word.text)) return false;
  return (word.parts ?? []).every((part) =>
    part.type === 'DoubleQuoted'
      ? part.parts.every((inner) => inner.type === 'Literal')
      : part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted',
  );
}
