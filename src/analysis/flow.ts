import type { Step, StepOf } from '../language/bash/outline.ts';
import { runCommand } from './command.ts';
import { endsOf, isRefusedFix, matches } from './conditions.ts';
import { assign, type Context, eitherEnd, emit, note, succeeds } from './context.ts';
import { type Ends, joinEnds, Reach } from './effect.ts';
import { capture, expandText, expandWords } from './expand.ts';
import { redirected } from './redirections.ts';
import { anyOf, hole, isKnown } from './values.ts';
import type { State } from './variables.ts';

/** Notes all that `step` can do, down every branch, and tells how it can end. */
export function runStep(step: Step, outer: Context): Ends {
  const isConditional =
    outer.isConditional || [outer.exits, outer.returns, outer.breaks].some((exit) => exit?.isWayOut);
  const context = { ...outer, span: step.span, isConditional };
  const { trace, machine, reach } = context;
  machine.stepsLeft--;
  switch (step.type) {
    case 'command':
      return underErrexit(runCommand(step, context), context);
    case 'sequence':
      return step.steps.reduce<Ends>(
        ({ ok, failed }, next) => runStep(next, { ...context, reach: Math.max(ok, failed) }),
        { ok: reach, failed: Reach.never },
      );
    case 'chain':
      return runChain(step, context);
    case 'pipeline':
      return underErrexit(runPipeline(step.steps, context), context);
    case 'test':
      return underErrexit(runStep(step.body, { ...context, isTested: true }), context);
    case 'not': {
      const { ok, failed } = runStep(step.body, { ...context, isTested: true });
      const ends = { ok: failed, failed: ok };
      return trace.isAssertion ? underErrexit(ends, context) : ends;
    }
    case 'subshell':
      return underErrexit(runPipeline([step.body], context), context);
    case 'background':
      runPipeline([step.body], context);
      return succeeds(context);
    case 'redirected':
      return redirected(step.redirections, context, (inner) => runStep(step.body, inner));
    case 'if': {
      const { ends, isLook } = runCondition(step.condition, context);
      return branch(context, isLook, [step.consequent, ends.ok], [step.alternative, ends.failed]);
    }
    case 'for':
    case 'while':
      return runLoop(step, context);
    case 'case':
      return runCase(step, context);
    case 'function': {
      const isCertain = context.branches === 0 && !context.returns && reach === Reach.open;
      const definition = { source: context.source, body: step.body, isCertain };
      const others = definition.isCertain ? [] : (machine.functions.get(step.name) ?? []);
      machine.functions.set(step.name, [...others.filter(({ body }) => body !== step.body), definition]);
      if (!machine.isCalled.has(step.body)) machine.isCalled.set(step.body, { definition, isCalled: false });
      return succeeds(context);
    }
    case 'unreadable':
      note(context, { kind: 'UNVERIFIABLE', detail: `this cannot be read as bash: ${step.message}` });
      return eitherEnd(context);
  }
}

function underErrexit(ends: Ends, { trace, isTested, exits }: Context): Ends {
  if (!trace.exitsOnError || isTested) return ends;
  exits.failed = Math.max(exits.failed, ends.failed);
  return { ok: ends.ok, failed: Reach.never };
}

/** `isLook`: it looks at the system and changes nothing, unlike `mkdir x &&` or a test of permission. */
function runCondition(step: Step, context: Context): { ends: Ends; isLook: boolean } {
  const { acts } = context.trace;
  const ends = runStep(step, { ...context, isTested: true });
  return { ends, isLook: context.trace.acts === acts && ends.ok === ends.failed };
}

/** One of the steps runs, each with its reach. A branch without a step succeeds. */
function branch(context: Context, isLook: boolean, ...ways: [Step | undefined, number][]): Ends {
  const inner = { ...context, branches: context.branches + 1, isConditional: context.isConditional || isLook };
  const all = context.machine.variables.either(
    ways.map(([step, reach]) => ({
      canBeTaken: reach > Reach.never,
      work: (): Ends => (step ? runStep(step, { ...inner, reach }) : { ok: reach, failed: Reach.never }),
    })),
  );
  return joinEnds(...all);
}

