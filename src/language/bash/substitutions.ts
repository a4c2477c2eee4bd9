import type { CommandExpansionPart, SyntaxNode } from 'unbash';
import type { Substitution } from '../ast.ts';
import { spanOf } from './fragment.ts';
import { isNegated, isStatement, stageOf } from './stages.ts';

/** The `$(…)` as the runner is to watch it, if it is. */
export function substitutionOf(
  { script }: Pick<CommandExpansionPart, 'script'>,
  ancestors: readonly SyntaxNode[],
  shift: number,
): Omit<Substitution, 'inFunction'> | undefined {
  const [statement, ...more] = script?.source === undefined ? (script?.commands ?? []) : [];
  if (!statement || more.length > 0 || statement.background || !isPlain(statement.command)) return undefined;
  const { command } = statement;
  const at = ancestors.findLastIndex(({ type }) =>
    /^(Command|Assignment|Test(Unary|Binary)|ArithmeticCommand|HereDoc)$/.test(type),
  );
  const [user, above] = [ancestors[at], ancestors.slice(0, at)];
  const operands = user && operandsOf(user);
  const isAssigned = user?.type === 'Assignment' && command.type === 'Pipeline' && !hasFallback(above);
  if (!operands && !isAssigned) return undefined;
  return {
    span: spanOf(command, shift),
    stages: (command.type === 'Pipeline' ? command.commands : [command]).map((node) => stageOf(node, shift)),
    takesNothing: !operands || !needsOutput(operands, above),
    isTested: operands !== undefined,
  };
}

/** `$(<file)` is no command, and a here-document would swallow what is added. */
function isPlain(node: SyntaxNode): boolean {
  if (node.type === 'Pipeline' || node.type === 'AndOr') return node.commands.every(isPlain);
  return node.type === 'Command' && node.name !== undefined && node.redirects.every(({ type }) => type !== 'HereDoc');
}

/** As in `n=$(…) || n=0`, whose writer has said what a failure means. */
function hasFallback(above: readonly SyntaxNode[]): boolean {
  const list = above.findLast(({ type }) => type === 'AndOr' || type === 'Statement');
  const last = list?.type === 'AndOr' && list.operators.at(-1) === '||' ? list.commands.at(-1) : undefined;
  return last?.type === 'Command' && /^(true|:|)$/.test(last.name?.value ?? '');
}

/** A test's words, with `$` for one that is a single `$(…)`, and `$$` for another that holds one. */
function operandsOf(node: SyntaxNode): string[] | undefined {
  const shown = ({ text }: { text: string }): string =>
    /^("?)(\$\(.*\)|`.*`)\1$/s.test(text) ? '$' : /\$\(|`/.test(text) ? '$$' : text;
  if (node.type === 'ArithmeticCommand') return [];
  if (node.type === 'TestUnary') return [node.operator, shown(node.operand)];
  if (node.type === 'TestBinary') return [shown(node.left), node.operator, shown(node.right)];
  const isTest = node.type === 'Command' && (node.name?.value === '[' || node.name?.value === 'test');
  return isTest ? node.args.map(shown).filter((word) => word !== ']') : undefined;
}

/** Whether the test fails where there is no output, which is safe. */
function needsOutput(operands: readonly string[], above: readonly SyntaxNode[]): boolean {
  if (above.some((node) => node.type === 'TestNot' || (node.type === 'Pipeline' && isNegated(node)))) return false;
  // Output is the bad news in `if [ -n "$(…)" ]; then exit 1; fi`.
  if (/^(-n )?\$$/.test(operands.join(' '))) return isStatement(above) && !above.some(({ type }) => type === 'AndOr');
  const [left = '', operator = '', right = ''] = operands;
  const other = left === '$' ? right : right === '$' ? left : '$';
  if (operands.length !== 3 || other === '$' || other === '$$' || /^(["']?)[0*]?\1$/.test(other)) return false;
  return operator === '=' || operator === '==' || (operator === '=~' && !/^\^?(\.\*|\[.*\]\*)?\$?$/.test(other));
}
