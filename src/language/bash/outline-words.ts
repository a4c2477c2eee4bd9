import type * as Bash from 'unbash';
import type { Span } from '../source.ts';
import { type Assignment, type Part, type Redirection, type ShellWord, type Step, textWord } from './outline.ts';

/** How the outline places the parser's nodes, and reads the scripts inside words. */
export interface Reading {
  locate: (node: { pos: number; end: number }) => Span;
  script(script: Bash.ParsedScript | undefined, span: Span): Step;
}

export function readWord(word: Bash.Word | Bash.Assignment, reading: Reading): ShellWord {
  const span = reading.locate(word);
  if (word.type === 'Assignment') return { ...textWord(word.name, span), assignment: readAssignment(word, reading) };
  const parts = word.parts?.flatMap((part) => readPart(part, false, reading)) ?? [{ type: 'text', text: word.value }];
  const [first, ...rest] = parts;
  if (!/^~(\/|$)/.test(word.text) || first?.type !== 'text') return { span, parts };
  const home: Part = { type: 'variable', span, name: 'HOME', isQuoted: true, operands: [] };
  return { span, parts: [home, { type: 'text', text: first.text.slice(1) }, ...rest] };
}

/** The parser also takes `alias a=b` for an assignment, though it sets no variable. */
export function asPlainWord({ span, parts, assignment }: ShellWord): ShellWord {
  if (!assignment) return { span, parts };
  const text = (piece: string): Part => ({ type: 'text', text: piece });
  const { index, values, isArray, appends } = assignment;
  const subscript = index ? [text('['), ...index.parts, text(']')] : [];
  const value = isArray
    ? [text('('), ...values.flatMap((word) => [...word.parts, text(' ')]), text(')')]
    : (values[0]?.parts ?? []);
  return { span, parts: [...parts, ...subscript, text(appends ? '+=' : '='), ...value] };
}

export function readAssignment(node: Bash.Assignment, reading: Reading): Assignment {
  const { name, value, index, append = false } = node;
  return {
    span: reading.locate(node),
    name,
    values: (value.type === 'ArrayValue' ? value.elements : [value]).map((word) => readWord(word, reading)),
    isArray: value.type === 'ArrayValue',
    appends: append,
    index: index && readWord(index, reading),
  };
}

export function readRedirection(node: Bash.Redirection, reading: Reading): Redirection {
  const span = reading.locate(node);
  const descriptor = node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : node.descriptor?.name;
  if (node.type !== 'HereDoc') {
    const target = node.target ? readWord(node.target, reading) : textWord('', span);
    return { span, descriptor, operator: node.type === 'HereString' ? '<<' : node.operator, target };
  }
  const { body, delimiter } = node;
  const text = delimiter?.quoted ? body.text : body.text.replace(/\\(?:\n|([$`\\]))/g, '$1');
  const parts = body.parts?.flatMap((part) => readPart(part, true, reading)) ?? [{ type: 'text', text }];
  return { span, descriptor, operator: '<<', target: { span: reading.locate(body), parts } };
}

function readPart(part: Bash.WordPart, isQuoted: boolean, reading: Reading): Part[] {
  const span = reading.locate(part);
  const inner = (parts: readonly Bash.WordPart[] = [], quoted: boolean = isQuoted): Part[] =>
    parts.flatMap((one) => readPart(one, quoted, reading));
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [{ type: 'text', text: part.value }];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.length > 0 ? inner(part.parts, true) : [{ type: 'text', text: '' }];
    case 'Glob':
    case 'ExtendedGlob':
    case 'BraceExpansion': {
      const expansions = inner(part.parts).filter(({ type }) => type !== 'text' && type !== 'glob');
      if (expansions.length > 0) return [{ type: 'arithmetic', parts: expansions, assigned: [] }];
      if (part.type !== 'BraceExpansion' || !/^\{[^{}]*,[^{}]*\}$/.test(part.text))
        return [{ type: 'glob', text: part.text }];
      return [
        {
          type: 'braces',
          alternatives: part.text
            .slice(1, -1)
            .replace(/["'\\]/g, '')
            .split(','),
        },
      ];
    }
    case 'SimpleExpansion':
      return [{ type: 'variable', span, name: part.text.slice(1), isQuoted, operands: [] }];
    case 'ParameterExpansion': {
      const { parameter: name, prefix, index, operation } = part;
      const operands = Object.values(operation ?? {})
        .filter((value): value is Bash.Word => (value as Bash.Word | undefined)?.type === 'Word')
        .map((word) => readWord(word, reading));
      const operator = operation?.operator;
      return [
        {
          type: 'variable',
          span,
          name,
          isQuoted,
          prefix,
          index: index && readWord(index, reading),
          operator,
          operands,
        },
      ];
    }
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const kind = part.type === 'CommandExpansion' ? '$' : part.operator;
      return [{ type: 'substitution', kind, span, isQuoted, body: reading.script(part.script, span) }];
    }
    case 'ArithmeticExpansion':
      return [readArithmetic([part.expression], reading)];
  }
}

/** A number that is only known at run time, with what is read, run and assigned on the way to it. */
export function readArithmetic(
  expressions: readonly (Bash.ArithmeticExpression | undefined)[],
  reading: Reading,
): Part {
  const [parts, assigned]: [Part[], string[]] = [[], []];
  const waiting = [...expressions];
  while (waiting.length > 0) {
    const node = waiting.pop();
    if (!node) continue;
    if (node.type === 'ArithmeticWord') parts.push(...readOperand(node, reading).parts);
    else if (node.type === 'ArithmeticCommandExpansion')
      parts.push(...readPart({ ...node, type: 'CommandExpansion', script: node.script }, true, reading));
    else if (node.type === 'ArithmeticGroup') waiting.push(node.expression);
    else if (node.type === 'ArithmeticTernary') waiting.push(node.test, node.consequent, node.alternate);
    else {
      const [target, value] = node.type === 'ArithmeticUnary' ? [node.operand] : [node.left, node.right];
      const assigns = /^([-+*/%&|^]?=|<<=|>>=|\+\+|--)$/.test(node.operator);
      if (assigns && target.type === 'ArithmeticWord') assigned.push(target.value.replace(/\[.*/s, ''));
      waiting.push(value, target);
    }
  }
  return { type: 'arithmetic', parts, assigned };
}

/** In arithmetic, a variable needs no `$`, and counts as 0 where it is unset. */
export function readOperand(node: Bash.ArithmeticWord, reading: Reading): ShellWord {
  const span = reading.locate(node);
  if (node.parts) return { span, parts: node.parts.flatMap((part) => readPart(part, true, reading)) };
  if (/^\d+$/.test(node.value)) return textWord(node.value, span);
  const name = /^\$?([A-Za-z_]\w*|[\d#?])$/.exec(node.value)?.[1];
  if (!name) return { span, parts: [{ type: 'arithmetic', parts: [], assigned: [] }] };
  const operands = [textWord('0', span)];
  return { span, parts: [{ type: 'variable', span, name, isQuoted: true, operator: ':-', operands }] };
}
