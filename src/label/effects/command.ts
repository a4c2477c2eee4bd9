import { posix } from 'node:path';
import { nameOfStep, type StepOf } from '../../language/bash/outline.ts';
import { BUILTINS } from './builtins.ts';
import { carryOut } from './carry-out.ts';
import { type Context, emit, note } from './context.ts';
import { type Ends, joinEnds, Reach } from './effect.ts';
import { expandText, expandWords, runAssignment } from './expand.ts';
import { callFunction, runFile } from './nested-code.ts';
import { conductOf } from './programs/programs.ts';
import { redirected } from './redirections.ts';
import { combinations, type Field, isOneHole, originIn, shown } from './values.ts';

const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/s?bin\/[^/]+$/;
const INJECTING = /^(LD_PRELOAD|LD_AUDIT|BASH_ENV|PROMPT_COMMAND|PS4)$/;

export function runCommand(step: StepOf<'command'>, outer: Context): Ends {
  const { assignments, words, redirections } = step;
  const { variables } = outer.machine;
  outer.trace.substitutionFails = Reach.never;
  const argvs =
    nameOfStep(step) === '[[' ? combinations(words.map((word) => expandText(word, outer))) : expandWords(words, outer);
  const declared = words.flatMap(({ assignment }) => assignment ?? []);
  if (
    nameOfStep(step) !== 'export' &&
    nameOfStep(step) !== 'readonly' &&
    !argvs[0]?.some(({ text }) => /^-\w*g/.test(text))
  )
    for (const { name } of declared) if (!outer.locals?.has(name)) outer.locals?.set(name, variables.get(name));
  const before = words.length > 0 ? assignments.map(({ name }) => [name, variables.get(name)] as const) : [];
  for (const assignment of [...assignments, ...declared]) {
    runAssignment(assignment, outer);
    if (
      INJECTING.test(assignment.name) &&
      variables
        .get(assignment.name)
        ?.flat()
        .some(({ text }) => /[\0/$`]/.test(text))
    )
      note(outer, {
        kind: 'UNVERIFIABLE',
        detail: `${assignment.name} makes other commands run code that is not shown`,
      });
  }
  const isWhole = !/^(grep|awk|sed|cut|wc|read|sha\d+sum)$/.test(nameOfStep(step) ?? '');
  const ends = redirected(
    redirections,
    outer,
    (context) => {
      if (words.length > 0) return callAny(argvs, context);
      // `$(<file)`
      if (assignments.length === 0 && redirections.some(({ operator }) => operator === '<'))
        emit(context, context.input);
      return { ok: context.reach, failed: context.trace.substitutionFails };
    },
    isWhole,
  );
  for (const [name, value] of before) variables.set(name, value);
  const insists = [...words, ...assignments.flatMap(({ values }) => values)]
    .flatMap(({ parts }) => parts)
    .flatMap((part) =>
      part.type === 'variable' && part.operator?.endsWith('?') ? [variables.get(part.name)?.flat() ?? []] : [],
    );
  // `${name:?}` ends the shell where the variable is unset.
  if (insists.length > 0) outer.exits.failed = Math.max(outer.exits.failed, outer.reach);
  const most = insists.some((fields) => originIn(fields, 'permission')) ? Reach.permitted : Reach.open;
  return { ok: Math.min(ends.ok, most), failed: Math.min(ends.failed, most) };
}

function callAny(argvs: readonly Field[][], context: Context): Ends {
  if (argvs.length === 1) return call(argvs[0] ?? [], context);
  const name = argvs[0]?.[0]?.text ?? '';
  const [definition, ...others] = context.machine.functions.get(name) ?? [];
  // One pass through a function serves all the arguments that it may get.
  if (definition?.isCertain && others.length === 0 && argvs.every(([first]) => first?.text === name))
    return callFunction(
      definition,
      argvs.map((argv) => argv.slice(1)),
      context,
    );
  const inner = { ...context, branches: context.branches + 1 };
  return joinEnds(
    ...context.machine.variables.either(argvs.map((argv) => ({ canBeTaken: true, work: () => call(argv, inner) }))),
  );
}

/** Runs a function, a builtin or a program, as bash would look for it. */
export function call([command, ...args]: readonly Field[], context: Context, mayBeFunction: boolean = true): Ends {
  if (!command) return { ok: context.reach, failed: Reach.never };
  context.machine.stepsLeft--;
  const definitions = (mayBeFunction && context.machine.functions.get(command.text)) || [];
  const ends = definitions.map((definition) => callFunction(definition, [args], context));
  const builtin = BUILTINS.get(command.text);
  const isShadowed =
    definitions.some(({ isCertain }) => isCertain) ||
    (definitions.length > 0 && !builtin && !conductOf(command.text, args, context));
  return joinEnds(
    ...ends,
    isShadowed ? joinEnds() : builtin ? builtin(args, context) : callProgram(command, args, context),
  );
}

function callProgram(command: Field, args: readonly Field[], context: Context): Ends {
  const name = posix.basename(command.text);
  const isComputed = /[\0*?]|\[.*\]|\{.*\}/.test(name);
  const source = isOneHole(command) ? originIn([command], 'download', 'decoded') : undefined;
  if (source?.kind === 'download')
    note(context, { kind: 'dropper', from: source.place, detail: 'runs what was downloaded' });
  const isFollowed = runFile(command, args, context, 'program');
  if (isComputed && !isFollowed) {
    const detail = source
      ? `runs ${source.kind === 'decoded' ? 'decoded' : 'downloaded'} text`
      : `the command is computed: ${shown(command)}`;
    note(context, { kind: 'UNVERIFIABLE', detail });
  }
  const conduct = isComputed ? undefined : conductOf(name, args, context);
  // A program elsewhere only has the name of one that is known.
  const isKnown = conduct !== undefined && (name === command.text || SYSTEM_FOLDER.test(command.text));
  if (!isComputed) note(context, { kind: 'program', name, isKnown, detail: shown(command) });
  if (!isKnown && !isComputed)
    note(context, { kind: 'EXEC', detail: `runs ${shown(command)}${isFollowed ? '' : ', which is not known here'}` });
  if (conduct) return carryOut(name, conduct, args, context);
  return carryOut(
    isComputed ? 'the command' : name,
    { mentions: args, passes: [...args, context.input] },
    args,
    context,
  );
}
