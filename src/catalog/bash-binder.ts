import { quote } from '../text/shell-quote.ts';
import { ARGUMENT_TYPES } from './argument-types.ts';
import { COMPLAINTS } from './arguments.ts';
import { parametersOf } from './clauses.ts';
import type { Helper, Parameter } from './helper.ts';

/**
 * The function that users call, and the one that sets its parameters for asserts/lib/call.sh. That is `bind` for one
 * helper, since most words are only known on the node. A test holds the two together.
 */
export function bashBinder(helper: Helper): string {
  const { name, usage, fix, positionals, options, command } = helper;
  const declared = parametersOf(helper).map(({ variable, isList }) => (isList ? `${variable}=()` : variable));
  const branches = [
    '--) __ended=1 ;;',
    ...(command ? [`1:*) ${taking(command)} ;;`] : []),
    ...Array.from(options, ([option, parameter]) => `${option}) ${optionCode(option, parameter)} ;;`),
  ];
  const places = positionals.map((one, index) => `${one.isList ? '*' : index}) ${taking(one)} ;;`);
  if (!positionals.at(-1)?.isList) places.push('*) check::refuse_argument "$1" || return ;;');
  const required = [
    ...positionals.flatMap((one, index) => (one.isRequired ? `((__count > ${index})) || ${refusal(one)}` : [])),
    ...(command ? [`((\${#${command.variable}[@]} > 0)) || ${refusal(command)}`] : []),
  ];
  return `${name}() {
  local __run_helper=${name} __run_doubt ${declared.join(' ')}
  check::call "$@"
}
check::bind_${name}() {
  local __count=0 __ended='' __pattern
  while (($# > 0)); do
    case \${__ended:-0}:$1 in
${branches.map((branch) => `      ${branch.startsWith('-') ? '0:' : ''}${branch}\n`).join('')}      *) case $((__count++)) in
${places.map((place) => `        ${place}\n`).join('')}      esac ;;
    esac
    shift
  done
${required.map((line) => `  ${line}\n`).join('')}}
__run_helpers+=(${name}) __run_usages[${name}]=${quote(usage)}${fix.kind === 'none' ? ` __run_without_fix[${name}]=${quote(fix.description)}` : ''}`;
}

export const BINDER_PRELUDE: string = `declare -gA __run_usages=() __run_without_fix=()
check::refuse_argument() {
  if [[ $1 == --?* ]]; then check::misused "${COMPLAINTS.noSuchOption}$1"; else check::misused "${COMPLAINTS.tooMany}$1"; fi
}`;

function optionCode(option: string, parameter: Parameter): string {
  if (!parameter.type) return `${parameter.variable}=1`;
  return `(($# > 1)) || ${misused(COMPLAINTS.noValue(option))}; shift; ${taking(parameter)}`;
}

function taking(parameter: Parameter): string {
  const { variable, isList, type = 'any' } = parameter;
  const assignment = isList ? `${variable}+=("$1")` : `${variable}=$1`;
  if (type === 'any') return assignment;
  if (type === 'path') {
    const target = isList ? `'${variable}[-1]'` : variable;
    return `${assignment}; [[ $1 == [!~]* ]] || { [[ -n $1 ]] || ${misused(COMPLAINTS.malformed(parameter))}; check::expand_home ${target} || return; }`;
  }
  // bash compiles a regex each time.
  const test =
    type === 'text' ? '[[ -n $1 ]]' : `__pattern=${quote(ARGUMENT_TYPES[type]?.pattern ?? '')}; [[ $1 =~ $__pattern ]]`;
  return `${assignment}; ${test} || ${misused(COMPLAINTS.malformed(parameter))}`;
}

function refusal(parameter: Parameter): string {
  return misused(COMPLAINTS.missing(parameter));
}

function misused(message: string): string {
  return `check::misused ${quote(message)} || return`;
}
