import type { Piece } from '../../../analysis/checkbook.ts';
import type { Block, Stage } from '../../../language/ast.ts';
import { walkSteps } from '../../../language/bash/outline-walk.ts';
import { literalOf, nameOfStep, statementsOf, type Step } from '../../../language/bash/outline.ts';
import type { Span } from '../../../language/source.ts';
import type { Report, RuleName, Subject } from '../rule.ts';

type Found = [rule: RuleName, span: Span, message: string];

/** Assertions that hold where a command could not look, in ways that the runner does not see. */
export function unmeasuredRules({ pieces }: Subject): Report[] {
  return pieces.flatMap((piece) => {
    const { role, code, checkbook, items } = piece;
    if (!code || (role !== 'assertion' && role !== 'setup')) return [];
    const found = [...(code.type === 'block' ? doubtfulStages(code, role === 'setup') : []), ...inSteps(piece)];
    return found.map(([rule, span, message]) => ({ rule, span, message, source: checkbook.source, items }));
  });
}

function doubtfulStages({ negations, substitutions }: Block, isSetup: boolean): Found[] {
  const counts = ({ inFunction }: { inFunction: boolean }): boolean => !isSetup || inFunction;
  const firstDoubtful = (stages: readonly Stage[]): Stage[] =>
    stages.filter(({ isDoubtful }) => isDoubtful).slice(0, 1);
  return [
    ...negations.filter(counts).flatMap(({ stages }) => firstDoubtful(stages.slice(0, -1))),
    ...substitutions
      .filter((one) => counts(one) && one.isTested && one.takesNothing)
      .flatMap(({ stages }) => firstDoubtful(stages)),
  ].map(({ span, program }) => [
    'unseen-failure',
    span,
    `if ${program} cannot look, it prints nothing, and that passes`,
  ]);
}

function inSteps({ role, outline }: Piece): Found[] {
  const found: Found[] = [];
  const bodies = role === 'setup' ? statementsOf(outline).filter(({ type }) => type === 'function') : [outline];
  for (const body of bodies)
    walkSteps(body, (step) => {
      const search = searchThatFails(step);
      if (search) found.push(['unseen-failure', search.span, 'if this cannot look, it finds nothing, and that passes']);
      if (findsItself(step))
        found.push([
          'finds-itself',
          step.span,
          "this also searches check's own command line, which names the checkbook",
        ]);
    });
  return found;
}

/** The search in `if grep …; then exit 1; fi` and in `grep … && exit 1`. */
function searchThatFails(step: Step): Step | undefined {
  const isGuard = step.type === 'chain' && step.operators.join() === '&&';
  const [test, then] = step.type === 'if' ? [step.condition, step.consequent] : isGuard ? step.steps : [];
  const search = test && statementsOf(test).at(-1);
  const [last, ending] = [
    search?.type === 'pipeline' ? search.steps.at(-1) : search,
    then && statementsOf(then).at(-1),
  ];
  const status = ending?.type === 'command' ? literalOf(ending.words[1]) : undefined;
  const fails =
    nameOfStep(ending) === 'false' || (/^(exit|return)$/.test(nameOfStep(ending) ?? '') && /^[1-9]/.test(status ?? ''));
  const hasText =
    (search?.type === 'pipeline' && /^(echo|printf)$/.test(nameOfStep(search.steps[0]) ?? '')) ||
    (search?.type === 'command' && search.redirections.some(({ operator }) => operator === '<<'));
  return fails && !hasText && /^[ef]?grep$/.test(nameOfStep(last) ?? '') ? search : undefined;
}

/** A pattern that is anchored, or has several words, is not likely to be in a path. */
function findsItself(step: Step): boolean {
  const wordsOf = (one: Step | undefined): string[] =>
    one?.type === 'command' ? one.words.map((word) => literalOf(word) ?? '$') : [];
  const isLoose = (words: readonly string[]): boolean => words.every((word) => !/^\^| |^-\w*[xv]|^--exact/.test(word));
  if (nameOfStep(step) === 'pgrep')
    return wordsOf(step).some((word) => /^(-[a-zA-Z]*f|--full$)/.test(word)) && isLoose(wordsOf(step));
  if (step.type !== 'pipeline' || nameOfStep(step.steps[1]) !== 'grep') return false;
  return (
    /^ps (-?aux\w*|-e[fF]\w*|ax\w*)$/.test(wordsOf(step.steps[0]).join(' ')) &&
    isLoose(wordsOf(step.steps[1]).filter((word) => word !== '-v'))
  );
}
