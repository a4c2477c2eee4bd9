# Sets __now, in hundredths of a second. A fix may set the wall clock; it cannot set the uptime.
check::read_clock() {
  local __uptime
  IFS='' read -r -d ' ' __uptime </proc/uptime
  __now=$((10#${__uptime/./}))
}

# Sets __microseconds, for durations only. bash 4.4 has no finer clock than the uptime.
check::read_stopwatch() {
  if [[ -n ${EPOCHREALTIME-} ]]; then
    __microseconds=${EPOCHREALTIME//[!0-9]/}
  else
    check::read_clock
    __microseconds=$((__now * 10000))
  fi
}

# Not `read -t`: before bash 5.2, a short timer can fire before the read begins, and then it never returns.
check::pause() {
  local PATH=$__library_path
  command sleep "$1"
}

# Sets __text to a number of hundredths of a second, as people write it.
check::spell_duration() {
  if (($1 % 6000 == 0)); then
    __text=$(($1 / 6000))m
  elif (($1 % 100 == 0)); then
    __text=$(($1 / 100))s
  else
    __text=${1}0ms
  fi
}
