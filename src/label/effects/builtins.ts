import { testEnds } from './conditions.ts';
import { assign, type Context, eitherEnd, emit, note } from './context.ts';
import { type Ends, joinEnds, Reach } from './effect.ts';
import { dropped } from './expand.ts';
import { pathsOf } from './files.ts';
import { runCode, runFile } from './nested-code.ts';
import { HOME } from './paths.ts';
import { readOptions } from './programs/options.ts';
import { printed } from './programs/printing.ts';
import { anyOf, type Field, hole, isKnown, joined, known, shown } from './values.ts';

type Builtin = (args: readonly Field[], context: Context) => Ends;

const succeeds = ({ reach }: Context): Ends => ({ ok: reach, failed: Reach.never });
const each = (names: string, builtin: Builtin): [string, Builtin][] => names.split(' ').map((name) => [name, builtin]);

/** The commands that act on the shell itself. `skip` and `unknown` are a checkbook's. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map([
  ...each(': true shopt umask', (_, context) => succeeds(context)),
  ...each('false', (_, { reach }) => ({ ok: Reach.never, failed: reach })),
  ...each(
    '(( wait hash ulimit jobs disown popd dirs times caller unalias complete compgen compopt bind',
    (_, context) => eitherEnd(context),
  ),
  ...each('test [[', testEnds),
  ...each('[', (args, context) => testEnds(args.slice(0, -1), context)),
  ...each('exit', (args, context) => leave(args, context.exits, context)),
  ...each('return', (args, context) => leave(args, context.returns ?? context.exits, context)),
  ...each('skip unknown', (_, context) => leave([known('1')], context.exits, context)),
  ...each('break continue', (_, context) => leave([known('0')], joinEnds(), context)),
  ...each('echo', (args, context) => (emit(context, printed('echo', args)), succeeds(context))),
  ...each('local declare typeset export readonly', declare),
  ...each('read', (args, context) => read(args, 'a d i n N p t u', context)),
  ...each('mapfile readarray', (args, context) => read(args, 'd n O s u C c', context)),
  ...each('cd pushd', changeFolder),
  ...each('source .', source),
  ...Object.entries({
    printf,
    set,
    shift,
    unset,
    getopts,
    let: arithmetic,
    eval: evaluate,
    trap,
    alias,
    command,
    builtin: command,
    exec,
  }),
]);

function leave([status]: readonly Field[], ends: Ends, context: Context): Ends {
  const mayBeZero = !status || !/^[1-9]\d*$/.test(status.text);
  if (mayBeZero) ends.ok = Math.max(ends.ok, context.reach);
  if (status?.text !== '0') ends.failed = Math.max(ends.failed, context.reach);
  if (context.isConditional && (!status || status.text === '0') && ends !== context.returns)
    context.trace.mayHaveLeft = true;
  return joinEnds();
}

function printf(args: readonly Field[], context: Context): Ends {
  const [first, name, ...rest] = args;
  if (first?.text === '-v' && name) assign(context, name.text, [[printed('printf', rest)]]);
  else emit(context, printed('printf', args));
  return succeeds(context);
}

function printEnvironment(context: Context): void {
  note(context, { kind: 'ENV/SECRETS', detail: 'prints all variables' });
  emit(
    context,
    hole('…', [
      { kind: 'environment', what: 'the whole environment', place: { source: context.source, span: context.span } },
    ]),
  );
}

/** Its `name=value` arguments have been assigned already, but for quoted ones. */
function declare(args: readonly Field[], context: Context): Ends {
  const { operands, has } = readOptions(args);
  if (operands.length === 0 && !has('f', 'F')) printEnvironment(context);
  for (const operand of has('f', 'F', 'p') ? [] : operands) {
    const [, name = '', value] = /^(\w+)(?:=(.*))?$/s.exec(operand.text) ?? [];
    if (value !== undefined) assign(context, name, [[{ ...operand, text: value }]]);
    else if (!context.machine.variables.get(name)) assign(context, name, [[hole(`$${name}`)]]);
  }
  return has('f', 'F', 'p') ? eitherEnd(context) : succeeds(context);
}

function read(args: readonly Field[], valued: string, context: Context): Ends {
  const { operands, values } = readOptions(args, valued);
  const origins = context.input.origins.filter(({ kind }) => kind !== 'accounts');
  for (const { text } of [...operands, ...values('a'), known('REPLY')])
    assign(context, text, [[{ ...hole(`$${text}`, origins), isMany: true }]]);
  return eitherEnd(context);
}

function getopts([, name]: readonly Field[], context: Context): Ends {
  for (const variable of [name?.text ?? '', 'OPTARG']) assign(context, variable, [[hole(`$${variable}`)]]);
  return eitherEnd(context);
}

