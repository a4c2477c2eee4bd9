import type { Span } from '../source.ts';

/** Bash, as the tools that read it need it: what runs, in which order, with which words. */
export type Step = { span: Span } & (
  | { type: 'command'; assignments: Assignment[]; words: ShellWord[]; redirections: Redirection[] }
  | { type: 'sequence'; steps: Step[] }
  | { type: 'chain'; steps: Step[]; operators: readonly ('&&' | '||')[] }
  | { type: 'pipeline'; steps: Step[] }
  /** A `test` is `[[ … ]]` or `(( … ))`, spelt out as chains and negations of commands named `[[` and `((`. */
  | { type: 'not' | 'subshell' | 'background' | 'test'; body: Step }
  | { type: 'redirected'; body: Step; redirections: Redirection[] }
  | { type: 'if'; condition: Step; consequent: Step; alternative?: Step }
  | { type: 'for'; variable: string; words: ShellWord[]; body: Step }
  | { type: 'while'; condition: Step; body: Step }
  | { type: 'case'; word: ShellWord; branches: { patterns: ShellWord[]; body: Step }[] }
  | { type: 'function'; name: string; body: Step }
  | { type: 'unreadable'; message: string }
);

export type StepOf<Type extends Step['type']> = Step & { type: Type };

export interface ShellWord {
  span: Span;
  parts: Part[];
  /** Set for the `name=value` arguments of `local`, `export` and their kin. */
  assignment?: Assignment;
}

export type Part =
  | { type: 'text'; text: string }
  | { type: 'glob'; text: string }
  | { type: 'braces'; alternatives: string[] }
  | VariablePart
  /** `$(…)` and backticks, `<(…)`, `>(…)`. */
  | { type: 'substitution'; kind: '$' | '<' | '>'; span: Span; isQuoted: boolean; body: Step }
  | { type: 'arithmetic'; parts: Part[]; assigned: string[] };

export interface VariablePart {
  type: 'variable';
  span: Span;
  name: string;
  isQuoted: boolean;
  prefix?: '!' | '#';
  index?: ShellWord;
  /** `:-`, `%%`, `/` and so on, with the words that follow it. */
  operator?: string;
  operands: ShellWord[];
}

export interface Assignment {
  span: Span;
  name: string;
  values: ShellWord[];
  isArray: boolean;
  appends: boolean;
  index?: ShellWord;
}

/** The target of a here-document or here-string, `<<`, is its text. */
export interface Redirection {
  span: Span;
  operator: '<' | '<>' | '<&' | '<<' | '>' | '>|' | '>>' | '>&' | '&>' | '&>>';
  /** A number, or the variable of `{name}>file`. */
  descriptor?: number | string;
  target: ShellWord;
}

export function textWord(text: string, span: Span): ShellWord {
  return { span, parts: [{ type: 'text', text }] };
}

/** The word's value, if bash has nothing to expand in it. */
export function literalOf(word: ShellWord | undefined): string | undefined {
  return word?.parts.every((part) => part.type === 'text') ? word.parts.map(({ text }) => text).join('') : undefined;
}

/** The name of a simple command, if it is written out. */
export function nameOfStep(step: Step | undefined): string | undefined {
  return step?.type === 'command' ? literalOf(step.words[0]) : undefined;
}

/** The statements of a block, without the braces that only group them. */
export function statementsOf(step: Step): Step[] {
  return step.type === 'sequence' ? step.steps.flatMap(statementsOf) : [step];
}
