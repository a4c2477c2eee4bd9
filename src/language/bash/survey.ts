import type { Pipeline, SyntaxNode } from 'unbash';
import type { Block, Code } from '../ast.ts';
import type { Span } from '../source.ts';
import { argumentOf, spanOf, walk } from './fragment.ts';

/** What the engine must know of a block: the commands that it calls, the functions that it defines, its negations. */
export function surveyBlock(root: SyntaxNode, shift: number, span: Span): Block {
  const block: Block = { type: 'block', span, isEmpty: true, data: [], calls: [], functions: [], negations: [] };
  walk(root, (node, ancestors) => {
    const inFunction = (): boolean => ancestors.some(({ type }) => type === 'Function');
    noteData(block, node, shift);
    if (node.type === 'Statement') block.isEmpty = false;
    else if (node.type === 'Function') block.functions.push(node.name.value);
    else if (node.type === 'Command' && node.name) {
      block.calls.push({
        name: argumentOf(node.name, shift),
        arguments: node.args.map((word) => argumentOf(word, shift)),
        inBackground: ancestors.some((above) => above.type === 'Statement' && above.background),
        inFunction: inFunction(),
      });
    } else if (node.type === 'Pipeline' && isNegated(node) && isStatement(ancestors)) {
      block.negations.push({ span: spanOf(node, shift), endsInGrep: endsInGrep(node), inFunction: inFunction() });
    }
  });
  return block;
}

export function noteData(code: Code, node: SyntaxNode, shift: number): void {
  const isData =
    node.type === 'HereDocBody' ||
    node.type === 'SingleQuoted' ||
    node.type === 'AnsiCQuoted' ||
    node.type === 'DoubleQuoted';
  if (isData && node.text.includes('\n'))
    code.data.push({ ...spanOf(node, shift), continues: node.type === 'DoubleQuoted' });
}

function isNegated({ prefixes, commands }: Pipeline): boolean {
  return commands.length > 0 && prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
}

function isStatement(ancestors: readonly SyntaxNode[]): boolean {
  return !ancestors.some(
    (node, depth) =>
      node.type === 'Word' || node.type === 'HereDocBody' || ('clause' in node && node.clause === ancestors[depth + 1]),
  );
}

const WRAPPERS = new Set(['command', 'sudo', 'env', 'nice', 'timeout']);

function endsInGrep({ commands }: Pipeline): boolean {
  const last = commands.at(-1);
  if (last?.type !== 'Command' || !last.name) return false;
  const words = WRAPPERS.has(last.name.value) ? last.args.map(({ text }) => text) : [last.name.value];
  return words.some((word) => /(^|\/)(z|bz|xz)?[ef]?grep$/.test(word));
}
