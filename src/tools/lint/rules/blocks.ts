import type { Code } from '../../../language/ast.ts';
import { statementsOf } from '../../../language/bash/outline.ts';
import type { Source, Span } from '../../../language/source.ts';
import type { Report, Subject } from '../rule.ts';

const SCREEN = 24;

/** A setup's functions are read one by one, so they are measured so. */
export function longBlocks({ pieces }: Subject): Report[] {
  return pieces.flatMap(({ role, code, outline, checkbook: { source }, items }) => {
    if (code?.type !== 'block') return [];
    const functions =
      role === 'setup' ? statementsOf(outline).flatMap((step) => (step.type === 'function' ? step.span : [])) : [];
    const parts = [
      { what: 'block', start: code.span.start - 1, lines: linesOfCode(source, code, code.span, functions) },
      ...functions.map((span) => ({ what: 'function', start: span.start, lines: linesOfCode(source, code, span, []) })),
    ];
    return parts
      .filter(({ lines }) => lines > SCREEN)
      .map(({ what, start, lines }): Report => {
        const message = `this ${what} has ${lines} lines of code, and a screen ${SCREEN}`;
        return { rule: 'long-block', source, span: { start, end: start + 1 }, items, message };
      });
  });
}

/** Empty lines, comments and the lines of strings and here-documents do not count. */
function linesOfCode({ text }: Source, { data }: Code, span: Span, others: readonly Span[]): number {
  let [start, count] = [span.start, 0];
  for (const line of text.slice(span.start, span.end).split('\n')) {
    const at = start + line.search(/\S/);
    if (
      /^\s*[^\s#]/.test(line) &&
      ![data, others].some((spans) => spans.some((one) => one.start <= at && at < one.end))
    )
      count++;
    start += line.length + 1;
  }
  return count;
}
