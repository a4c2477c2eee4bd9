import type { Pipeline, SyntaxNode, Word } from 'unbash';
import type { Block, Code, Negation } from '../ast.ts';
import type { Span } from '../source.ts';
import { argumentOf, spanOf, walk } from './fragment.ts';
import { isNegated, isStatement, programOf, stageOf } from './stages.ts';
import { substitutionOf } from './substitutions.ts';

/** What the engine must know of a block: the commands that it calls, the functions that it defines, and what to watch. */
export function surveyBlock(root: SyntaxNode, shift: number, span: Span): Block {
  const block: Block = {
    type: 'block',
    span,
    isEmpty: true,
    data: [],
    calls: [],
    functions: [],
    negations: [],
    substitutions: [],
    globs: [],
  };
  walk(root, (node, ancestors) => {
    const inFunction = (): boolean => ancestors.some(({ type }) => type === 'Function');
    const noteGlobs = (words: readonly Word[]): void => {
      const globs = words.map((word) => argumentOf(word, shift));
      if (globs.length > 0) block.globs.push({ words: globs, inFunction: inFunction() });
    };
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
      const stages = node.commands.map((stage) => stageOf(stage, shift));
      block.negations.push({ span: spanOf(node, shift), endsIn, inputs, stages, inFunction: inFunction() });
      for (const stage of node.commands)
        if (stage.type === 'Command') noteGlobs(stage.args.filter((word) => word.type === 'Word').filter(hasGlob));
    } else if (node.type === 'CommandExpansion' || node.type === 'ArithmeticCommandExpansion') {
      const found = substitutionOf(node, ancestors, shift);
      if (found) block.substitutions.push({ ...found, inFunction: inFunction() });
    } else if (node.type === 'For') {
      noteGlobs((node.wordlist ?? []).filter(mayGlob));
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

function hasGlob({ parts }: Word): boolean {
  return Boolean(parts?.some(({ type }) => type.endsWith('Glob')));
}

/** A variable without quotes may hold a glob. */
function mayGlob(word: Word): boolean {
  return hasGlob(word) || /^\$(\w+|\{\w+(\[@\])?\})$/.test(word.text);
}

function lastStage({ commands }: Pipeline): Negation['endsIn'] {
  let last: SyntaxNode | undefined = commands.at(-1);
  while (last?.type === 'BraceGroup' || last?.type === 'Subshell' || last?.type === 'Pipeline')
    last = last.type === 'Pipeline' ? last.commands.at(-1) : last.body.commands.at(-1)?.command;
  if (last?.type !== 'Command' || !last.name) return 'other';
  if (last.name.value === 'test' || last.name.value === '[') return 'test';
  return programOf(last, [/^(z|bz|xz)?[ef]?grep$/]) ? 'grep' : 'other';
}

/** Not bash's own /dev/tcp, and no word that would run a command if it were expanded a second time. */
function inputsOf({ commands }: Pipeline, shift: number): Span[] {
  return commands
    .flatMap((stage) => (stage.type === 'Command' ? stage.redirects : []))
    .flatMap((redirect) => (redirect.type === 'Redirect' && redirect.operator === '<' && redirect.target) || [])
    .filter(({ text }) => !/[(`\n]|\/dev\//.test(text))
    .map((word) => spanOf(word, shift));
}
