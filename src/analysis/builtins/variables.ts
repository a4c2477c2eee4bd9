import {
  assign,
  type Builtins,
  type Context,
  eitherEnd,
  emit,
  note,
  PERMISSION,
  placeOf,
  succeeds,
} from '../context.ts';
import type { Ends } from '../effect.ts';
import { pathsOf } from '../files.ts';
import { HOME } from '../paths.ts';
import { readOptions } from '../programs/options.ts';
import { printed } from '../programs/printing.ts';
import { anyOf, dropped, type Field, hole, isKnown, known } from '../values.ts';

/** The builtins that set variables, parameters, options and the folder. */
export const VARIABLE_BUILTINS: Builtins = {
  'local declare typeset export readonly': declare,
  read: (args, context) => read(args, 'a d i n N p t u', context),
  'mapfile readarray': (args, context) => read(args, 'd n O s u C c', context),
  getopts: ([, name = known('')], context) => setToAnything([name.text, 'OPTARG'], context),
  let: (args, context) =>
    setToAnything(
      args.map(({ text }) => /\w+/.exec(text)?.[0] ?? ''),
      context,
    ),
  'cd pushd': changeFolder,
  printf,
  set,
  shift,
  unset,
};

/** Its `name=value` arguments have been assigned already, but for quoted ones. */
function declare(args: readonly Field[], context: Context): Ends {
  const { operands, has } = readOptions(args);
  if (operands.length === 0 && !has('f', 'F')) printAllVariables(context);
  if (has('f', 'F', 'p')) return eitherEnd(context);
  for (const operand of operands) {
    const [, name = '', value] = /^(\w+)(?:=(.*))?$/s.exec(operand.text) ?? [];
    if (value !== undefined) assign(context, name, [[{ ...operand, text: value }]]);
    // With -n, its value is that of another variable.
    if (has('n') || !context.machine.variables.get(name)) setToAnything([name], context);
  }
  return succeeds(context);
}

function printAllVariables(context: Context): void {
  note(context, { kind: 'ENV/SECRETS', detail: 'prints all variables' });
  emit(context, hole('…', [{ kind: 'environment', what: 'the whole environment', place: placeOf(context) }]));
}

function read(args: readonly Field[], valued: string, context: Context): Ends {
  const { operands, values, has } = readOptions(args, valued);
  if (has('C')) note(context, { kind: 'UNVERIFIABLE', detail: 'mapfile -C runs text as code' });
  const origins = context.input.origins.filter(({ kind }) => kind !== 'accounts');
  for (const { text } of [...operands, ...values('a'), known('REPLY')])
    assign(context, text, [[{ ...hole(`$${text}`, origins), isMany: true }]]);
  return eitherEnd(context);
}

function setToAnything(names: readonly string[], context: Context): Ends {
  for (const name of names) assign(context, name, [[hole(`$${name}`)]]);
  return eitherEnd(context);
}

function printf(args: readonly Field[], context: Context): Ends {
  const [first, name, ...rest] = args;
  if (first?.text === '-v' && name) assign(context, name.text, [[printed('printf', rest)]]);
  else emit(context, printed('printf', args));
  return succeeds(context);
}

function set(args: readonly Field[], context: Context): Ends {
  if (args.length === 0) printAllVariables(context);
  for (const [at, { text }] of args.entries()) {
    const before = args[at - 1]?.text ?? '';
    const isNamed = /^[-+]\w*o$/.test(before);
    if (text === '--' || !(isNamed || /^[-+]/.test(text))) {
      context.machine.variables.set('@', [args.slice(at + Number(text === '--'))]);
      break;
    }
    const isOn = (isNamed ? before : text).startsWith('-');
    if (isNamed ? text === 'errexit' : text.includes('e')) context.trace.exitsOnError = isOn;
    if (text === 'pipefail') context.trace.hasPipefail = isOn;
  }
  return succeeds(context);
}

function shift([count = known('1')]: readonly Field[], context: Context): Ends {
  const { variables } = context.machine;
  const shifted = (fields: Field[]): Field[][] => {
    if (isKnown(count) && !context.breaks) return [dropped(fields, Number(count.text))];
    // How often a loop has shifted is not known.
    return [1, 2, 3, 4, 5, 6, fields.length].map((times) => dropped(fields, times));
  };
  variables.set('@', anyOf(variables.get('@')?.flatMap(shifted) ?? [[]]));
  return succeeds(context);
}

function unset(args: readonly Field[], context: Context): Ends {
  const { variables, functions } = context.machine;
  const { operands, has } = readOptions(args);
  for (const { text } of operands) {
    const doubted = functions.get(text)?.map((definition) => ({ ...definition, isCertain: false }));
    if (doubted) functions.set(text, doubted);
    if (variables.get(text) && !has('f') && text !== PERMISSION) variables.set(text, [[known('')]]);
  }
  return succeeds(context);
}

function changeFolder(args: readonly Field[], context: Context): Ends {
  const [folder = HOME] = readOptions(args).operands;
  const paths = folder.text === '-' ? [hole('$OLDPWD').text] : pathsOf(folder, context);
  const value = paths.map((path) => [known(path)]);
  context.machine.variables.set('PWD', value);
  context.trace.acts++;
  return eitherEnd(context);
}
