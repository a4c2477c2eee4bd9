import type { Flaw } from '../problem.ts';
import { endOfLine } from '../source.ts';

/** What a scanner found at a place in the checkbook, and where the checkbook's own syntax goes on. */
export type Scanned<Value> =
  { end: number; value: Value; flaw?: undefined } | { end: number; value?: undefined; flaw: Flaw };

const NEXT_DECLARATION = /\n[ \t]*(@[a-z-]+(\s|$)|(setup|teardown)\s*\{)/g;

/** Gives up on the bash at `start`. Reading goes on at the next declaration, to find the errors after it. */
export function broken(text: string, start: number, flaw: Flaw): Scanned<never> {
  NEXT_DECLARATION.lastIndex = start;
  return { end: NEXT_DECLARATION.exec(text)?.index ?? text.length, flaw: { message: flaw.message, span: flaw.span } };
}

/** The end of a window twice as long. Growing so, no block costs a parse of the whole rest of the file. */
export function widen(text: string, start: number, end: number): number {
  return endOfLine(text, Math.min(text.length, end + Math.max(end - start, 80)));
}
