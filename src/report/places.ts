import type { Refusal } from '../engine/observer.ts';
import { renderProblem } from '../language/problem.ts';
import { printable } from '../text/printable.ts';

export type Position = NonNullable<Refusal['position']>;

/** `file:line:column`, as far as it is known. */
export function placeText(position: Position | undefined): string | undefined {
  return position && [position.file, position.line, position.column].filter((part) => part !== undefined).join(':');
}

export function positionOf({ position, source, span }: Refusal): Position | undefined {
  return position ?? (source && { file: source.path, ...(span && source.positionAt(span.start)) });
}

export function errorCount(problems: readonly Refusal[]): number {
  return problems.reduce((sum, { standsFor = 1 }) => sum + standsFor, 0);
}

/** With its source line and a caret, unless it was read from a saved run. */
export function refusalText(problem: Refusal): string {
  const { position, message } = problem;
  return position ? printable(`${placeText(position)}: error: ${message}`) : renderProblem(problem);
}
