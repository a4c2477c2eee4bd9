import type { Assignment, Part, ShellWord, Step } from './outline.ts';

/** Visits `step` and every step in it, also those in functions and substitutions. */
export function walkSteps(step: Step, visit: (step: Step) => void): void {
  visit(step);
  const substituted = wordsOf(step).flatMap(({ parts }) => parts.flatMap(stepsInPart));
  for (const inner of [...substituted, ...stepsIn(step)]) walkSteps(inner, visit);
}

function stepsIn(step: Step): Step[] {
  if ('steps' in step) return step.steps;
  if (step.type === 'if') return [step.condition, step.consequent, ...(step.alternative ? [step.alternative] : [])];
  if (step.type === 'while') return [step.condition, step.body];
  if (step.type === 'case') return step.branches.map(({ body }) => body);
  return 'body' in step ? [step.body] : [];
}

/** The words that belong to this very step. */
export function wordsOf(step: Step): ShellWord[] {
  return [
    ...('assignments' in step ? step.assignments.flatMap(wordsOfAssignment) : []),
    ...('words' in step
      ? step.words.flatMap((word) => (word.assignment ? wordsOfAssignment(word.assignment) : word))
      : []),
    ...(step.type === 'case' ? [step.word, ...step.branches.flatMap(({ patterns }) => patterns)] : []),
    ...('redirections' in step ? step.redirections.map(({ target }) => target) : []),
  ];
}

function wordsOfAssignment({ index, values }: Assignment): ShellWord[] {
  return index ? [index, ...values] : values;
}

function stepsInPart(part: Part): Step[] {
  if (part.type === 'substitution') return [part.body];
  if (part.type === 'arithmetic') return part.parts.flatMap(stepsInPart);
  if (part.type !== 'variable') return [];
  return [...(part.index?.parts ?? []), ...part.operands.flatMap(({ parts }) => parts)].flatMap(stepsInPart);
}
