# What every built-in helper is called through. For each one the compiler writes a function of its name, which declares
# its parameters and describes them in __usage, __positionals, __options and __trailing, and then comes here.
# The sprinter and the standby call from functions named check::quickly_*. They are on the library's terms already, and
# take the answer from __built_in_said, as STATUS:FIX_KIND. A setup's function of the same name does not set it.

check::call() {
  local -
  set +aeCfux +o pipefail
  if [[ ${FUNCNAME[2]} == check::quickly_* && ${1-} != --fix ]]; then
    check::read_arguments "$@" && "check::$__helper"
    __built_in_said=$?:$__fix_kind
    return
  fi
  # The helper runs on the library's terms; a command of the user's that it runs gets the user's back.
  local __user_path=$PATH __user_locale=${LC_ALL-} IFS=$' \t\n'
  local -x PATH=$__library_path LC_ALL=C
  local __restore_shopts='' __call_status=0 __call_fixes='' __fixing='' __expected __actual __doubt __fix_hint='' __futility=''
  [[ $BASHOPTS == "$__plain_shopts" ]] || check::plain_shopts
  if [[ ${1-} == --fix ]]; then
    __call_fixes=1
    shift
  fi
  check::read_arguments "$@" && check::measure_or_fix || __call_status=$?
  [[ -z $__restore_shopts ]] || eval "$__restore_shopts"
  if ((__call_status == 2)); then check::pass_on_doubt; fi
  [[ ${FUNCNAME[2]} != check::sprint_with_expansions ]] || __built_in_said=$__call_status:$__fix_kind
  return "$__call_status"
}

check::measure_or_fix() {
  local __call_answer=0
  if [[ -n $__call_fixes && $__phase != fix ]]; then check::cannot_tell '--fix is refused outside a fix' || return; fi
  "check::$__helper" || __call_answer=$?
  # Only check::differs says "does not hold": a command that failed by accident has measured nothing.
  if ((__call_answer != 0)) && [[ $__call_answer != 1 || -z ${__actual+x} ]]; then return 2; fi
  ((__call_answer != 0)) || return 0
  [[ $__fix_kind != none || -n $__futility ]] || __futility=$__fix_text
  if [[ -n $__call_fixes ]]; then check::run_fix; else check::pass_on_difference; fi
}

check::run_fix() {
  [[ -z $__futility ]] || check::fail "$__futility" || return
  __fixing=1
  # A short form's fix has its process to itself already.
  if [[ ${FUNCNAME[5]-} == check::as_user ]]; then check::make_it_so; else (check::make_it_so); fi
}

check::make_it_so() {
  umask 022
  "check::$__helper" && exit
  [[ -z ${__doubt+x} ]] || check::fail "$__doubt"
  exit 1
}

check::pass_on_difference() {
  local __caller
  check::find_caller
  check::note differs_at "$__caller"
  check::note_difference
  # A helper that a setup defines around this one has a fix of its own.
  if [[ ${FUNCNAME[4]} == check::run_user_code ]]; then
    [[ -z $__futility ]] || check::note no_fix "$__futility"
    [[ -z $__fix_hint ]] || check::note hint "$__fix_hint"
  fi
  return 1
}

check::note_difference() {
  check::note expected "${__expected:0:2000}"
  check::note found "${__actual:0:2000}"
}

check::pass_on_doubt() {
  local __why="$__helper: ${__doubt:-a probe failed}"
  # After a fix the recheck decides.
  if check::measuring; then check::note unknown "${__why:0:1000}"; else printf '%s\n' "$__why" >&2; fi
}

# Puts bash's options back to what the library was written for, and sets __restore_shopts to the code that undoes that.
check::plain_shopts() {
  local __shopt IFS=:
  __restore_shopts=''
  for __shopt in $BASHOPTS; do
    [[ :$__plain_shopts: == *":$__shopt:"* ]] || { shopt -u "$__shopt" && __restore_shopts+="shopt -s $__shopt;"; }
  done
  for __shopt in $__plain_shopts; do
    [[ :$BASHOPTS: == *":$__shopt:"* ]] || { shopt -s "$__shopt" && __restore_shopts+="shopt -u $__shopt;"; }
  done
}
