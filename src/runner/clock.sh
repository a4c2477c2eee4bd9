# Sets __run_now, in hundredths of a second. A fix may set the wall clock; it cannot set the uptime.
check::read_clock() {
  IFS='' read -r -d ' ' __run_now </proc/uptime
  __run_now=$((10#${__run_now/./}))
}

# Sets __run_time, in microseconds, for durations only. bash 4.4 has no finer clock than the uptime.
if ((BASH_VERSINFO[0] >= 5)); then
  check::read_stopwatch() { __run_time=${EPOCHREALTIME/[!0-9]/}; }
else
  check::read_stopwatch() { check::read_clock && __run_time=${__run_now}0000; }
fi

# Not `read -t`: before bash 5.2, a short timer can fire before the read begins, and then it never returns.
check::pause() {
  local PATH=$__library_path
  command sleep "$1"
}
