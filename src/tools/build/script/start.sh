# Any sh can read the lines up to the test of the version.
if [ -z "${BASH_VERSION-}" ]; then
  if [ -f "$0" ] && head -n 2 "$0" | grep -q '^# Made by check build' && command -v bash >/dev/null; then exec bash "$0" "$@"; fi
  echo 'check: error: this script needs bash' >&2
  exit 2
fi
set +aeCfuvx +o pipefail +o posix
unset -v TMOUT POSIX_PEDANTIC

# For trouble that comes before the functions that write TAP. The message needs no quoting.
cannot_start() {
  trap - EXIT
  printf 'TAP version 13\n1..1\n# nothing ran\nnot ok 1 - the run can start # LOAD ERROR\n'
  printf '  ---\n  message: "%s"\n  errors: 1\n  ...\n' "$1"
  echo "check: error: $1" >&2
  exit 2
}
[ $((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1])) -ge 404 ] || cannot_start "this is bash $BASH_VERSION, and 4.4 or later is needed"
trap 'cannot_start "this script is cut short or damaged"' EXIT
trap 'trap - EXIT; exit 129' HUP
trap 'trap - EXIT; exit 130' INT
trap 'trap - EXIT; exit 143' TERM
# Not `trap ''`, which the checks would inherit.
trap : PIPE

# This script counts bytes, and reads faster so. The checks get the environment as it was.
declare -A __given=([LC_ALL]=${LC_ALL+=$LC_ALL} [TMPDIR]=${TMPDIR+=$TMPDIR})
LC_ALL=C
# bash stores a here-document in a file, and a host whose disk is full or read-only must be measured too.
[[ ! -w /dev/shm ]] || TMPDIR=/dev/shm

# The runner is a new bash, as under `check run`: -p keeps out BASH_ENV, SHELLOPTS and exported functions.
start_runner() {
  local __name __detached=()
  for __name in "${!__given[@]}"; do
    if [[ -n ${__given[$__name]} ]]; then export "$__name${__given[$__name]}"; else unset -v "$__name"; fi
  done
  # Without a terminal, a program that asks for a password fails at once.
  if { : </dev/tty; } && type -P setsid >/dev/null; then __detached=(setsid); fi
  command "${__detached[@]}" "$BASH" --noprofile --norc -p -s
} 2>/dev/null

# order_start BOOTSTRAP: right after the runner's coprocess has begun.
order_start() {
  # A signal may have something to say while standard error is shut off.
  exec {errors}>&2 || exec {errors}>/dev/null
  exec {events}<&"${__runner[0]}" {orders}>&"${__runner[1]}"
  eval "exec ${__runner[0]}<&- ${__runner[1]}>&-"
  runner=$__runner_PID
  # It waits for this first line, because bash closes the descriptors of a coprocess that has ended.
  printf '\n%s\n' "$1" 2>/dev/null 1>&"$orders"
}
