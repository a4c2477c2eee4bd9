import {
  type Assignment,
  literalOf,
  type Part,
  type ShellWord,
  type Step,
  type VariablePart,
} from '../../language/bash/outline.ts';
import { assign, type Context, note } from './context.ts';
import { type Ends, joinEnds } from './effect.ts';
import { isSecretName } from './paths.ts';
import {
  anyOf,
  combinations,
  type Field,
  HOLE,
  hole,
  isKnown,
  joined,
  known,
  MAX_FIELDS,
  originIn,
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
  const [output, exits] = [{ pieces: [], branches }, joinEnds()];
  const inner = { ...context, branches, output, exits, returns: undefined };
  const ends = context.machine.variables.isolated(() => context.trace.run(step, inner));
  return { output: joined(output.pieces), ends: joinEnds(ends, exits) };
}

function bounded(fields: Field[]): Field[] {
  if (fields.length <= MAX_FIELDS) return fields;
  return [...fields.slice(0, MAX_FIELDS - 1), { ...hole('…', originsOf(fields)), isMany: true }];
}

function expandWord({ parts }: ShellWord, context: Context, splits: boolean): Value {
  const [first] = parts;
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
  const value = part.type === 'variable' ? expandVariable(part, context) : [[substituted(part, context)]];
  return splits && !part.isQuoted ? value.map((fields) => bounded(fields.flatMap(split))) : value;
}

function split(field: Field): Field[] {
  const texts = field.text.split(/\s+/).filter(Boolean);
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

function expandVariable(part: VariablePart, context: Context): Value {
  const { name, operator = '', prefix } = part;
  const here = { ...context, span: part.span };
  const stored = lookUp(part, here);
  const operands = part.operands.map((word) => expandText(word, context));
  const fallback = (operands[0] ?? [known('')]).map((field) => [field]);
  if (operator === '@' && literalOf(part.operands[0]) === 'P')
    note(here, { kind: 'UNVERIFIABLE', detail: `\${${name}@P} runs the commands in that variable` });
  if (operator === '' && !prefix) return stored;
  if (
    operator === ':' &&
    !prefix &&
    (name === '@' || part.index) &&
    operands.length === 1 &&
    /^\d+$/.test(fallback[0]?.[0]?.text ?? '')
  )
    return stored.map((fields) => dropped(fields, Number(fallback[0]?.[0]?.text) - Number(name === '@')));
  if (prefix || !/^:?[-=+?]$/.test(operator))
    return [
      [hole(`\${${name}…}#${part.span.start}`, prefix === '#' ? [] : originsOf([...stored, ...operands].flat()))],
    ];
  if (operator.endsWith('?')) return stored;
  const value = stored.flatMap((fields): Value => {
    const { text, origins } = joined(fields);
    const keepOrigins = (options: Value): Value =>
      options.map((list) => list.map((field) => joined([field, { text: '', origins }])));
    const [ifSet, ifUnset] = operator.endsWith('+') ? [fallback, [[known('')]]] : [[fields], fallback];
    if (text === '') return keepOrigins(ifUnset);
    return text.replace(HOLE, '') === '' || originIn(fields, 'measured') ? [...ifSet, ...ifUnset] : ifSet;
  });
  if (operator.endsWith('=')) assign(context, name, anyOf(value));
  return anyOf(value);
}

/** The list without its first `count` words. */
export function dropped(fields: Field[], count: number): Field[] {
  const vague = fields.findIndex(({ isMany }) => isMany);
  return fields.slice(vague >= 0 ? Math.min(vague, count) : count);
}

function lookUp({ name, index, operator = '', prefix }: VariablePart, context: Context): Value {
  const { variables, expected } = context.machine;
  const position = /^[1-9]\d*$/.test(name) ? Number(name) - 1 : undefined;
  const subscript = index && expandText(index, context)[0];
  const value = variables.get(position !== undefined || name === '*' || name === '#' ? '@' : name);
  if (operator.endsWith('?')) expected.add(name);
  if (!value) {
    if (isSecretName(name)) note(context, { kind: 'ENV/SECRETS', detail: `reads $${name}` });
    const isMissed = /^[A-Za-z_]/.test(name) && !/^:?[-=+?]$/.test(operator) && !(prefix === '!' && operator);
    if (isMissed) note(context, { kind: 'unset', name, isDeleted: false, detail: `$${name}` });
    return [
      [
        hole(
          `$${name}`,
          isMissed ? [{ kind: 'unset', what: name, place: { source: context.source, span: context.span } }] : [],
        ),
      ],
    ];
  }
  if (name === '#')
    return value.map((fields) => [fields.some(({ isMany }) => isMany) ? hole('$#') : known(String(fields.length))]);
  if (name === '@' || subscript?.text === '@') return value;
  if (name === '*' || subscript?.text === '*') return value.map((fields) => [joined(fields, ' ')]);
  const at =
    position ??
    (subscript ? (isKnown(subscript) && /^\d+$/.test(subscript.text) ? Number(subscript.text) : undefined) : 0);
  return value.flatMap((fields) => {
    if (at === undefined) return fields.length > 0 ? fields.map((field) => [field]) : [[hole(`\${${name}[…]}`)]];
    const [field = known(''), ...rest] = dropped(fields, at);
    if (!field.isMany) return [[field]];
    const text = field.text === '\0$@\0' || at > 0 ? hole(`$${name}`).text : field.text;
    return [[{ text, origins: originsOf([field, ...rest]) }]];
  });
}
