import { parse } from 'unbash';
import type * as Bash from 'unbash';
import type { Code, Command } from '../ast.ts';
import type { Source } from '../source.ts';
import { spanOf } from './fragment.ts';
import { arithmeticCommand, readArithmeticTest, readTest } from './outline-tests.ts';
import { asPlainWord, readAssignment, type Reading, readRedirection, readWord } from './outline-words.ts';
import type { ShellWord, Step } from './outline.ts';

const DECLARES = /^(local|declare|typeset|export|readonly)$/;

/**
 * The outline of any bash; what cannot be parsed becomes `unreadable` steps. `place` is the offset of `text` in its
 * file or, for a text that stands nowhere as it is, gives the span that a stretch of it is blamed on.
 */
export function readOutline(text: string, place: number | Reading['locate'] = 0): Step {
  const reading = readingAt(typeof place === 'number' ? (node) => spanOf(node, place) : place);
  return reading.script(parse(text), reading.locate({ pos: 0, end: text.length }));
}

/** The outline of a checkbook's block or short form. `lead` is bash to put in front of it. */
export function outlineOf({ text }: Source, code: Code | Command, lead: string = ''): Step {
  const { start, end } = code.span;
  const documents = 'hereDocuments' in code ? code.hereDocuments : undefined;
  // `no-fix` may stand between a command and its here-document.
  const rest = documents
    ? text.slice(end, documents.start).replace(/./g, ' ') + text.slice(documents.start, documents.end)
    : '';
  return readOutline(lead + text.slice(start, end) + rest, start - lead.length);
}

function readingAt(locate: Reading['locate']): Reading {
  const reading: Reading = {
    locate,
    script(script, span) {
      if (!script) return { type: 'unreadable', span, message: 'it is nested too deeply' };
      // Positions inside escaped backticks refer to a decoded copy.
      const inner = script.source === undefined ? reading : readingAt(() => span);
      const errors = (script.errors ?? [])
        .slice(0, 1)
        .map(({ pos, message }): Step => ({ type: 'unreadable', span: inner.locate({ pos, end: pos + 1 }), message }));
      return { type: 'sequence', span, steps: [...errors, ...script.commands.map((node) => readStep(node, inner))] };
    },
  };
  return reading;
}

type Executable = Bash.Statement | Bash.AndOr | Bash.PipelineNode | Bash.CompoundList;

function readStep(node: Executable, reading: Reading): Step {
  const span = reading.locate(node);
  const step = (inner: Executable): Step => readStep(inner, reading);
  const word = (inner: Bash.CommandArgument): ShellWord => readWord(inner, reading);
  switch (node.type) {
    case 'Statement':
      return node.background ? { type: 'background', span, body: step(node.command) } : step(node.command);
    case 'Command':
      return {
        type: 'command',
        span,
        assignments: node.prefix.filter((one) => one.type === 'Assignment').map((one) => readAssignment(one, reading)),
        words: (node.name ? [node.name, ...node.args] : []).map((one) =>
          DECLARES.test(node.name?.value ?? '') ? word(one) : asPlainWord(word(one)),
        ),
        redirections: node.redirects.map((one) => readRedirection(one, reading)),
      };
    case 'CompoundList':
      return { type: 'sequence', span, steps: node.commands.map(step) };
    case 'BraceGroup':
      return { ...step(node.body), span };
    case 'Subshell':
      return { type: 'subshell', span, body: step(node.body) };
    case 'Coproc':
      return { type: 'background', span, body: step(node.body) };
    case 'AndOr':
      return { type: 'chain', span, steps: node.commands.map(step), operators: node.operators };
    case 'Pipeline': {
      const steps = node.commands.map(step);
      const body: Step = steps.length === 1 && steps[0] ? steps[0] : { type: 'pipeline', span, steps };
      return node.prefixes.filter(({ type }) => type === 'Negation').length % 2 ? { type: 'not', span, body } : body;
    }
    case 'Redirected': {
      const redirections = node.redirects.map((one) => readRedirection(one, reading));
      return { type: 'redirected', span, body: step(node.command), redirections };
    }
    case 'If': {
      let alternative = node.else && step(node.else);
      for (const { clause, then } of [node, ...node.elif].toReversed())
        alternative = { type: 'if', span, condition: step(clause), consequent: step(then), alternative };
      return alternative ?? { type: 'sequence', span, steps: [] };
    }
    case 'For':
    case 'Select': {
      const all: ShellWord = { span, parts: [{ type: 'variable', span, name: '@', isQuoted: true, operands: [] }] };
      return {
        type: 'for',
        span,
        variable: node.name.value,
        words: node.wordlist?.map(word) ?? [all],
        body: step(node.body),
      };
    }
    case 'ArithmeticFor': {
      const condition = arithmeticCommand([node.initialize, node.test, node.update], span, reading);
      return { type: 'while', span, condition, body: step(node.body) };
    }
    case 'While': {
      const condition: Step =
        node.kind === 'until' ? { type: 'not', span, body: step(node.clause) } : step(node.clause);
      return { type: 'while', span, condition, body: step(node.body) };
    }
    case 'Case': {
      const branches = node.items.map(({ pattern, body }) => ({ patterns: pattern.map(word), body: step(body) }));
      return { type: 'case', span, word: word(node.word), branches };
    }
    case 'Function':
      return { type: 'function', span, name: node.name.value, body: step(node.body) };
    case 'TestCommand':
      return { type: 'test', span, body: readTest(node.expression, reading) };
    case 'ArithmeticCommand':
      return { type: 'test', span, body: readArithmeticTest(node.expression, span, reading) };
  }
}
