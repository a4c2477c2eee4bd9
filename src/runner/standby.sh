# Where much of a row is wrong, a step for each assertion and recheck would cost more than the fixes. One process, the
# standby, measures those with literal words, one at a time. Its probes keep no answers, and it never fixes. It can say
# "holds" or a plain "differs"; in every other case a step measures again, and decides.
# __standby is its id, empty before it starts, and `none` where there is to be none.

# Not where its second of patience would outlast --timeout, or where only some checks may destroy.
check::may_stand_by() { ((__timeout >= 100 && ${#__destructive_for[@]} == 0)); }

# check::ask_standby PHASE: leaves what a step would, or fails.
check::ask_standby() {
  local __reply=''
  [[ -n $__standby ]] || check::start_standby
  __phase=$1 __cut_short='' __said=() __step=$((__step + 1)) __output=''
  echo "$__step $1 $__next" >&235
  read -r -t 1 -u 236 __reply
  case $__reply in
    "$__standby:$__step holds") __exit=0 ;;
    "$__standby:$__step differs") __exit=1 __said=([failed_at]=$__at [differs_at]=$__at) ;;
    "$__standby:$__step unsure") return 1 ;;
    *)
      # It has hung, printed something or exited.
      ! kill -0 -- "-$__standby" || check::end_group "$__standby"
      check::dismiss_standby
      # Half a note would swallow the next step's first.
      exec 246<> <(:)
      return 1
      ;;
  esac
  check::read_notes
} 2>/dev/null

check::start_standby() {
  local __questions __replies
  exec {__questions}< <(:) 236< <(:)
  exec 235>"/dev/fd/$__questions" {__replies}>/dev/fd/236
  set -m
  (check::stand_by 2>&"$__replies") &
  set +m
  __standby=$!
  disown
  exec {__questions}<&- {__replies}>&-
}

check::stand_by() {
  local __user_path=$PATH __user_locale=${LC_ALL-} __fixing='' __step_pid=$BASHPID
  local -x PATH=$__library_path LC_ALL=C
  check::close_runner_pipes
  while read -r -u "$__questions" __step __phase __next; do check::quickly_answer; done
}

check::quickly_answer() {
  local __built_in_said='' __expected __actual __doubt __futility='' __fix_hint='' __reply=unsure
  # A fix may have moved a program.
  builtin hash -r
  eval "${__row[__next + 3]}"
  case $__built_in_said:${__actual+x}:${__futility:+futile}${__fix_hint:+hint} in
    0:*) __reply=holds ;;
    1:none:*) ;;
    1:*:x:) __reply=differs && check::note_difference ;;
    # A setup has replaced the helper, and what its function has done to this shell is unknown.
    :*) exit ;;
  esac
  echo "$BASHPID:$__step $__reply" >&2
}

# It leaves at the end of its questions.
check::dismiss_standby() {
  exec 235>&- 236<&-
  __standby=none
}
