import { readScalar } from '../../../values/document.ts';
import type { Entry } from './front-matter.ts';

const SHORT_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/**
 * An entry's value as text, or undefined if it is none. A command keeps a `#`, since only bash can tell whether that
 * begins a comment.
 */
export function scalarOf({ value }: Entry, isCommand: boolean = false): string | undefined {
  if (value.length > 1 || /^[|>][+\d-]*(\s+#.*|\s*)$/.test(value[0] ?? '')) return readScalar(value.join('\n'));
  const { written, comment } = splitComment(value[0] ?? '');
  if (/^'.*'$/s.test(written)) return written.slice(1, -1).replaceAll("''", "'");
  if (/^".*"$/s.test(written)) return (written.includes('\\') ? readScalar(written) : undefined) ?? unescaped(written);
  if (/^(~|null|Null|NULL|)$/.test(written)) return '';
  if (/^(&[\w-]+(\s|$)|\*[\w-]+$|!!\w)/.test(written)) return undefined;
  return isCommand && !/^none$/i.test(written) ? (written + comment).trimEnd() : written;
}

/** Cuts a line's value from the blanks and the comment after it. */
export function splitComment(text: string): { written: string; comment: string } {
  const trimmed = text.trimEnd();
  const quoted =
    /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?=\s+#|$)/s.exec(trimmed) ?? /^(["']).*\1$/s.exec(trimmed) ?? undefined;
  const commentAt = trimmed.search(/(?<=^|\s)#/);
  const written = quoted?.[0] ?? (commentAt < 0 ? trimmed : trimmed.slice(0, commentAt).trimEnd());
  return { written, comment: text.slice(written.length) };
}

/** For what YAML refuses: a quote that is not escaped, or a `\` before any character. */
function unescaped(written: string): string {
  return written.slice(1, -1).replace(/\\(.)/gs, (_, character: string) => SHORT_ESCAPES[character] ?? character);
}
