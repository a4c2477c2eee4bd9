# A helper changes nothing. It names what would mend the state, and only check::change runs that.
# __run_mending has one call of check::change for each command. All that name one return 1, like check::differs.

# check::changes KIND NAME: what the commands that follow will change. docs/writing-helpers.md lists the kinds.
check::changes() {
  printf -v __run_subject '%q %q' "$1" "$2"
}

# check::fix PROGRAM ARGUMENT...
check::fix() { check::fix_by command "$@"; }

# check::fix_by FUNCTION PROGRAM ARGUMENT...: FUNCTION runs the program, with whatever care it needs.
check::fix_by() {
  local __word __shown=''
  [[ -z $__run_dry_run ]] || for __word in "${@:2}"; do
    [[ $__word != -- || " ${*:2}" == *' -- '*' -'* || " ${*:2}" == *' -- -'* ]] || continue
    [[ $__word =~ ^[A-Za-z0-9_./:=,+@%-]+$ ]] || __word=${__word@Q}
    __shown+=${__shown:+ }$__word
  done
  check::fix_as "$__shown" "$@"
}

# check::fix_as DESCRIPTION FUNCTION ARGUMENT...: for what is no program, such as an edit.
check::fix_as() {
  local __words
  printf -v __words ' %q' "$@"
  __run_mending+=("${__run_subject:-none none}$__words")
  return 1
}

# Tells a dry run.
check::foresee_changes() {
  local __each __real
  for __each in "${__run_mending[@]}"; do
    eval "set -- $__each"
    check::note command "${3:0:1000}"
    case $1 in
      content) check::resolve "$2" ;;
      entry) check::resolve_name "$2" ;;
      *) continue ;;
    esac && check::note changes "$__real"
  done
}

# A helper's --fix, once it has found that the state does not hold. It has a process to itself.
check::make_changes() {
  local __each __refusal=${__run_unfixable:-${__run_obstacle:-$__run_hint}}
  [[ -z $__refusal ]] || check::fail "$__refusal" || exit
  umask 022
  for __each in "${__run_mending[@]}"; do eval "check::change $__each" || exit 1; done
}

# check::change KIND NAME DESCRIPTION COMMAND...: the gateway. Every built-in change passes here, with what it is about to
# change, before anything of it has happened.
check::change() {
  [[ $1 != none ]] || check::fail 'its fix does not say what it changes' || return
  check::explaining "${@:4}"
}
