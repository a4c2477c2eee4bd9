# A step is anything that may hang, flood or wreck its shell: it runs in a subshell with a process group of its own.
# Afterwards __exit, __output and __said (its notes, by kind) tell how it went, and __cut_short is empty, `timeout` or
# `interrupted`.
#
# Nothing that leads here may be called under `if`, `!`, `&&` or `||`: bash would ignore `set -e` in the step.

# check::step PHASE LIMIT COMMAND...
check::step() {
  check::start_step "$@"
  check::supervise
}

check::start_step() {
  __phase=$1 __step_limit=$2 __supervisor=$BASHPID __cut_short='' __said=() __step=$((__step + 1)) __show_output=0 __deadline=''
  [[ $1 != fix || -z $__verbose || -n $__sensitive ]] || __show_output=1
  check::begin_capture
  # Opening a pipe again gives it a new writer, so these two serve step after step.
  exec 238>/dev/fd/244 247>/dev/fd/245
  set -m
  (
    __step_pid=$BASHPID
    exec 2>&247 247>&-
    [[ -z $__verbose ]] || exec >&2
    "${@:3}"
  ) &
  set +m
  __child=$!
  exec 247>&- 238>&-
}

# Returns when the step is over, or when it is a holder that has parked.
check::supervise() {
  local LC_ALL=C __nothing
  while :; do
    read -r -t 0.05 -u 244 __nothing
    if (($? == 1)); then
      if ! kill -0 "$__child" || check::is_exiting "$__child"; then break; fi
      check::pause 0.02
    fi
    kill -0 "$__child" || break
    check::announce
    [[ $__capture != open ]] || check::read_waiting_output
    check::read_notes
    [[ -z ${__said[parked]+x} ]] || return 0
    check::judge_step
    [[ -z $__cut_short ]] || break
  done
  check::finish_step
} 2>/dev/null # bash reports each job that a signal ended

check::judge_step() {
  check::read_clock
  # Counted from the first look, since most steps are over before it.
  : "${__deadline:=$((__now + __step_limit))}"
  case $__phase in
    assertion | condition | sprint) ! check::stopping || __cut_short=interrupted ;;
    fix | recheck | teardown) ! check::take_kill || __cut_short=interrupted ;;
    # A setup that is about to finish may do so, since only then does its teardown run.
    setup) if check::stopping && ((__deadline > __now + 200)); then __deadline=$((__now + 200)); fi ;;
    holding) return ;;
  esac
  ((__now < __deadline)) || __cut_short=timeout
  [[ $__phase != setup || -z $__cut_short ]] || ! check::stopping || __cut_short=interrupted
}

check::finish_step() {
  if [[ -n $__cut_short ]]; then
    check::end_group "$__child"
    # A process that is stuck in the kernel survives KILL, and must not be waited for.
    if check::is_exiting "$__child"; then wait "$__child"; fi
    __exit=124
    [[ $__cut_short == timeout ]] || __exit=143
  else
    wait "$__child"
    __exit=$?
    # Only a fix or a teardown may leave a daemon behind.
    [[ $__phase == fix || $__phase == teardown ]] || ! kill -0 -- "-$__child" || check::end_group "$__child"
  fi
  # bash keeps a job that was waited for, and every later subshell would have to free them all.
  disown "$__child"
  check::end_capture
  check::read_notes
  check::lifeline_is_cut || check::open_lifeline
}

check::read_notes() {
  read -r -t 0 -u 246 || return 0
  local __note __kind __count=0
  # The count keeps a step that sends notes without end from outlasting its deadline.
  while ((__count++ < 2000)) && read -r -t 0 -u 246 && IFS='' read -r -d '' -t 30 -u 246 __note; do
    # A daemon of an earlier step may still hold the pipe.
    [[ $__note == "$__step "* ]] || continue
    __note=${__note:${#__step}+1}
    __kind=${__note%% *}
    check::take_note "$__kind" "${__note:${#__kind}+1}"
  done
}

check::take_note() {
  case $1 in
    held) check::report_held "$2" ;;
    ready) __phase=holding __said[ready]='' ;;
    closing)
      __phase=closing __step_limit=$__fix_timeout __said[closing]='' __deadline=''
      ;;
    would-change) check::will_change "$2" ;;
    backup) __backups+=("$2") ;;
    changes) __changes+=("$2") ;;
    diff) ((${#__diff} > 65536)) || __diff+=$2$'\n' ;;
    failed_at | differs_at | expected | found | preparing) __said[$1]=$2 ;;
    ?*) [[ -n ${__said[$1]+x} ]] || __said[$1]=$2 ;;
  esac
}
