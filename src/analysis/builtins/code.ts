import { type Builtins, type Context, eitherEnd, inOwnShell, note, succeeds } from '../context.ts';
import { type Ends, joinEnds } from '../effect.ts';
import { runCode, runFile } from '../nested-code.ts';
import { readOptions } from '../programs/options.ts';
import { type Field, isKnown, joined, known, shown } from '../values.ts';

/** The builtins that run other code, now or later. */
export const CODE_BUILTINS: Builtins = {
  'source .': source,
  eval: evaluate,
  'command builtin': command,
  'hash enable bind complete compgen': (args, context) => {
    if (readOptions(args).has('p', 'f', 'x', 'C', 'W'))
      note(context, { kind: 'UNVERIFIABLE', detail: 'this gives a name or a key code of its own to run' });
    return eitherEnd(context);
  },
  exec,
  trap,
  alias,
};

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

/** A trap is traced last, when the variables that it names are set; those that are local now are kept for it. */
function trap(args: readonly Field[], context: Context): Ends {
  const [code, signal] = readOptions(args).operands;
  if (!code || !signal || code.text === '-') return succeeds(context);
  const { variables } = context.machine;
  const locals = Array.from(context.locals?.keys() ?? [], (name) => [name, variables.get(name)] as const);
  context.trace.deferred.push(() => {
    for (const [name, value] of locals) if (value) variables.set(name, value);
    runCode(code, inOwnShell(context));
  });
  return succeeds(context);
}

function alias(args: readonly Field[], context: Context): Ends {
  for (const { text, origins } of args.filter((arg) => arg.text.includes('='))) {
    note(context, { kind: 'UNVERIFIABLE', detail: `an alias changes what ${shown(text.replace(/=.*/s, ''))} means` });
    runCode({ text: text.replace(/^[^=]*=/, ''), origins }, inOwnShell(context));
  }
  return eitherEnd(context);
}
