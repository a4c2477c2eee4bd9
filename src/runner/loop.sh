# The loop: assert, fix, assert again.

# check::check ID NAME LINE ASSERTION FIX [SETTING=VALUE...]
# ASSERTION and FIX are bash; FIX is empty where there is none.
check::check() {
  local __id=$1 __title=$2 __at=$3 __assertion=$4 __fix=$5
  local __written=$2 __role=selected __if_named='' __limit=$__timeout __fix_limit=$__fix_timeout __wait=0
  local __sensitive='' __waived='' __has_own_fix=''
  (($# == 5)) || local "${@:6}"
  # Settings that a built script knows only when it runs. Such a check is never sprinted.
  [[ -z ${__amended[__id]-} ]] || eval "local ${__amended[__id]}"
  local __outcome='' __reason='' __diff='' __began
  local -a __argv=() __details=() __backups=() __changes=()

  [[ $__role == selected ]] || check::settle_role || return 0
  check::read_stopwatch
  __began=$__microseconds
  check::outcome_without_running
  [[ -n $__outcome ]] || check::converge
  check::report
}

# --only may match a name only once its variables are expanded. Fails if the check is not wanted at all.
check::settle_role() {
  [[ -z $__if_named ]] || ! check::any_matches __only "$__title" "${__open_groups[@]}" || __role=selected
  [[ $__role != unselected ]]
}

# check::any_matches PATTERNS TEXT...: PATTERNS is the name of an array.
check::any_matches() {
  local -n __patterns=$1
  local __pattern __text
  for __pattern in "${__patterns[@]}"; do
    # shellcheck disable=SC2053 # it is a pattern
    for __text in "${@:2}"; do [[ $__text != $__pattern ]] || return 0; done
  done
  return 1
}

check::outcome_without_running() {
  if [[ -n $__verdict ]]; then
    __outcome=$__verdict __reason=$__verdict_reason __details=("${__verdict_details[@]}")
  elif check::stopping; then
    __outcome=unknown __reason=interrupted
  elif check::halted; then
    __outcome=skipped __reason='an earlier check failed (--fail-fast)'
  fi
}

check::converge() {
  local __answer __is_unannounced=1
  ((${#__destructive_for[@]} == 0)) || ! check::any_matches __destructive_for "$__title" "$__written" || local -x CHECK_ALLOW_DESTRUCTIVE=1

  check::measure assertion
  local __futile=${__said[no_fix]-} __hint=${__said[hint]-}
  [[ -z $__has_own_fix ]] || __futile='' __hint=''
  if [[ -z $__fix || -n $__futile || -n $__waived ]]; then check::measure_again assertion; fi
  if [[ $__answer == holds ]]; then
    __outcome=ok
    return
  fi
  check::add_details assertion
  [[ $__answer == differs ]] || return 0

  if [[ -n $__waived ]]; then
    __outcome=waived
  elif [[ -z $__fix ]]; then
    __outcome=no-fix
  elif [[ -n $__dry_run || $__role != selected ]]; then
    check::foresee_fix
  elif check::stopping; then
    __outcome=unknown __reason='interrupted before its fix'
  else
    check::fix_and_recheck
  fi
}

# Tells the controller which check is running, once it has taken a moment.
check::announce() {
  [[ -n ${__is_unannounced-} && $__role != needed-quietly ]] || return 0
  __is_unannounced=''
  check::emit start id "$__id" name "${__title:0:1000}"
}

check::foresee_fix() {
  local __changed
  __outcome=would-fix
  [[ -z $__futile ]] || __outcome=no-fix __hint=$__futile
  [[ $__role == selected ]] || __hint='it is not selected, and was measured because a selected check needs it'
  [[ -z $__hint || -n $__sensitive ]] || __details+=(hint "$__hint")
  [[ $__outcome != would-fix || $__role != selected ]] || for __changed in "${__changes[@]}"; do check::will_change "$__changed"; done
}

# A dry run remembers which files it would have changed, for the helpers that follow a file's changes.
check::will_change() {
  __would_change+=("$1")
  check::note_above would-change "$1"
}

check::fix_and_recheck() {
  # A block that calls a helper's --fix measures again, and would give the same diff twice.
  [[ -z $__has_own_fix ]] || __diff=''
  check::step fix "$__fix_limit" check::as_user "$__at" "$__fix"
  [[ -n $__futile || -n ${__said[only_recorded]+x} ]] || check::mark_fix_ran
  check::add_details fix
  if [[ $__cut_short == interrupted ]]; then
    __outcome=unknown __reason='its fix was interrupted'
    return
  fi
  check::take_own_verdict && return

  local __fix_diff=$__diff
  check::measure recheck
  [[ -n $__futile ]] || check::measure_again recheck
  __diff=$__fix_diff
  case $__answer in
    holds) if [[ -n $__futile ]]; then __outcome=ok; else __outcome=fixed; fi ;;
    differs) __outcome=fix-failed ;;
  esac
  [[ $__answer == holds ]] || check::add_details recheck
}

# @wait
check::measure_again() {
  ((__wait > 0)) || return 0
  check::read_clock
  local __give_up=$((__now + __wait))
  while [[ $__answer != holds && $__outcome != skipped ]] && ((__now < __give_up)) && ! check::stopping; do
    check::announce
    check::pause 0.25
    __diff=''
    check::measure "$1"
    check::read_clock
  done
}
