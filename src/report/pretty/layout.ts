import { wrapAnsi } from 'fast-wrap-ansi';
import type { Category } from '../../engine/results.ts';
import { printable } from '../../text/printable.ts';
import type { Paint } from '../colour.ts';

export interface Style {
  paint: Paint;
  /** Infinity in a file or a pipe, where whole lines are easier to search. */
  width: number;
}

export const MARKS: Record<Category, string> = {
  failed: '✗',
  unknown: '?',
  fixed: '↻',
  waived: '~',
  ok: '✓',
  skipped: '-',
};

const LABEL_WIDTH = 10;
const NARROWEST = 20;

/** Users' text on one line of its own. */
export function plain(text: string): string {
  return printable(text.replaceAll('\t', '    '));
}

/** `text`, which may be painted, broken to fit behind `first`; further lines stand under it. */
export function hanging(first: string, indent: number, text: string, { width }: Style): string[] {
  const lines = width === Infinity ? [text] : wrap(text, Math.max(NARROWEST, width - indent));
  return lines.map((line, at) => (at === 0 ? first : ' '.repeat(indent)) + line);
}

/** A label, and lines of printable text in a column beside it. */
export function labelled(label: string, lines: readonly string[], style: Style): string[] {
  const indent = 2 + LABEL_WIDTH;
  const first = `  ${style.paint('detail', label.padEnd(LABEL_WIDTH))}`;
  return lines.flatMap((line, at) => hanging(at === 0 ? first : ' '.repeat(indent), indent, line, style));
}

/** Keeps a line's own indentation, but not the space at which it was broken. */
function wrap(text: string, columns: number): string[] {
  return (
    wrapAnsi(text, columns, { hard: true, trim: false })
      .split('\n')
      // oxlint-disable-next-line no-control-regex
      .map((line, at) => (at === 0 ? line : line.replace(/^((?:\x1b\[\d+m)*) /, '$1')).trimEnd())
      .filter((line, at) => at === 0 || line !== '')
  );
}