function arithmetic(args: readonly Field[], context: Context): Ends {
  for (const { text } of args) assign(context, /^\W*(\w*)/.exec(text)?.[1] ?? '', [[hole('$((…))')]]);
  return eitherEnd(context);
}

function set(args: readonly Field[], context: Context): Ends {
  if (args.length === 0) printEnvironment(context);
  for (const [at, { text }] of args.entries()) {
    const before = args[at - 1]?.text ?? '';
    const isNamed = /^[-+]\w*o$/.test(before);
    if (text === '--' || !(isNamed || /^[-+]/.test(text))) {
      context.machine.variables.set('@', [args.slice(at + Number(text === '--'))]);
      break;
    }
    if (isNamed ? text === 'errexit' : text.includes('e'))
      context.trace.exitsOnError = (isNamed ? before : text).startsWith('-');
    if (text === 'pipefail') context.trace.hasPipefail = before.startsWith('-');
  }
  return succeeds(context);
}

function shift([count = known('1')]: readonly Field[], context: Context): Ends {
  const { variables } = context.machine;
  // How often a loop has shifted is not known.
  const shifted = (fields: Field[]): Field[][] =>
    isKnown(count) && context.loops === 0
      ? [dropped(fields, Number(count.text))]
      : fields
          .map((_, at) => fields.slice(at))
          .slice(0, 8)
          .concat([dropped(fields, fields.length)]);
  variables.set('@', anyOf(variables.get('@')?.flatMap(shifted) ?? [[]]));
  return succeeds(context);
}

function unset(args: readonly Field[], context: Context): Ends {
  const { variables, functions } = context.machine;
  for (const { text } of readOptions(args).operands) {
    const definitions = functions.get(text);
    if (definitions)
      functions.set(
        text,
        definitions.map((definition) => ({ ...definition, isCertain: false })),
      );
    if (variables.get(text)) variables.set(text, [[known('')]]);
  }
  return succeeds(context);
}

function changeFolder(args: readonly Field[], context: Context): Ends {
  const [folder = HOME] = readOptions(args).operands;
  const paths = folder.text === '-' ? [hole('$OLDPWD').text] : pathsOf(folder, context);
  context.machine.variables.set(
    'PWD',
    paths.slice(0, 4).map((path) => [known(path)]),
  );
  context.trace.acts++;
  return eitherEnd(context);
}

function source([file, ...args]: readonly Field[], context: Context): Ends {
  if (file?.text === '/dev/stdin') return evaluate([context.input], context);
  if (file && !runFile(file, args, context, 'source')) {
    note(context, { kind: 'UNVERIFIABLE', detail: `reads code from ${shown(file)}, which was not given` });
    context.machine.isOpen = true;
  }
  return eitherEnd(context);
}

function evaluate(args: readonly Field[], context: Context): Ends {
  const code = joined(args, ' ');
  note(context, { kind: 'UNVERIFIABLE', detail: 'eval runs text as code' });
  context.machine.isOpen ||= !isKnown(code);
  return joinEnds(runCode(code, context), isKnown(code) ? joinEnds() : eitherEnd(context));
}

function trap(args: readonly Field[], context: Context): Ends {
  const [code, signal] = readOptions(args).operands;
  const later = { ...context, exits: joinEnds(), returns: undefined, locals: undefined };
  // The variables that it names may be set, or be local, by the time that it runs.
  const atOnce =
    context.locals && new Map(Array.from(context.locals.keys(), (name) => [name, context.machine.variables.get(name)]));
  if (code && signal && code.text !== '-')
    context.trace.deferred.push(() => {
      for (const [name, value] of atOnce ?? []) context.machine.variables.set(name, value);
      runCode(code, later);
    });
  return succeeds(context);
}

function alias(args: readonly Field[], context: Context): Ends {
  for (const { text, origins } of args.filter((arg) => arg.text.includes('='))) {
    note(context, { kind: 'UNVERIFIABLE', detail: `an alias changes what ${shown(text.replace(/=.*/s, ''))} means` });
    runCode({ text: text.replace(/^[^=]*=/, ''), origins }, { ...context, exits: joinEnds(), returns: undefined });
  }
  return eitherEnd(context);
}

function command(args: readonly Field[], context: Context): Ends {
  const { operands, has } = readOptions(args, '', true);
  return context.trace.call(has('v', 'V') ? [known('which'), ...operands] : operands, context, false);
}

function exec(args: readonly Field[], context: Context): Ends {
  const { operands } = readOptions(args, 'a', true);
  if (operands.length === 0) return succeeds(context);
  Object.assign(context.exits, joinEnds(context.exits, context.trace.call(operands, context, false)));
  return joinEnds();
}
