# check::judge WHAT: sets __run_answer to `holds` or `differs`. Where the last step measured nothing, that is empty, and
# __run_outcome and __run_reason are set.
check::judge() {
  __run_answer=holds __run_outcome='' __run_reason=''
  ((__run_exit == 0 && ${#__run_said[@]} + ${#__run_output} == 0)) || check::weigh_notes "$1"
}

check::weigh_notes() {
  local __missing=${__run_said[missing]+command not found: ${__run_said[missing]}}
  [[ -z $__run_sensitive || -z $__missing ]] || __missing='command not found: its name is withheld (@sensitive)'
  __run_answer='' __run_outcome=unknown
  if [[ -n $__run_cut_short ]]; then
    check::explain_cut "$1"
  elif check::take_own_outcome; then
    :
  elif [[ -n ${__run_said[doubt]+x} ]]; then
    __run_reason=${__missing:-${__run_said[doubt]}}
  elif [[ -n ${__run_said[preparing]-} ]]; then
    __run_reason='its words could not be expanded, or its input could not be opened'
  elif [[ -n ${__run_said[no_answer]+x} ]]; then
    __run_reason="$1 ended without an answer"
  elif [[ -n $__missing && ($__run_exit == 0 || $__run_phase == condition) ]]; then
    __run_reason=$__missing
  elif check::could_not_look "$1"; then
    :
  else
    __run_outcome='' __run_answer=differs
    if ((__run_exit == 0)); then __run_answer=holds; fi
  fi
}

# check::could_not_look WHAT: succeeds, and sets the reason, if the exit status is not to be believed.
check::could_not_look() {
  # After some of these bash goes on, as if the command had printed nothing.
  local __shortage=': (cannot make (pipe|child) for|pipe error|fork: [^r]|cannot create temp file|cannot duplicate)'
  __shortage+=$'|line [0-9]+: [^\n]*(Too many open files|Cannot allocate memory)'
  local __refusal='[Pp]ermission denied|not permitted|(must|need to) be (run as )?root|password is required|in the sudoers'
  if [[ -n $__run_output && $__run_output =~ $__shortage ]]; then
    __run_reason='the node is short of processes, open files, memory or room'
  elif ((__run_exit != 0)); then
    # bash ends with 129 or 254 where it cannot make a pipe or a process.
    [[ $__run_exit == @(129|137|143|152|254) && -z ${__run_said[own_exit]+x} ]] || return
    __run_reason="$1 was killed, or bash gave up (exit $__run_exit)"
  elif [[ -n ${__run_said[blind]+x} && ! $__run_output =~ "${__run_said[blind]%% *}":[^$'\n']*Broken\ pipe ]]; then
    # Where SIGPIPE is ignored, as under systemd, a stage that the next one has cut short fails, and says why.
    __run_reason=${__run_said[blind]}
  else
    [[ -n ${__run_said[stumbled]+x} && $__run_output =~ $__refusal ]] || return
    __run_reason=${__run_said[stumbled]}
  fi
}

check::explain_cut() {
  if [[ $__run_cut_short == interrupted ]]; then
    __run_reason=interrupted
  elif ((__run_step_limit % 6000 == 0)); then
    __run_reason="$1 timed out after $((__run_step_limit / 6000))m"
  elif ((__run_step_limit % 100 == 0)); then
    __run_reason="$1 timed out after $((__run_step_limit / 100))s"
  else
    __run_reason="$1 timed out after ${__run_step_limit}0ms"
  fi
}

# Succeeds, and sets the outcome, if the step called `unknown` or `skip`, or a helper could not tell.
check::take_own_outcome() {
  if [[ -n ${__run_said[unknown]+x} ]]; then
    __run_outcome=unknown __run_reason=${__run_said[unknown]:-no reason given}
  elif [[ -n ${__run_said[skip]+x} ]]; then
    __run_outcome=skipped __run_reason=${__run_said[skip]:-no reason given}
  else
    return 1
  fi
  # From a pipeline or a $(…), check::end_step_as needed a signal, which is no news.
  ((__run_exit != 143)) || __run_exit=1
  [[ -z $__run_sensitive ]] || __run_reason='the reason is withheld (@sensitive)'
}
