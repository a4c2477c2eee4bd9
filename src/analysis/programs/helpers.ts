import type { Helper } from '../../catalog/helper.ts';
import { type Context, PERMISSION } from '../context.ts';
import { CAPABILITIES, type Deed } from '../effect.ts';
import { type Field, hole, isKnown, joined, originIn, shown } from '../values.ts';
import { type Conduct, destruction, orInput } from './conduct.ts';
import { filledIn } from './files.ts';

const DESTRUCTIVE = `, destructive with ${PERMISSION}`;

type Given = (name: string) => Field[];

const putsText = (given: Given): Conduct => ({
  writes: given('path'),
  output: joined([hole('…'), ...given('text'), ...given('line')], '\n'),
});
const reaches = (given: Given): Conduct => {
  const sends = ['url', 'host', 'name', 'target'].flatMap(given);
  return { network: { peer: sends[0], sends, isProbe: true } };
};

/** Where a helper's data goes, which its capabilities do not say. */
const MEASURING: Record<string, (given: Given) => Conduct> = {
  assert_http: reaches,
  assert_dns: reaches,
  assert_cert_valid: (given) => (given('target').some(({ text }) => text.startsWith('/')) ? {} : reaches(given)),
  assert_tcp_connect: reaches,
  assert_output: (given) => ({ runs: [given('command')] }),
};

/** The helpers for crontabs, keys and profiles have no `writes`: such a write is their job, and no risk. */
const FIXING: Record<string, (given: Given, context: Context) => Conduct> = {
  assert_file_contains: putsText,
  assert_file_line: putsText,
  assert_file_content: (given, { machine }) => {
    const [name] = given('from_var');
    if (!name) return { writes: given('path'), reads: orInput(given('source')), copies: true };
    return { writes: given('path'), output: joined(machine.variables.get(name.text)?.flat() ?? [hole('…')]) };
  },
  assert_symlink: (given) => ({ writes: given('link'), reads: given('target'), isInert: true }),
  assert_download: (given) => ({ writes: given('path'), network: { peer: given('url')[0], sends: given('url') } }),
  assert_no_file: (given) => ({ removes: given('path') }),
  assert_no_dir: (given) => ({ removes: given('path') }),
  assert_cron: (given) => ({ code: joined(given('command'), ' ') }),
  assert_applied: (given) => ({ runs: [given('command')] }),
};

/** A built-in helper can do what its doc comment says. */
export function helperConduct(helper: Helper, args: readonly Field[], context: Context): Conduct {
  const { name, capabilities, fix } = helper;
  const fixes = args[0]?.text === '--fix';
  const values = bind(helper, args.slice(Number(fixes)));
  const given: Given = (parameter) => values.get(parameter) ?? [];
  const declared = fixes ? capabilities.fixing : capabilities.measuring;
  const conduct: Conduct = {
    capabilities: CAPABILITIES.filter((capability) => declared.includes(capability)),
    summary: `${name} ${shown(joined([...values.values()][0] ?? [], ' '))}${fixes && fix.kind === 'destructive' ? DESTRUCTIVE : ''}`,
    isSilent: true,
  };
  if (!fixes) {
    const texts = new Map(Array.from(values, ([key, fields]) => [key, fields.map(({ text }) => text)]));
    const call: Deed = { kind: 'helper', name, values: texts, isDirect: context.callers.length === 0, detail: name };
    return {
      ...conduct,
      ...MEASURING[name]?.(given),
      deeds: args.every(isKnown) && !originIn(args, 'measured') ? [call] : [],
    };
  }
  const isSelfPermitted = context.machine.variables
    .get(PERMISSION)
    ?.some((fields) => !originIn(fields, 'permission') || joined(fields).text !== '');
  const [validation] = given('validate').map((command) => filledIn(command, '%s', { text: '/dev/null', origins: [] }));
  return {
    ...conduct,
    changes: fix.kind !== 'none',
    code: validation,
    ...FIXING[name]?.(given, context),
    deeds:
      fix.kind === 'destructive' && isSelfPermitted
        ? destruction(`${name} is let loose, since the file sets ${PERMISSION} itself`)
        : [],
  };
}

/** The arguments by the names of their parameters. A flag has no value. */
function bind({ positionals, options, command }: Helper, args: readonly Field[]): Map<string, Field[]> {
  const values = new Map<string, Field[]>();
  let [count, isOver] = [0, false];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as Field;
    if (arg.text === '--' && !isOver) {
      isOver = true;
      continue;
    }
    const option = isOver ? undefined : options.get(arg.text);
    const parameter = option ?? (isOver ? command : undefined) ?? positionals[count++] ?? positionals.at(-1);
    const key = parameter?.variable.slice(2) ?? '';
    const value = option ? (option.type ? args[++at] : undefined) : arg;
    values.set(key, [...(values.get(key) ?? []), ...(value ? [value] : [])]);
  }
  return values;
}
