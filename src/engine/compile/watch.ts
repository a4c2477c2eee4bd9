import type { Argument, Block, Call, Negation, Stage, Substitution } from '../../language/ast.ts';
import type { Edit, TrimmedSource } from '../../language/trimmed-source.ts';
import { quote, quoteAll } from '../../text/shell-quote.ts';

/** The calls of src/runner/watch.sh in a block that measures. Of a setup that is its functions, which assertions may call. */
export function watchEdits(source: TrimmedSource, block: Block, isSetup: boolean): Edit[] {
  const isWatched = ({ inFunction }: { inFunction: boolean }): boolean => !isSetup || inFunction;
  const wrappings = [
    ...block.calls.filter((call) => isWatched(call) && !call.inBackground).flatMap((call) => pathEdits(source, call)),
    ...block.substitutions.filter(isWatched).map(substitutionEdit),
    ...block.globs.filter(isWatched).flatMap(({ words }) => globEdits(source, words)),
  ];
  const negations = block.negations.filter(isWatched);
  // Edits at one place keep their order, so what wraps more opens first and closes last.
  return [
    ...negations.flatMap((negation) => openNegation(source, negation)),
    ...wrappings,
    ...negations.toReversed().flatMap((negation) => closeNegation(source, negation, isSetup)),
  ];
}

/** bash does not tell the runner of a missing command that is named by its path. */
function pathEdits({ text }: TrimmedSource, { name, arguments: words }: Call): Edit[] {
  const written = text.slice(name.span.start, name.span.end);
  if (written.includes('/')) return [insert(name.span.start, 'check::by_path ')];
  if (!/^("?)\$(\w+|@|\{\w+(\[@\])?\})\1$/.test(written)) return [];
  // The variable may name a function, in which check::by_path would turn `set -e` off. This word expands to nothing.
  const watch = ` $(set -- ${written}; [[ \${1-} != */* || -e $1 ]] || check::note missing "\${1:0:200}")`;
  return [insert((words.at(-1) ?? name).span.end, watch)];
}

function substitutionEdit({ span, stages, takesNothing }: Substitution): Edit {
  const words = quoteAll(stages.map((one) => stageWord(one, takesNothing)));
  // An exported function may run in another bash, which has neither the variable nor the function.
  return insert(span.end, `; "\${__run_substituted_by-eval}" "exit $? #" ${words}`);
}

function globEdits({ text }: TrimmedSource, words: readonly Argument[]): Edit[] {
  const written = words.map(({ span }) => text.slice(span.start, span.end)).filter((word) => !/[\n`]|\$\(/.test(word));
  const end = words.at(-1)?.span.end;
  const watch = ` $(check::watch_globs ${quote(written.join(' '))} "$@" 2>/dev/null)`;
  return end && written.length > 0 ? [insert(end, watch)] : [];
}

function openNegation({ text }: TrimmedSource, { span, inputs, stages }: Negation): Edit[] {
  const guards = inputs.map(
    ({ start, end }) =>
      `test -r ${text.slice(start, end)} || check::note doubt 'the input of a command after ! cannot be read'; `,
  );
  return [
    insert(span.start, `{ ${guards.join('')}`),
    ...stages.flatMap((stage) => (stage.redirectionsAt ? insert(stage.span.start, '{ __run_stage=; { ') : [])),
    ...stages.flatMap((stage) => (isSubshell(text, stage) ? insert(stage.span.start, '{ ') : [])),
  ];
}

/** bash gives the status of `! ( … )` only negated, unless braces stand around it. */
function isSubshell(text: string, { span }: Stage): boolean {
  return text[span.start] === '(';
}

function closeNegation({ text }: TrimmedSource, { span, endsIn, stages }: Negation, mayAlsoFix: boolean): Edit[] {
  // That the last stage fails is what the statement asks for, as in `! cat /etc/shadow`.
  const words = stages.map((stage, at) =>
    stageWord(stage, at < stages.length - 1 || endsIn === 'grep' || stage.blindAt.startsWith('[')),
  );
  const negated = `check::negated ${endsIn} ${quoteAll(words)}`;
  // `! :` fails as the statement did, and as harmlessly.
  const after = mayAlsoFix ? `if ${negated}; then :; elif check::measuring; then false; else ! :; fi` : negated;
  return [
    ...stages.flatMap(({ redirectionsAt, span: { end } }) =>
      redirectionsAt ? [insert(redirectionsAt, '; __run_stage=$?; }'), insert(end, '; check::redirected; }')] : [],
    ),
    ...stages.flatMap((stage) => (isSubshell(text, stage) ? insert(stage.span.end, '; }') : [])),
    insert(span.end, `; ${after}; }`),
  ];
}

/** For check::weigh_stages. */
function stageWord({ program, blindAt, isSudo }: Stage, mustSucceed: boolean): string {
  return mustSucceed ? `${program}:${blindAt}${isSudo || !blindAt ? ':' : ''}` : `${program}:`;
}

function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}
