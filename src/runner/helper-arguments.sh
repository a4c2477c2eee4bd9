# Sets a helper's parameters from its arguments, by the same rules as src/catalog/arguments.ts.
# A parameter is described as `VARIABLE PLACEHOLDER TYPE one|list required|optional`, a flag by its variable alone.
check::read_arguments() {
  local __arg_count=0 __arg_trailing=0 __arg_ended='' __arg_key __arg_parameter
  while (($# > 0)); do
    __arg_key="=$1" __arg_parameter=''
    [[ -n $__arg_ended || $1 != -* ]] || __arg_parameter=${__options[$__arg_key]-}
    if [[ $1 == -- && -z $__arg_ended ]]; then
      __arg_ended=1
    elif [[ -n $__arg_ended && -n $__trailing ]]; then
      __arg_trailing=1
      check::take_argument "$1" "$__trailing" || return
    elif [[ $__arg_parameter == *' '* ]]; then
      (($# > 1)) || check::misused "$1 needs a value" || return
      shift
      check::take_argument "$1" "$__arg_parameter" || return
    elif [[ -n $__arg_parameter ]]; then
      printf -v "$__arg_parameter" 1
    else
      check::take_positional "$1" || return
    fi
    shift
  done
  __arg_parameter=${__positionals[__arg_count]-}
  [[ $__arg_parameter == *required ]] || ((__arg_trailing)) || __arg_parameter=$__trailing
  [[ $__arg_parameter == *required ]] || return 0
  __arg_parameter=${__arg_parameter#* }
  check::misused "${__arg_parameter%% *} is missing"
}

check::take_positional() {
  if ((__arg_count < ${#__positionals[@]})); then
    check::take_argument "$1" "${__positionals[__arg_count++]}"
  elif ((__arg_count > 0)) && [[ ${__positionals[-1]} == *' list '* ]]; then
    check::take_argument "$1" "${__positionals[-1]}"
  elif [[ $1 == --?* ]]; then
    check::misused "no such option: $1"
  else
    check::misused "one argument too many: $1"
  fi
}

check::take_argument() {
  # shellcheck disable=SC2086 # split into the description's fields
  set -- "$1" $2
  case $4 in
    any) ;;
    text) [[ -n $1 ]] ;;
    *) [[ $1 =~ ${__type_patterns[$4]} ]] ;;
  esac || check::misused "$3 must be ${__type_descriptions[$4]}" || return
  if [[ $5 == list ]]; then eval "$2"'+=("$1")'; else printf -v "$2" %s "$1"; fi
}

check::misused() {
  check::cannot_tell "$1; usage: $__usage"
}
