# The runner's descriptors. They are high and fixed, to keep clear of those that users' code opens (3 to 9, 10 up, 200).
#   239 events to the controller      245 a step's output, read end       248 resume, for --sweep
#   240 stop    241 kill              246 a step's notes                  249 the notes of the process above
#   242 halt    243 a fix has run     247 a step's output, write end      237 the lifeline to the process above
#   244 a step's lifeline, read end   238 its write end
#   235 questions to the standby      236 its replies
# 240 to 243 are flags: pipes that every process can test without a race, raised by writing a byte.

check::open_flags() {
  exec 240<> <(:) 241<> <(:) 242<> <(:) 243<> <(:) 248<>/dev/null 249<>/dev/null
}

check::open_step_pipes() {
  exec 245< <(:)
  exec 246<> <(:)
  check::open_lifeline
}

# Nothing is written to the lifeline. A step holds its write end, so the end of the step wakes whoever reads it.
check::open_lifeline() {
  exec 244< <(:)
}

check::lifeline_is_cut() { read -r -t 0 -u 244; }

check::close_runner_pipes() {
  exec 235>&- 236>&- 237>&- 239>&- 240>&- 241>&- 242>&- 243>&- 244>&- 245>&- 248>&- 249>&-
}

check::stopping() { read -r -t 0 -u 240; }
check::stop() { check::stopping || printf x >&240; }

# Unlike the other flags, a kill is used up by the one step that it ends.
check::order_kill() { printf x >&241; }
check::take_kill() {
  local __byte
  read -r -t 0 -u 241 && read -r -n 1 -t 1 -u 241 __byte
}

check::halted() { read -r -t 0 -u 242; }
check::halt() { check::halted || printf x >&242; }

check::any_fix_ran() { read -r -t 0 -u 243; }
check::mark_fix_ran() { check::any_fix_ran || printf x >&243; }

# An event is NUL-terminated fields: the sentinel, how many follow, the kind, then keys and values.
check::emit() {
  printf '%s\0' "$__sentinel" "$#" "$@" >&239 2>/dev/null || check::stop
}

# Tells the process that supervises this step. A block may have closed the descriptor.
check::note() {
  printf '%s %s %s\0' "$__step" "$1" "${2-}" 2>/dev/null >&246 ||
    printf '%s %s %s\0' "$__step" "$1" "${2-}" >>"/proc/$__supervisor/fd/246"
}

check::note_above() {
  printf '%s %s %s\0' "$__step_above" "$1" "${2-}" >&249
}
