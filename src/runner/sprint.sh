# Most checks hold, and most are quick built-in helpers. One process, the sprinter, measures a row of these, and stops at
# the first that it cannot call `ok`. That one goes through the whole loop afresh, so the sprinter decides nothing else,
# and whatever it remembers is gone before any user code or fix runs.

# check::row (ID NAME LINE ASSERTION FIX WRITTEN_NAME)...: a FIX of `=` is the assertion with --fix, and an empty
# WRITTEN_NAME is NAME.
check::row() {
  local __row=("$@") __is_plain=''
  set --
  check::run_row
}

# check::plain_row TEXT: the same words, each followed by `|`, which bash splits five times faster than it parses them.
# No name has a variable in it.
check::plain_row() {
  local __row __is_plain=1
  check::split_row "$1"
  set --
  check::run_row
}

check::split_row() {
  local - IFS=$'|\n'
  set -f
  # shellcheck disable=SC2206 # that is the point
  __row=($1)
}

check::run_row() {
  local __size=${#__row[@]} __next=0 __reach=${#__row[@]} __walk_until=0 __first __last_held
  local __last_outcome=ok __has_run_far=1 __row_fix __standby=''
  check::may_stand_by || __standby=none
  # A setup's alias may stand for a helper, and only a step would expand it.
  [[ $__user_shopts != *expand_aliases* ]] || __standby=none __walk_until=$__size
  while ((__next < __size)); do
    if check::may_sprint; then check::start_sprint; fi
    ((__next < __size)) || break
    __row_fix=${__row[__next + 4]}
    [[ $__row_fix != = ]] || __row_fix=${__row[__next + 3]/ / --fix }
    check::check "${__row[@]:__next:4}" "$__row_fix" "__written=${__row[__next + 5]:-${__row[__next + 1]}}"
    ((__next += 6))
  done
  check::dismiss_standby
}

check::may_sprint() {
  [[ -z $__verdict${__amended[__row[__next]]-} && ($__has_run_far == 1 || $__last_outcome == ok) ]] &&
    ((__next >= __walk_until && __next + 6 < __size)) && ! check::stopping && ! check::halted
}

check::start_sprint() {
  check::read_stopwatch
  __first=$__next __last_held=$__microseconds
  check::step sprint $((__timeout < 300 ? __timeout : 300)) check::sprint
  # Looking far ahead is wasted where much is wrong.
  __has_run_far=$((__next > __first)) __reach=$(((__next - __first) * 2 + 60))
  # A helper or the look-ahead has hung. The loop finds out which, with the check's own limit.
  [[ -z $__cut_short ]] || __walk_until=$((__next + 600))
}

# It takes on the library's PATH and locale once, which check::call would do for each check.
check::sprint() {
  local __user_path=$PATH __user_locale=${LC_ALL-} __fixing='' __fix_hint='' __half __partner __partners_count=''
  local -x PATH=$__library_path LC_ALL=C
  check::close_runner_pipes
  __reach=$((__size - __first < __reach ? __size - __first : __reach))
  if ((__reach < 6 * 50)) || ! check::has_idle_core; then
    check::quickly_measure "$__first" "$__reach" check::note held
    return
  fi
  # A second process takes the second half, which counts only if all of the first holds.
  __half=$((__reach / 2 - __reach / 2 % 6))
  exec {__partner}< <(check::quickly_measure $((__first + __half)) $((__reach - __half)) check::tell_sprinter 237>&1 >/dev/null)
  local __partner_pid=$!
  if check::quickly_measure "$__first" "$__half" check::note held; then
    while read -r -u "$__partner" __partners_count; do check::note held "$__partners_count"; done
  else
    kill -s KILL "$__partner_pid"
  fi
  wait "$__partner_pid"
}

# Each sprinter asks the probes for itself, which a busy node pays for. Two of those that run may be this run's own.
check::has_idle_core() {
  local __load
  read -r -a __load 2>/dev/null </proc/loadavg || return
  local __running=${__load[3]%/*}
  [[ -d /sys/devices/system/cpu/cpu$((__running > 3 ? __running - 2 : 1)) ]]
}

# check::quickly_measure START LENGTH COMMAND...: now and then gives COMMAND the number of further checks that hold.
# It stops after a second, since probes remember for as long as it runs. Succeeds if all of them hold.
check::quickly_measure() {
  local __index __told_up_to=$1 __stretch_end=$(($1 + $2)) __time=${EPOCHREALTIME:-$SECONDS.000000} __built_in_said
  local __due=$((${__time/./} + 50000)) __stale=$((${__time/./} + 1000000))
  shift 2
  for ((__index = __told_up_to; __index < __stretch_end; __index += 6)); do
    __built_in_said='' __time=${EPOCHREALTIME:-$SECONDS.000000}
    if ((${__time/./} >= __due || __index - __told_up_to == 600)); then
      ((${__time/./} < __stale)) || break
      "$@" $(((__index - __told_up_to) / 6))
      __told_up_to=$__index __due=$((${__time/./} + 50000))
    fi
    case ${__amended[__row[__index]]:+amended}${__row[__index + 3]} in
      assert_*) eval "${__row[__index + 3]}" ;;
      check::*) check::sprint_with_expansions ;;
    esac
    # A setup may have replaced the helper with a function of its own, which needs `set -e`.
    [[ $__built_in_said == 0:* ]] || break
  done
  "$@" $(((__index - __told_up_to) / 6))
  ((__index == __stretch_end))
}

check::tell_sprinter() { echo "$1" >&237; }

check::sprint_with_expansions() {
  local -x PATH=$__user_path LC_ALL=$__user_locale
  local __restore_shopts __argv=()
  eval "$__user_shopts"
  eval "${__row[__index + 3]}"
  [[ -z $__user_shopts ]] || check::plain_shopts
}

# check::report_held COUNT: the row's next checks hold. They share the time.
check::report_held() {
  # After a note of any other kind, something was amiss.
  [[ $__phase == sprint ]] && ((${#__said[@]} == 0 && $1 > 0)) || return 0
  local __end=$((__next + $1 * 6)) __each_took
  local -a __details=()
  check::read_stopwatch
  __each_took=$(((__microseconds - __last_held) / $1)) __last_held=$__microseconds
  check::add_groups
  if [[ -n $__is_plain ]]; then check::emit_held "$1"; else check::emit_each_held "$1"; fi
  [[ -z $__tracks_needs$__sweep ]] || for (( ; __next < __end; __next += 6)); do check::remember_held; done
  __next=$__end __deadline=''
}

# One event for all: the ids in a row are consecutive, and the controller knows these names.
check::emit_held() {
  check::emit held id "${__row[__next]}" count "$1" duration "$__each_took" "${__details[@]}"
}

check::emit_each_held() {
  local __each
  for ((__each = __next; __each < __next + $1 * 6; __each += 6)); do
    check::emit result id "${__row[__each]}" name "${__row[__each + 1]:0:1000}" outcome ok reason '' \
      duration "$__each_took" "${__details[@]}"
  done
}

check::remember_held() {
  local __id=${__row[__next]} __title=${__row[__next + 1]} __at=${__row[__next + 2]} __assertion=${__row[__next + 3]}
  local __written=${__row[__next + 5]:-$__title} __outcome=ok __role=selected __limit=$__timeout __argv=()
  check::remember_outcome
}
