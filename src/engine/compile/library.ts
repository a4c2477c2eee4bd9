import { ARGUMENT_TYPES } from '../../catalog/argument-types.ts';
import { catalog, helperFiles, readBashFiles } from '../../catalog/catalog.ts';
import type { Helper, Parameter } from '../../catalog/helper.ts';
import { quote } from '../../text/shell-quote.ts';

let cached: string | undefined;

/** The runner and the helpers, as bash that only defines things. */
export function library(): string {
  const implementations = helperFiles().map(({ text }) => text.replace(/^(?=assert_\w+\(\) \{$)/gm, 'check::'));
  return (cached ??= [
    ...[...readBashFiles('src/runner'), ...readBashFiles('asserts/lib')].map(({ text }) => text),
    ...readBashFiles('src/facts').flatMap(({ name, text }) => (name === 'requirements.sh' ? text : [])),
    ...implementations,
    ...Array.from(catalog().values(), entryPoint),
    typeTable('__type_patterns', 'pattern'),
    typeTable('__type_descriptions', 'description'),
  ].join('\n'));
}

/** The function that users call. It declares the helper's parameters; src/runner/helper-call.sh does the rest. */
function entryPoint({ name, usage, fix, positionals, options, command }: Helper): string {
  const parameters = [...positionals, ...options.values(), ...(command ? [command] : [])];
  const variables = parameters.map(({ variable, isList }) => (isList ? `${variable}=()` : variable));
  const optionTable = Array.from(options, ([option, parameter]) => `[=${option}]=${describe(parameter)}`);
  return `${name}() {
  local __helper=${name} __usage=${quote(usage)} __fix_kind=${fix.kind} __fix_text=${quote(fix.kind === 'none' ? fix.description : '')}
  local __positionals=(${positionals.map(describe).join(' ')}) __trailing=${command ? describe(command) : "''"} ${variables.join(' ')}
  local -A __options=(${optionTable.join(' ')})
  check::call "$@"
}`;
}

function describe({ variable, placeholder, type, isList, isRequired }: Parameter): string {
  return quote(
    type
      ? `${variable} ${placeholder} ${type} ${isList ? 'list' : 'one'} ${isRequired ? 'required' : 'optional'}`
      : variable,
  );
}

function typeTable(variable: string, field: 'pattern' | 'description'): string {
  return `declare -A ${variable}=(${Object.entries(ARGUMENT_TYPES)
    .map(([name, type]) => `[${name}]=${quote(type[field])}`)
    .join(' ')})`;
}
