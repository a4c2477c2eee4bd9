# A step's output goes through a pipe, and only its end is kept, in __output. bash reads a little output itself, which
# saves starting a program for each step; a flood is handed over to tail(1).
# __capture is `open`, `flooded`, or `closed` once every writer has gone.

check::begin_capture() {
  __output='' __output_cut='' __capture=open __capture_reads=0
  # Opening the pipe again gives it a new writer, so one pipe serves step after step.
  exec 247>/dev/fd/245
}

# Waits up to 50 ms for output. Fails if the time ran out.
check::read_output() {
  local __chunk='' __status=0
  # Not -N, which reads ahead, and leaves what it had read to some other descriptor when it times out.
  IFS='' read -r -d '' -n 4096 -t 0.05 -u 245 __chunk || __status=$?
  [[ -z $__chunk ]] || check::keep_output "$__chunk"
  if ((__status == 1)); then
    __capture=closed
  elif ((__status == 0 && ++__capture_reads > (__show_output ? 256 : 4))); then
    check::hand_over_flood
  fi
  ((__status <= 1))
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
  local __tries=0 __chunk=''
  while [[ $__capture == open ]] && ((__tries++ < 300)) && check::read_output; do :; done
  if [[ $__capture == open ]]; then
    check::start_reader tail -c 1
  elif [[ $__capture == flooded ]]; then
    __tries=0
    while ! check::is_exiting "$__flood_reader" && ((__tries++ < 50)); do check::pause 0.02; done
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
