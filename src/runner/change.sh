# The commands that a helper has named are in __run_mending, each as the arguments of check::change.

# Tells a dry run.
check::foresee_changes() {
  local __each __real
  for __each in "${__run_mending[@]}"; do
    eval "set -- $__each"
    check::note command "${3:0:1000}"
    case $1 in
      content) check::resolve "$2" ;;
      attributes) [[ -f $2 ]] && check::resolve "$2" ;;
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
  case $1 in
    content | entry) check::keep_owed "$2" ;;
    attributes) [[ ! -f $2 ]] || check::keep_owed "$2" always ;;
    package) check::keep_owed ;;
  esac 2>/dev/null
  check::explaining "${@:4}"
}
