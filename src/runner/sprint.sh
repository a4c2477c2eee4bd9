# Most checks hold, and most are quick built-in helpers. One process, the sprinter, measures a row of these, and stops at
# the first that it cannot call `ok`. That one goes through the whole loop afresh, so the sprinter decides nothing else,
# and whatever it remembers is gone before any user code or fix runs.

# check::row (ID NAME LINE ASSERTION FIX WRITTEN_NAME)...
check::row() {
  local -a __row=("$@")
  local __size=$# __next=0 __reach=$# __first __last_held __held=0 __last_outcome=ok __has_run_far=1
  set --
  while ((__next < __size)); do
    if check::may_sprint; then
      check::read_stopwatch
      __first=$__next __last_held=$__microseconds
      check::step sprint "$__timeout" check::sprint
      # Looking far ahead is wasted where much is wrong.
      __has_run_far=$((__next > __first)) __reach=$(((__next - __first) * 2 + 60))
      if [[ $__cut_short == timeout ]] && ((${#__said[@]} == 0 && __next < __size)); then
        check::sprinter_hung
        continue
      fi
    fi
    ((__next < __size)) || break
    check::check "${__row[@]:__next:5}" "__written=${__row[__next + 5]}"
    ((__next += 6))
  done
}

check::may_sprint() {
  [[ -z $__verdict${__amended[__row[__next]]-} && ($__has_run_far == 1 || $__last_outcome == ok) ]] &&
    ((__next + 6 < __size)) && ! check::stopping && ! check::halted
}

# It takes on the library's PATH and locale once, which check::call would do for each check.
check::sprint() {
  local __index __user_path=$PATH __user_locale=${LC_ALL-} __fixing='' __fix_hint='' __stale_at
  local -x PATH=$__library_path LC_ALL=C
  check::close_runner_pipes
  __row=("${__row[@]:__first:__reach}")
  check::read_stopwatch
  # Probes remember for as long as it lives.
  __stale_at=$((__microseconds + 1000000))
  for ((__index = 0; __index < ${#__row[@]} && __microseconds < __stale_at; __index += 6)); do
    __built_in_held=''
    case ${__amended[__row[__index]]:+amended}${__row[__index + 3]} in
      amended*) ;;
      check::*) check::sprint_with_expansions ;;
      *) eval "${__row[__index + 3]}" ;;
    esac
    # A setup may have replaced the helper with a function of its own, which needs `set -e`.
    [[ -n $__built_in_held ]] || break
    printf '\0' >&246
    check::read_stopwatch
  done
}

check::sprint_with_expansions() {
  local -x PATH=$__user_path LC_ALL=$__user_locale
  local __restore_shopts __argv=()
  eval "$__user_shopts"
  eval "${__row[__index + 3]}"
  [[ -z $__user_shopts ]] || check::plain_shopts
}

# Reports the checks of which the sprinter has said, with an empty note each, that they hold. They share the time.
check::report_held() {
  local __count=$__held __each_took
  local -a __details=()
  check::read_stopwatch
  __each_took=$(((__microseconds - __last_held) / __count)) __last_held=$__microseconds __held=0
  check::renew_deadline
  check::add_groups
  for (( ; __count > 0; __count--, __next += 6)); do
    [[ -z $__tracks_needs$__sweep ]] || check::on_row_check ok check::remember_outcome
    check::emit result id "${__row[__next]}" name "${__row[__next + 1]:0:1000}" outcome ok reason '' \
      duration "$__each_took" "${__details[@]}"
  done
}

check::sprinter_hung() {
  local __reason __began=$__last_held __diff=''
  local -a __details=(assertion.exit 124 assertion.timed-out 1) __backups=()
  check::explain_cut 'the assertion'
  check::on_row_check unknown check::report
  # The look-ahead may be what hung, and would do so again.
  __next=$((__next + 6)) __reach=6
}

# check::on_row_check OUTCOME FUNCTION: calls FUNCTION with the row's next check set as check::check would set it.
check::on_row_check() {
  local __id=${__row[__next]} __title=${__row[__next + 1]} __at=${__row[__next + 2]} __assertion=${__row[__next + 3]}
  local __written=${__row[__next + 5]} __outcome=$1 __role=selected __limit=$__timeout __argv=()
  "$2"
}
