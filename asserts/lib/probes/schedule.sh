# A job in /etc/cron.d.

# check::need_forward_ranges SCHEDULE: cron takes `22-5` in silence, and never runs the job.
check::need_forward_ranges() {
  local __rest=${1,,} __range __end __ends __names __days=sunmontuewedthufrisat __months=...janfebmaraprmayjunjulaugsepoctnovdec
  while [[ $__rest =~ ([a-z0-9]+)-([a-z0-9]+)(.*) ]]; do
    __range=${BASH_REMATCH[1]}-${BASH_REMATCH[2]} __rest=${BASH_REMATCH[3]} __ends=()
    for __end in "${__range%-*}" "${__range#*-}"; do
      __names=$__days
      [[ $__months != *"$__end"* ]] || __names=$__months
      __names=${__names%%"$__end"*}
      if [[ $__end == [a-z]* ]]; then __ends+=($((${#__names} / 3))); else __ends+=($((10#$__end))); fi
    done
    # cronie, whose daemon is crond, reads this Sunday as 7.
    [[ $__range == *-sun ]] && type -P crond >/dev/null && continue
    ((__ends[0] <= __ends[1])) || check::cannot_tell "cron never reaches the range $__range, which runs backwards: write it as two" || return
  done
}

# check::probe_jobs FILE: sets __jobs to its lines but for comments, and __job_count.
check::probe_jobs() {
  local __kind __lines __bom __newline __has_nuls __line
  __jobs='' __job_count=0
  check::probe_lines "$1" || return
  for __line in "${__lines[@]}"; do
    [[ $__line == '#'* ]] || __jobs+=$__line
    [[ ! $__line =~ ^[[:blank:]]*[-0-9*@] ]] || ((++__job_count))
  done
  __jobs=${__jobs%$'\n'}
}
