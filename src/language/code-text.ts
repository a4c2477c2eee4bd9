import type { Code } from './ast.ts';
import type { Span } from './source.ts';
import { type Edit, editedText, type TrimmedSource } from './trimmed-source.ts';

/** The bash to run for `span` of `code`: as the user wrote it, with `edits`. */
export function codeText(
  source: TrimmedSource,
  code: Code,
  span: Span = code.span,
  edits: readonly Edit[] = [],
): string {
  if (code.data.length === 0 && edits.length === 0) return source.text.slice(span.start, span.end);
  const blanks = code.data.flatMap((data) =>
    source.blanksIn(data).filter(({ start }) => !(data.continues && source.text[start - 1] === '\\')),
  );
  // Quotes nest inside $(…), and would give the same blanks twice.
  const distinct = new Map(blanks.map((edit) => [edit.start, edit]));
  return editedText(source.text, span, [...distinct.values(), ...edits]);
}
