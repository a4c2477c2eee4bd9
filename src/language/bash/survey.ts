import type { Pipeline, SyntaxNode } from 'unbash';
import type { Block, Code, Negation } from '../ast.ts';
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
      const endsIn = lastStage(node);
      const inputs = endsIn === 'grep' ? inputsOf(node, shift) : [];
      block.negations.push({ span: spanOf(node, shift), endsIn, inputs, inFunction: inFunction() });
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

function lastStage({ commands }: Pipeline): Negation['endsIn'] {
  let last: SyntaxNode | undefined = commands.at(-1);
  while (last?.type === 'BraceGroup' || last?.type === 'Subshell' || last?.type === 'Pipeline')
    last = last.type === 'Pipeline' ? last.commands.at(-1) : last.body.commands.at(-1)?.command;
  if (last?.type !== 'Command' || !last.name) return 'other';
  if (last.name.value === 'test' || last.name.value === '[') return 'test';
  const words = WRAPPERS.has(last.name.value) ? last.args.map(({ text }) => text) : [last.name.value];
  return words.some((word) => /(^|\/)(z|bz|xz)?[ef]?grep$/.test(word)) ? 'grep' : 'other';
}

/** Not bash's own /dev/tcp, and no word that would run a command if it were expanded a second time. */
function inputsOf({ commands }: Pipeline, shift: number): Span[] {
  return commands
    .flatMap((stage) => (stage.type === 'Command' ? stage.redirects : []))
    .flatMap((redirect) => (redirect.type === 'Redirect' && redirect.operator === '<' && redirect.target) || [])
    .filter(({ text }) => !/[(`\n]|\/dev\//.test(text))
    .map((word) => spanOf(word, shift));
}