function runChain({ steps: [first, ...rest], operators }: StepOf<'chain'>, context: Context): Ends {
  if (!first) return eitherEnd(context);
  let { ends, isLook } = runCondition(first, context);
  for (const [at, step] of rest.entries()) {
    const { acts } = context.trace;
    const isAnd = operators[at] === '&&';
    const inner = { ...context, isTested: context.isTested || at < rest.length - 1 };
    const [taken, skipped] = isAnd ? [ends.ok, ends.failed] : [ends.failed, ends.ok];
    let own = joinEnds();
    context.machine.variables.either([
      { canBeTaken: taken > Reach.never, work: () => void (own = branch(inner, isLook, [step, taken])) },
      { canBeTaken: skipped > Reach.never, work: () => undefined },
    ]);
    ends = joinEnds(own, isAnd ? { ok: Reach.never, failed: skipped } : { ok: skipped, failed: Reach.never });
    isLook ||= context.trace.acts === acts && own.ok === own.failed;
  }
  return ends;
}

/** Each stage is a subshell that reads what the one before it wrote. */
function runPipeline(stages: readonly Step[], context: Context): Ends {
  const { trace } = context;
  const { exitsOnError, hasPipefail } = trace;
  let [{ input }, ends] = [context, joinEnds()];
  for (const stage of stages) {
    const run = capture(stage, { ...context, input });
    Object.assign(trace, { exitsOnError, hasPipefail });
    input = run.output;
    ends = { ok: run.ends.ok, failed: Math.max(run.ends.failed, hasPipefail ? ends.failed : Reach.never) };
  }
  if (input.text !== '') emit(context, input);
  return ends;
}

/** A second round shows what the first has left in the variables. An inner loop has that from the outer one. */
function runLoop(step: StepOf<'for' | 'while'>, outer: Context): Ends {
  const words = step.type === 'for' ? expandWords(step.words, outer).flat() : [];
  let ends = joinEnds();
  for (let round = outer.loops > 0 ? 1 : 0; round < 2; round++) {
    const states: State[] = [];
    const context = { ...outer, loops: outer.loops + 1, breaks: { ...joinEnds(), states } };
    if (step.type === 'for') {
      const each = anyOf(words.map(({ text, origins }) => [{ text, origins }]));
      assign(context, step.variable, each.length > 0 ? each : [[hole(`$${step.variable}`)]]);
    }
    const condition = step.type === 'while' ? runCondition(step.condition, context) : undefined;
    const body = branch(
      context,
      condition?.isLook ?? false,
      [step.body, condition?.ends.ok ?? context.reach],
      [undefined, context.reach],
    );
    context.machine.variables.join(states);
    ends = joinEnds(ends, body);
  }
  return ends;
}

function runCase({ word, branches }: StepOf<'case'>, context: Context): Ends {
  const subjects = expandText(word, context);
  const left = subjects.map(() => context.reach);
  const ways = branches.map(({ patterns, body }): [Step, number] => {
    const wanted = patterns.flatMap((pattern) => expandText(pattern, context));
    const reaches = subjects.map((subject, at) => {
      const answers = wanted.map((pattern) =>
        isRefusedFix(pattern, context) && !isKnown(subject) ? false : matches(subject, pattern),
      );
      const truth = answers.includes(true) || (answers.includes(undefined) ? undefined : false);
      const isLast = wanted.some(({ text }) => text === '*');
      const { ok, failed } = endsOf(truth, isLast ? [] : [subject], { ...context, reach: left[at] ?? Reach.never });
      left[at] = failed;
      return ok;
    });
    return [body, Math.max(...reaches)];
  });
  const isLook = !subjects.every(isKnown);
  return branch(context, isLook, ...ways, [undefined, Math.max(...left)]);
}
