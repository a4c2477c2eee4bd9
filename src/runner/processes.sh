# check::read_stat PID [BYTES]: sets __stat to the fields of /proc/PID/stat after the name, which may itself hold anything.
# 90 bytes reach the flags, and take a fifth of the time.
check::read_stat() {
  local __whole='' IFS=' '
  read -r -N "${2:-4096}" __whole 2>/dev/null <"/proc/$1/stat"
  # shellcheck disable=SC2206 # numbers and one letter
  __stat=(${__whole##*) })
  ((${#__stat[@]} > 7))
}

# A process closes its pipes a moment before it can be waited for; the kernel's PF_EXITING flag tells that moment.
check::is_exiting() {
  local __stat
  ! check::read_stat "$1" 90 || ((__stat[6] & 4))
}

# Adds to __run_doomed the groups of all their descendants: timeout(1) and sudo make groups of their own.
# Succeeds if any process of these groups still lives.
check::find_groups() {
  local __path __pid __stat __found=-1
  local -a __parents=() __group_of=() __members=()
  for __path in /proc/[0-9]*; do
    __pid=${__path#/proc/}
    if check::read_stat "$__pid" 90 && [[ ${__stat[0]} != Z ]] && ((__stat[2] > 1)); then
      __parents[__pid]=${__stat[1]} __group_of[__pid]=${__stat[2]}
    fi
  done
  while ((${#__members[@]} > __found)); do
    __found=${#__members[@]}
    for __pid in "${!__parents[@]}"; do
      [[ -n ${__run_doomed[__group_of[__pid]]-}${__members[__parents[__pid]]-} ]] || continue
      __members[__pid]=1
      __run_doomed[__group_of[__pid]]=-${__group_of[__pid]}
    done
  done
  ((__found > 0))
}

# Ends a process group and all that descends from it: TERM, two seconds of grace, KILL.
check::end_group() {
  local __signal __until
  # To kill(1), the groups 0 and 1 mean its own, and everybody.
  ((${1:-0} > 1)) || return 0
  local -a __run_doomed=([$1]=-$1)
  for __signal in TERM KILL; do
    check::find_groups || return 0
    kill -s "$__signal" -- "${__run_doomed[@]}" 2>/dev/null
    kill -s CONT -- "${__run_doomed[@]}" 2>/dev/null
    check::read_clock
    __until=$((__run_now + 200))
    while check::find_groups && ((__run_now < __until)); do
      check::pause 0.02
      check::read_clock
    done
  done
}
