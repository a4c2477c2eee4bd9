# What users' code runs in, and the functions that the compiler puts into it.

# check::as_user LINE CODE
check::as_user() {
  __run_user_line=$1 __run_user_code=$2
  check::close_runner_pipes
  eval "$__run_user_shopts$__run_context"
  check::run_user_code
}

check::block() {
  __run_user_line=${__run_block_lines[$1]} __run_user_code=${__run_blocks[$1]}
  check::run_user_code
}

check::run_user_code() {
  trap check::failed_here ERR
  set -eE
  # Assigning LINENO while eval's argument expands makes bash count from the checkbook's own line.
  eval "${__run_dot:0:LINENO=__run_user_line,0}$__run_user_code"
}

# Sets __run_caller to the checkbook's line that led here, if there is one.
check::find_caller() {
  for __run_caller in "${BASH_LINENO[@]}"; do
    ((__run_caller <= 0 || __run_caller >= __run_library_line)) || return 0
  done
  __run_caller=''
}

check::failed_here() {
  # A block's `set -x` is not meant for this.
  { local __failure=$? __run_caller - && set +x; } 2>/dev/null
  [[ $- == *e* ]] || return 0
  check::find_caller
  [[ -z $__run_caller ]] || check::note failed_at "$__run_caller"
  # As `set -e` would now, but without the noise that bash 5.2 makes when it does so inside an eval.
  exit "$__failure"
}

skip() { check::end_step_as skip "$@"; }
unknown() { check::end_step_as unknown "$@"; }

check::end_step_as() {
  local IFS=' '
  local __reason=${*:2}
  check::note "$1" "${__reason:0:1000}"
  # In a pipeline or a $(…), exit alone would let the block go on.
  ((BASHPID == __run_step_pid)) || kill -s TERM "$__run_step_pid"
  exit 1
}

check::watch_missing_commands() {
  # shellcheck disable=SC2317 # bash calls it
  command_not_found_handle() { check::not_found "$1"; }
}

check::not_found() {
  local __run_caller
  check::find_caller
  printf '%s: line %s: %s: command not found\n' "${BASH_SOURCE[0]}" "${__run_caller:-$__run_library_line}" "$1" >&2
  if [[ $1 == assert_* ]]; then check::note unknown "there is no helper ${1:0:200}"; else check::note missing "${1:0:200}"; fi
  [[ -z ${__run_in_substitution-} ]] || check::note doubt 'a command among its words was not found'
  return 127
}

# Stands before a command that is named by its path, for which bash does not call command_not_found_handle.
check::by_path() {
  [[ $1 != */* || -e $1 ]] || check::not_found "$1" || return
  "$@" || return
}

# check::negated STATUS grep|test|other STAGE_STATUS...: follows a `! pipeline`, which `set -e` alone lets fail.
check::negated() {
  local __stage
  for __stage in "${@:3}"; do
    if ((__stage == 126 || __stage == 127)); then check::note doubt "a command after ! could not run (exit $__stage)"; fi
  done
  if [[ $2 != other && $__stage == 2 ]]; then check::note doubt "$2 after ! failed (exit 2), so it measured nothing"; fi
  return "$1"
}

check::measuring() {
  [[ $__run_phase == assertion || $__run_phase == recheck || $__run_phase == condition ]]
}

# Between these two a short form's words and redirections are expanded; an exit there has measured nothing.
# The worker says so only if that happens.
check::preparing() {
  set -u
  if [[ -n ${__run_is_worker-} ]]; then __run_is_preparing=1; else check::note preparing 1; fi
}

check::prepared() {
  set +u
  if [[ -n $__run_is_worker ]]; then __run_is_preparing=''; else check::note_words && check::note preparing ''; fi
}

# The runner keeps the expanded words, so that the fix and the recheck get the very same ones.
check::note_words() {
  local IFS=' ' LC_ALL=C
  ((${#__run_words[@]} == 0)) || check::note words "${__run_words[*]@Q}"
}

check::take_words() { __run_words=("$@"); }

# check::require NAME VALUE
check::require() {
  [[ -n $2 ]] || check::end_step_as unknown "\$$1 is unset or empty (\${$1-} allows that)"
}

# check::require_declared NAME VALUE: for @each, where an empty list is no mistake.
check::require_declared() {
  [[ -n $2 ]] || declare -p "$1" &>/dev/null || check::end_step_as unknown "\$$1 is unset (\${$1-} allows that)"
}

# Stands for a $(…) among arguments, where bash would ignore its failure.
check::substitute() {
  local __run_substituted __run_in_substitution=1
  set +u
  eval "__run_substituted=$1" || check::end_step_as unknown "a \$(…) among its words failed with exit $?"
  printf %s "$__run_substituted"
}
