import { ARGUMENT_TYPES } from '../../catalog/argument-types.ts';
import { catalog, helperFiles, readBashFiles } from '../../catalog/catalog.ts';
import type { Helper, Parameter } from '../../catalog/helper.ts';
import { quote } from '../../text/shell-quote.ts';
import { reachable } from './reachable.ts';

let runnerText: string | undefined;

/** The runner and the helpers, as bash that only defines things. Given the code that will use it, only what that can reach. */
export function library(user?: string): string {
  return `${runner()}\n${helperLibrary(user)}`;
}

export function runner(): string {
  return (runnerText ??= [
    ...readBashFiles('src/runner').map(({ text }) => text),
    ...readBashFiles('src/facts').flatMap(({ name, text }) => (name === 'requirements.sh' ? text : [])),
  ].join('\n'));
}

export function helperLibrary(user?: string): string {
  const named = user === undefined ? catalog() : new Set(user.match(/assert_\w+/g));
  const helpers = [...catalog().values()].filter(({ name }) => named.has(name));
  const entryPoints = helpers.map(entryPoint).join('\n');
  const files = [
    ...readBashFiles('asserts/lib'),
    ...helperFiles().map(({ name, text }) => ({ name, text: text.replace(/^(?=assert_\w+\(\) \{$)/gm, 'check::') })),
  ];
  const roots = `${runner()}\n${helpers.map(({ name }) => `check::${name}`).join(' ')}`;
  return [
    ...(user === undefined ? files.map(({ text }) => text) : reachable(files, roots)),
    entryPoints,
    typeTable('__type_patterns', 'pattern'),
    typeTable('__type_descriptions', 'description'),
  ].join('\n');
}

/** The function that users call. It declares the helper's parameters; src/runner/helper-call.sh does the rest. */
function entryPoint(helper: Helper): string {
  const { name, usage, fix, positionals, options, command } = helper;
  const optionTable = Array.from(options, ([option, parameter]) => `[=${option}]=${describe(parameter)}`);
  return `${name}() {${helper.isQuick && !command ? shortCut(helper) : ''}
  local __helper=${name} __usage=${quote(usage)} __fix_kind=${fix.kind} __fix_text=${quote(fix.kind === 'none' ? fix.description : '')}
  local __positionals=(${positionals.map(describe).join(' ')}) __trailing=${command ? describe(command) : "''"} ${variablesOf(helper, []).join(' ')}
  local -A __options=(${optionTable.join(' ')})
  check::call "$@"
}`;
}

/** A row's literal arguments were checked on loading, so if they are as many as are required, they are just those. */
function shortCut(helper: Helper): string {
  const required = helper.positionals.filter(({ isRequired }) => isRequired);
  return `
  if [[ \${FUNCNAME[1]}:$# == check::quickly_*:${required.length} ]]; then
    local - __helper=${helper.name} ${variablesOf(helper, required).join(' ')}
    check::${helper.name}
    __built_in_said=$?:${helper.fix.kind}
    return
  fi`;
}

/** Declarations of all parameters; those in `given` take the arguments, in order. */
function variablesOf({ positionals, options, command }: Helper, given: readonly Parameter[]): string[] {
  return [...positionals, ...options.values(), ...(command ? [command] : [])].map((parameter) => {
    const value = given.includes(parameter) ? `"$${given.indexOf(parameter) + 1}"` : '';
    return parameter.isList ? `${parameter.variable}=(${value})` : parameter.variable + (value && `=${value}`);
  });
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
