import stringWidth from 'fast-string-width';
import { printable } from '../text/printable.ts';
import type { Source, Span } from './source.ts';

/** What is wrong and where, in a text that the finder need not know the name of. */
export interface Flaw {
  message: string;
  span: Span;
}

/** A reason why nothing can run. It has a place unless it concerns the command line or a whole file. */
export interface Problem {
  message: string;
  source?: Source;
  span?: Span;
}

export class LoadError extends Error {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[] | string) {
    const list = typeof problems === 'string' ? [{ message: problems }] : problems;
    super(list.map((problem) => renderProblem(problem)).join('\n'));
    this.name = 'LoadError';
    this.problems = list;
  }
}

export function flawAt(start: number, message: string, end: number = start + 1): Flaw {
  return { message, span: { start, end } };
}

/** `file:line:column`, if the problem has a place. */
export function placeOf({ source, span }: Problem): string | undefined {
  if (!source || !span) return source?.path;
  const { line, column } = source.positionAt(span.start);
  return `${source.path}:${line}:${column}`;
}

const CONTEXT = 100;

/** The place and the message, then the source line with a caret under the span. */
export function renderProblem(problem: Problem, label: string = 'error'): string {
  const heading = printable(`${placeOf(problem) ?? 'check'}: ${label}: ${problem.message}`);
  const { source, span } = problem;
  if (!source || !span) return heading;
  const { line, column } = source.positionAt(span.start);
  const text = source.lineText(line);
  const at = column - 1;
  const before = shown(`${at > CONTEXT ? '…' : ''}${text.slice(Math.max(0, at - CONTEXT), at)}`);
  const after = shown(`${text.slice(at, at + CONTEXT)}${text.length > at + CONTEXT ? '…' : ''}`);
  const marked = shown(text.slice(at, at + Math.min(span.end - span.start, CONTEXT)));
  const caret = `${' '.repeat(stringWidth(before))}${'^'.repeat(Math.max(1, stringWidth(marked)))}`;
  return `${heading}\n ${line} | ${before}${after}\n ${' '.repeat(String(line).length)} | ${caret}`;
}

function shown(text: string): string {
  return printable(text.replaceAll('\t', '  '));
}
