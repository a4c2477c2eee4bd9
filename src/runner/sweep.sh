# --sweep. A check can only be measured again where its setup's variables are, so each holder parks at the end of its
# file until all later files have run, and then measures again the checks that it ran itself.

check::remember_for_sweep() {
  [[ $__outcome == ok || $__outcome == fixed ]] && [[ $__role != needed-quietly ]] || return 0
  local __replay='' __variable __quoted=''
  for __variable in "${__loop_variable[@]}" CHECK_FILES; do
    [[ -z ${!__variable+x} ]] || printf -v __replay '%slocal -x %s=%q;' "$__replay" "$__variable" "${!__variable}"
  done
  ((${#__argv[@]} == 0)) || printf -v __quoted '%q ' "${__argv[@]}"
  printf -v __replay '%s__argv=(%s) __id=%q __title=%q __at=%q __assertion=%q __limit=%q __sensitive=%q' \
    "$__replay" "$__quoted" "$__id" "$__title" "$__at" "$__assertion" "$__limit" "$__sensitive"
  __replays+=("$__replay")
}

check::sweep() {
  local __replay
  check::any_fix_ran || return 0
  for __replay in "${__replays[@]}"; do check::sweep_one; done
}

check::sweep_one() {
  local __id __title __at __assertion __limit __sensitive __answer='' __outcome=unknown __reason __diff=''
  local -a __argv __changes=()
  eval "$__replay"
  if ! check::stopping; then check::measure assertion; fi
  [[ $__answer == holds || $__outcome == skipped ]] || check::emit undone id "$__id" name "${__title:0:1000}" answer "${__answer:-unknown}"
}

check::park_then_sweep() {
  local __byte
  # A holder below this one has parked and been resumed already.
  if [[ -z $__has_parked ]]; then
    check::note_above parked
    until read -r -n 1 -t 1 -u 248 __byte; do kill -0 "$__supervisor_of_entry" || break; done
  fi
  check::sweep
}

# A holder has parked. Only the process above all holders is free of their setups, and can run the later files.
check::run_rest_then_resume() {
  unset '__said[parked]'
  if [[ -n $__is_holder ]]; then
    __has_parked=1
    check::note_above parked
  else
    set -m
    (
      set +m
      trap : PIPE
      check::close_scopes
      __counter=$__entry_end __replays=()
      check::run_plan
    ) &
    set +m
    while kill -0 $! 2>/dev/null; do wait $!; done
    __counter=${#__plan[@]}
    printf x >&248
  fi
  check::supervise
}
