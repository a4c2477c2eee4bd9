import type { CommandExpansionPart, Pipeline, SyntaxNode } from 'unbash';
import type { Block, Code, Negation, Substitution } from '../ast.ts';
import type { Span } from '../source.ts';
import { argumentOf, spanOf, walk } from './fragment.ts';
import { programOf, stageOf } from './stages.ts';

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
    loopWords: [],
  };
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
      const stages = node.commands.map((stage) => stageOf(stage, shift));
      block.negations.push({ span: spanOf(node, shift), endsIn, inputs, stages, inFunction: inFunction() });
    } else if (node.type === 'CommandExpansion' || node.type === 'ArithmeticCommandExpansion') {
      const found = substitutionOf(node, ancestors, shift);
      if (found) block.substitutions.push({ ...found, inFunction: inFunction() });
    } else if (node.type === 'For') {
      const globs = (node.wordlist ?? []).filter(({ parts }) => parts?.some(({ type }) => type.endsWith('Glob')));
      if (globs.length > 0)
        block.loopWords.push({ words: globs.map((word) => argumentOf(word, shift)), inFunction: inFunction() });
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

/** A test of equality with something fails where there is no output, and that is safe. */
const NEEDS_OUTPUT = /\s(==?|=~)\s+(?!(""|''|"?0"?)(\s|$))/;

function substitutionOf(
  { script }: Pick<CommandExpansionPart, 'script'>,
  ancestors: readonly SyntaxNode[],
  shift: number,
): Omit<Substitution, 'inFunction'> | undefined {
  const [statement, ...more] = script?.source === undefined ? (script?.commands ?? []) : [];
  if (!statement || more.length > 0 || statement.background) return undefined;
  const { command } = statement;
  const nodes = command.type === 'Pipeline' ? command.commands : [command];
  // `$(<file)` is no command, and a here-document would swallow what is added.
  const isPlain = (node: SyntaxNode): boolean =>
    node.type === 'Command' && node.name !== undefined && node.redirects.every(({ type }) => type !== 'HereDoc');
  if (!nodes.every(isPlain)) return undefined;
  const user = ancestors.findLast(({ type }) =>
    /^(Command|Assignment|Test(Unary|Binary)|ArithmeticCommand|HereDoc)$/.test(type),
  );
  const test = user && testText(user);
  if (test === undefined && !(user?.type === 'Assignment' && nodes.length > 1)) return undefined;
  return {
    span: spanOf(command, shift),
    stages: nodes.map((node) => stageOf(node, shift)),
    takesNothing: !NEEDS_OUTPUT.test(test ?? ''),
    isTested: test !== undefined,
  };
}

/** A test's operators, and those of its operands that are written out. */
function testText(node: SyntaxNode): string | undefined {
  const shown = ({ text }: { text: string }): string => (/[$`]/.test(text) ? 'X' : text);
  if (node.type === 'TestUnary' || node.type === 'ArithmeticCommand') return '';
  if (node.type === 'TestBinary') return `X ${node.operator} ${shown(node.right)}`;
  const isTest = node.type === 'Command' && (node.name?.value === '[' || node.name?.value === 'test');
  return isTest ? node.args.map(shown).join(' ') : undefined;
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
