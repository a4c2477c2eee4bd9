# A step's output goes through a pipe, and only its end is kept, in __output. bash reads a little output itself, which
# saves starting a program for each step; a flood is handed over to tail(1).
# __capture is `open`, `flooded`, or `closed` once every writer has gone.

check::begin_capture() {
  __output='' __output_cut='' __capture=open __capture_reads=0
}

# Takes what a running step has written so far. Not with a timer: before bash 5.2, one that runs out can lose a byte,
# and a secret that lacks a byte is no longer masked.
check::read_waiting_output() {
  local __chunk='' __byte __count=0
  while ((__count < 4096)) && read -r -t 0 -u 245; do
    IFS='' read -r -d '' -n 1 -u 245 __byte || { __capture=closed && break; }
    __chunk+=$__byte __count=$((__count + 1))
  done
  [[ -z $__chunk ]] || check::keep_output "$__chunk"
  ((__count < 4096 || ++__capture_reads <= (__show_output ? 16 : 0))) || check::hand_over_flood
}

# Takes the rest, after the step's exit. The time runs out only where a daemon holds the pipe.
check::read_last_output() {
  local __chunk __status=0
  __capture_reads=0
  while [[ $__capture == open ]] && ((__status == 0)); do
    # Not -N, which reads ahead, and leaves what it had read to some other descriptor when it times out.
    IFS='' read -r -d '' -n 4096 -t 1 -u 245 __chunk || __status=$?
    [[ -z $__chunk ]] || check::keep_output "$__chunk"
    ((__status != 1)) || __capture=closed
    ((__status != 0 || ++__capture_reads <= 16)) || check::hand_over_flood
  done
}

check::keep_output() {
  ((!__show_output)) || check::emit output text "$1"
  __output+=$1
  ((${#__output} <= 4096)) || __output=${__output: -4096} __output_cut=1
}

check::hand_over_flood() {
  ((!__show_output)) || check::emit output text $'\n[too much output to show: only its end is kept]\n'
  __show_output=0 __capture=flooded
  check::start_reader tail -c 4096
  __flood_reader=$!
}

# Gives the pipe to a program, in a group of its own so that it lasts as long as its writers. 245 is then its output.
check::start_reader() {
  local PATH=$__library_path __input
  exec {__input}<&245 245< <(:) 247>/dev/fd/245
  set -m
  (
    check::close_runner_pipes
    cd / && exec "$@" <&"$__input" >&247 2>/dev/null 246>&- 247>&-
  ) &
  set +m
  disown
  exec {__input}<&- 247>&-
}

# After the step's exit. A daemon may hold the pipe open for ever, and would die if the pipe lost its reader.
check::end_capture() {
  local __tries=50 __chunk=''
  check::read_last_output
  if [[ $__capture == open ]]; then
    check::start_reader tail -c 1
  elif [[ $__capture == flooded ]]; then
    # Where no process of the step is left, the reader is only slow.
    ! check::lifeline_is_cut || __tries=250
    while ! check::is_exiting "$__flood_reader" && ((__tries-- > 0)); do check::pause 0.02; done
    if check::is_exiting "$__flood_reader"; then
      IFS='' read -r -N 8192 -u 245 __chunk
      ((${#__chunk} < 4096)) || __output_cut=1
      check::keep_output "$__chunk"
      return
    fi
  else
    return
  fi
  exec 245< <(:)
}
