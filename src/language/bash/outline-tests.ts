import type * as Bash from 'unbash';
import type { Span } from '../source.ts';
import { readArithmetic, type Reading, readOperand, readWord } from './outline-words.ts';
import { type ShellWord, type Step, textWord } from './outline.ts';

const COMPARISONS: Record<string, string> = {
  '==': '-eq',
  '!=': '-ne',
  '<': '-lt',
  '<=': '-le',
  '>': '-gt',
  '>=': '-ge',
};

/** What stands in `[[ … ]]`, as steps. */
export function readTest(node: Bash.TestExpression, reading: Reading): Step {
  const span = reading.locate(node);
  switch (node.type) {
    case 'TestUnary':
      return command(span, '[[', node.operator, readWord(node.operand, reading));
    case 'TestBinary':
      return command(span, '[[', readWord(node.left, reading), node.operator, readWord(node.right, reading));
    case 'TestLogical': {
      const steps = node.operands.map((operand) => readTest(operand, reading));
      return { type: 'chain', span, steps, operators: steps.slice(1).map(() => node.operator) };
    }
    case 'TestNot': {
      const body = readTest(node.operand, reading);
      return node.negations.length % 2 === 0 ? body : { type: 'not', span, body };
    }
    case 'TestGroup':
      return readTest(node.expression, reading);
  }
}

/** What stands in `(( … ))`: its plain comparisons read as those of `[[ … ]]`. */
export function readArithmeticTest(node: Bash.ArithmeticExpression | undefined, span: Span, reading: Reading): Step {
  const inner = (operand: Bash.ArithmeticExpression): Step => readArithmeticTest(operand, span, reading);
  if (node?.type === 'ArithmeticGroup') return inner(node.expression);
  if (node?.type === 'ArithmeticWord') return command(span, '[[', readOperand(node, reading), '-ne', '0');
  if (node?.type === 'ArithmeticUnary' && node.operator === '!')
    return { type: 'not', span, body: inner(node.operand) };
  if (node?.type === 'ArithmeticBinary') {
    const { left, operator, right } = node;
    if (operator === '&&' || operator === '||')
      return { type: 'chain', span, steps: [inner(left), inner(right)], operators: [operator] };
    const comparison = COMPARISONS[operator];
    if (comparison && left.type === 'ArithmeticWord' && right.type === 'ArithmeticWord')
      return command(span, '[[', readOperand(left, reading), comparison, readOperand(right, reading));
  }
  return arithmeticCommand([node], span, reading);
}

export function arithmeticCommand(
  expressions: readonly (Bash.ArithmeticExpression | undefined)[],
  span: Span,
  reading: Reading,
): Step {
  return command(span, '((', { span, parts: [readArithmetic(expressions, reading)] });
}

function command(span: Span, ...given: (ShellWord | string)[]): Step {
  const words = given.map((word) => (typeof word === 'string' ? textWord(word, span) : word));
  return { type: 'command', span, assignments: [], words, redirections: [] };
}
