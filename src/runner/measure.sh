# Runs the check's assertion in the given phase, and judges it.
check::measure() {
  if [[ ${__standby-none} != none && $__assertion == assert_* ]] && check::ask_standby "$1"; then
    check::judge "the $1"
    return
  fi
  __a_fix_ran=''
  ! check::any_fix_ran || __a_fix_ran=1
  check::step "$1" "$__limit" check::as_user "$__at" "$__assertion"
  [[ -z ${__said[arguments]+x} ]] || eval "__argv=(${__said[arguments]})"
  check::judge "the $1"
}

# Sets __answer to `holds` or `differs`. Where the step measured nothing, it is empty, and __outcome and __reason are set.
check::judge() {
  __answer='' __outcome=unknown __reason=''
  [[ -z $__sensitive || -z ${__said[missing]+x} ]] || __said[missing]='its name is withheld (@sensitive)'
  if [[ -n $__cut_short ]]; then
    check::explain_cut "$1"
  elif check::take_own_verdict; then
    :
  elif [[ -n ${__said[doubt]+x} ]]; then
    __reason=${__said[doubt]}
    [[ -z ${__said[missing]+x} ]] || __reason="command not found: ${__said[missing]}"
  elif [[ -n ${__said[preparing]-} ]]; then
    __reason='its words could not be expanded, or its input could not be opened'
  elif [[ -n ${__said[missing]+x} ]] && [[ $__exit == 0 || $__phase == condition ]]; then
    __reason="command not found: ${__said[missing]}"
  else
    __outcome='' __answer=holds
    ((__exit == 0)) || __answer=differs
  fi
}

check::explain_cut() {
  local __text
  check::spell_duration "$__step_limit"
  __reason=interrupted
  [[ $__cut_short != timeout ]] || __reason="$1 timed out after $__text"
}

# Succeeds, and sets the outcome, if the step called `unknown` or `skip`, or a helper could not tell.
check::take_own_verdict() {
  if [[ -n ${__said[unknown]+x} ]]; then
    __outcome=unknown __reason=${__said[unknown]:-no reason given}
  elif [[ -n ${__said[skip]+x} ]]; then
    __outcome=skipped __reason=${__said[skip]:-no reason given}
  else
    return 1
  fi
  # From a pipeline or a $(…), check::end_step_as needed a signal, which is no news.
  ((__exit != 143)) || __exit=1
  [[ -z $__sensitive ]] || __reason='the reason is withheld (@sensitive)'
}

# Adds what the last step showed to the report, under the given name.
check::add_details() {
  __details+=("$1.exit" "$__exit")
  [[ $__cut_short != timeout ]] || __details+=("$1.timed-out" 1)
  [[ -z $__sensitive ]] || return 0
  local __failed_at=${__said[failed_at]-}
  [[ -z $__failed_at ]] || __details+=("$1.line" "$__failed_at")
  [[ -z $__output ]] || __details+=("$1.output" "$__output" "$1.output-cut" "$__output_cut")
  # In a block, the helper that did not hold need not be what made the block fail.
  if [[ -n ${__said[found]+x} && (-z $__failed_at || $__failed_at == "${__said[differs_at]-}") ]]; then
    __details+=("$1.expected" "${__said[expected]-}" "$1.found" "${__said[found]}")
  fi
}
