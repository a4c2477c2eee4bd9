import { testEnds } from '../conditions.ts';
import { type Context, eitherEnd, emit, type Exit, note, succeeds } from '../context.ts';
import { type Ends, joinEnds, Reach } from '../effect.ts';
import { printed } from '../programs/printing.ts';
import { type Field, known, shown } from '../values.ts';
import { CODE_BUILTINS } from './code.ts';
import { VARIABLE_BUILTINS } from './variables.ts';

/** `skip` and `unknown` are a checkbook's own. */
const FLOW_BUILTINS: typeof CODE_BUILTINS = {
  ': true shopt umask': (_, context) => succeeds(context),
  false: (_, { reach }) => ({ ok: Reach.never, failed: reach }),
  '(( wait ulimit jobs disown popd dirs times caller unalias compopt': (_, context) => eitherEnd(context),
  'test [[': test,
  '[': (args, context) => test(args.slice(0, -1), context),
  exit: ([status], context) => leave(status, context.exits, context),
  return: ([status], context) => leave(status, context.returns ?? context.exits, context),
  'skip unknown': (_, context) => leave(known('1'), context.exits, context),
  'break continue': (_, context) => (context.breaks ? leave(known('0'), context.breaks, context) : succeeds(context)),
  echo: (args, context) => {
    emit(context, printed('echo', args));
    return succeeds(context);
  },
};

/** The commands that act on the shell itself. */
export const BUILTINS = new Map(
  Object.entries({ ...FLOW_BUILTINS, ...VARIABLE_BUILTINS, ...CODE_BUILTINS }).flatMap(([names, builtin]) =>
    names.split(' ').map((name) => [name, builtin] as const),
  ),
);

function test(args: readonly Field[], context: Context): Ends {
  const path = args.find(
    (_, at) => /^-[a-hkprsuwxGLNOS]$/.test(args[at - 1]?.text ?? '') && !(at > 2 && args[at - 1]?.text === '-a'),
  );
  if (path) note(context, { kind: 'FILESYSTEM', detail: `a test looks at ${shown(path)}` });
  return testEnds(args, context);
}

function leave(status: Field | undefined, exit: Exit, { reach, isConditional, machine }: Context): Ends {
  if (!/^[1-9]\d*$/.test(status?.text ?? '')) exit.ok = Math.max(exit.ok, reach);
  if (status?.text !== '0') exit.failed = Math.max(exit.failed, reach);
  if (isConditional && (status?.text ?? '0') === '0') exit.isWayOut = true;
  if (reach > Reach.never && machine.stepsLeft >= 0) exit.states?.push(machine.variables.state());
  return joinEnds();
}
