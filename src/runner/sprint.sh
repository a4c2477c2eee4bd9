# Most checks hold, and most are quick built-in helpers. One process, the sprinter, measures a row of these, and stops at
# the first that it cannot call `ok`. That one goes through the whole loop afresh, so the sprinter decides nothing else,
# and whatever it remembers is gone before any user code or fix runs.

# check::row (ID NAME LINE ASSERTION FIX WRITTEN_NAME)...
check::row() {
  local -a __row=("$@")
  local __next=0 __first __last_held
  while ((__next < ${#__row[@]})); do
    if [[ -z $__verdict${__amended[__row[__next]]-} ]] && ((__next + 6 < ${#__row[@]})) && ! check::stopping && ! check::halted; then
      check::read_stopwatch
      __first=$__next __last_held=$__microseconds
      check::step sprint "$__timeout" check::sprint
      if [[ $__cut_short == timeout ]] && ((${#__said[@]} == 0 && __next < ${#__row[@]})); then
        check::sprinter_hung
        continue
      fi
    fi
    ((__next < ${#__row[@]})) || break
    check::check "${__row[@]:__next:5}" "__written=${__row[__next + 5]}"
    ((__next += 6))
  done
}

check::sprint() {
  local __index
  check::close_runner_pipes
  eval "$__user_shopts"
  for ((__index = __first; __index < ${#__row[@]}; __index += 6)); do
    [[ -z ${__amended[__row[__index]]-} ]] || break
    __argv=() __built_in_held=''
    check::sprint_one
    # A setup may have replaced the helper with a function of its own, which needs `set -e`.
    [[ -n $__built_in_held ]] || break
    check::note held
  done
}

check::sprint_one() {
  eval "${__row[__index + 3]}"
}

check::sprinter_held() {
  # After a note of any other kind, something was amiss.
  [[ $__phase == sprint ]] && ((${#__said[@]} == 0)) || return 0
  check::report_from_row ok ''
  check::renew_deadline
}

check::sprinter_hung() {
  local __reason
  check::explain_cut 'the assertion'
  check::report_from_row unknown "$__reason" assertion.exit 124 assertion.timed-out 1
}

# check::report_from_row OUTCOME REASON DETAIL...
check::report_from_row() {
  local __id=${__row[__next]} __title=${__row[__next + 1]} __at=${__row[__next + 2]} __assertion=${__row[__next + 3]}
  local __written=${__row[__next + 5]} __outcome=$1 __reason=$2 __role=selected __limit=$__timeout __began=$__last_held
  local __diff=''
  local -a __details=("${@:3}") __backups=() __argv=()
  check::report
  __last_held=$__microseconds
  ((__next += 6))
}
