import type { Assignment, Part, ShellWord, Step } from '../language/bash/outline.ts';
import { assign, type Context, inOwnShell, note } from './context.ts';
import { type Ends, joinEnds } from './effect.ts';
import { expandVariable } from './parameters.ts';
import {
  anyOf,
  combinations,
  type Field,
  hole,
  isKnown,
  joined,
  known,
  MAX_FIELDS,
  originsOf,
  type Value,
} from './values.ts';

/** The argument lists that `words` may expand to. What their substitutions do is traced on the way. */
export function expandWords(words: readonly ShellWord[], context: Context): Value {
  return combinations(words.map((word) => expandWord(word, context, true))).map((lists) => bounded(lists.flat()));
}

/** As bash expands the value of an assignment: to one field, without splitting. */
export function expandText(word: ShellWord, context: Context): Field[] {
  return expandWord(word, context, false).map((fields) => joined(fields, ' '));
}

export function runAssignment({ name, values, isArray, appends, index }: Assignment, context: Context): void {
  if (index) expandText(index, context);
  const value = isArray
    ? expandWords(values, context).map((fields) => fields.map(withoutKey))
    : values.flatMap((word) => expandText(word, context).map((field) => [field]));
  const before = appends || index ? context.machine.variables.get(name) : undefined;
  const extended = combinations([before ?? [[]], value]).map(([old = [], added = []]) =>
    index
      ? [...old, ...added.map((field) => ({ ...field, isMany: true }))]
      : isArray
        ? [...old, ...added]
        : [joined([...old, ...added])],
  );
  assign(context, name, anyOf(extended.map(bounded)));
}

function withoutKey(field: Field): Field {
  return { ...field, text: field.text.replace(/^\[[^\]]*\]=/, '') };
}

/** Runs `step` as a subshell whose output is kept. */
export function capture(step: Step, context: Context): { output: Field; ends: Ends } {
  const branches = context.branches + 1;
  const inner = { ...inOwnShell(context), branches, output: { pieces: [], branches } };
  const ends = context.machine.variables.isolated(() => context.trace.run(step, inner));
  return { output: joined(inner.output.pieces), ends: joinEnds(ends, inner.exits) };
}

function bounded(fields: Field[]): Field[] {
  if (fields.length <= MAX_FIELDS) return fields;
  return [...fields.slice(0, MAX_FIELDS - 1), { ...hole('…', originsOf(fields)), isMany: true }];
}

function expandWord({ parts }: ShellWord, context: Context, splits: boolean): Value {
  const [first] = parts;
  if (first?.type === 'text' && /^\w+\[[^\]]*(\$\(|`)/.test(first.text))
    note(context, { kind: 'UNVERIFIABLE', detail: 'arithmetic would run the command in this subscript' });
  if (parts.length === 1 && first?.type === 'text') return [[known(first.text)]];
  const options = combinations(parts.map((part) => expandPart(part, context, splits)));
  const braces = parts.findIndex(({ type }) => type === 'braces');
  const value = anyOf(
    options.map((lists) => lists.reduce((fields, next, at) => glued(fields, next, braces >= 0 && at >= braces), [])),
  );
  context.machine.stepsLeft -= value.flat().reduce((sum, { text }) => sum + 0.5 + text.length / 100, 0);
  if (context.machine.stepsLeft >= 0 || value.length <= 4) return value;
  return [...value.slice(0, 3), [hole('…', originsOf(value.flat()))]];
}

/** After braces each word goes on; otherwise only the last field meets the first of the next part. */
function glued(fields: Field[], next: Field[], isAfterBraces: boolean): Field[] {
  const pair = (one: Field, other: Field): Field => ({ ...joined([one, other]), isMany: one.isMany ?? other.isMany });
  const [last, first] = [fields.at(-1), next[0]];
  if (!last || !first) return [...fields, ...next];
  if (isAfterBraces) return bounded(fields.flatMap((one) => next.map((other) => pair(one, other))));
  return [...fields.slice(0, -1), pair(last, first), ...next.slice(1)];
}

function expandPart(part: Part, context: Context, splits: boolean): Value {
  if (part.type === 'text' || part.type === 'glob')
    return [[{ ...known(part.text), isMany: (splits && part.type === 'glob') || undefined }]];
  if (part.type === 'braces') return [part.alternatives.map(known)];
  if (part.type === 'arithmetic') {
    for (const name of part.assigned) assign(context, name, [[hole('$((…))')]]);
    for (const inner of part.parts) expandPart(inner, context, false);
    return [[hole('$((…))')]];
  }
  const value =
    part.type === 'variable'
      ? expandVariable(part, context, (word) => expandText(word, context))
      : [[substituted(part, context)]];
  return splits && !part.isQuoted
    ? value.map((fields) => bounded(fields.flatMap((field) => split(field, context))))
    : value;
}

function split(field: Field, { machine }: Context): Field[] {
  const [separators, ...others] = machine.variables.get('IFS')?.flat() ?? [];
  const isOwn = separators && others.length === 0 && isKnown(separators) && isKnown(field);
  const texts = Array.from(isOwn ? separators.text : ' \t\n')
    .reduce((pieces, separator) => pieces.flatMap((piece) => piece.split(separator)), [field.text])
    .filter(Boolean);
  return texts.map((text) => ({ ...field, text, isMany: field.isMany ?? (/[\0*?]/.test(text) || undefined) }));
}

function substituted({ kind, body, span }: Part & { type: 'substitution' }, context: Context): Field {
  if (kind === '$') {
    const { output, ends } = capture(body, context);
    context.trace.substitutionFails = ends.failed;
    return { ...output, text: output.text.trimEnd() };
  }
  const path = hole(`${kind}(…)#${span.start}`);
  const { files } = context.machine;
  if (kind === '<') files.set(path.text, capture(body, context).output);
  // What it reads has yet to be written.
  else context.trace.deferred.push(() => capture(body, { ...context, input: files.get(path.text) ?? hole('…') }));
  return path;
}
