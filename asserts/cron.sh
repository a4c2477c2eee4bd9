## assert_cron NAME:cron-name SCHEDULE:cron-schedule USER:account COMMAND:line
## `/etc/cron.d/NAME` has just this job, and belongs to root, with mode 644. SCHEDULE is one argument: five fields, or
## a word such as `@daily`. Write COMMAND as for a shell: a `%` is escaped for you, unless it is already. That cron runs is a check of its
## own. BusyBox's crond does not read `/etc/cron.d`, so with it the answer is UNKNOWN.
## destructive fix: writes the file. Only replacing a file with several jobs counts as destructive.
## reads: FILESYSTEM SYSTEM
## changes: FILESYSTEM SYSTEM EXEC
## writes: job COMMAND
## claims: nothing
assert_cron() {
  local __job=${__arg_command//'\%'/%} __file=/etc/cron.d/$__arg_name __jobs __job_count
  local -a __account
  ! check::is_busybox crond || type -P cron >/dev/null || check::cannot_tell "BusyBox's crond does not read /etc/cron.d" || return
  check::fold_space __arg_schedule "$__arg_schedule"
  [[ $__arg_schedule != *-* ]] || check::need_forward_ranges "$__arg_schedule" || return
  __job="$__arg_schedule $__arg_user ${__job//%/'\%'}"
  ((${#__arg_command} < 990)) || check::misused 'COMMAND is too long for cron: put it in a script' || return
  [[ $__arg_command != *\\\\* ]] || check::misused 'some crons halve a double backslash: put COMMAND in a script' || return
  [[ $__arg_user != *[[:space:]]* ]] || check::misused 'cron cannot take a USER with a space' || return
  check::probe_user "$__arg_user" || return
  if ((${#__account[@]} == 0)); then
    check::differs "$__job" "no user $__arg_user"
    check::obstacle "there is no user $__arg_user"
    check::fix_content "$__file" "$__job"$'\n' 644 0:0
    return
  fi
  check::keep_content "$__file" "$__job"$'\n' 644 0:0 && return
  case $?:$__run_found in
    '1:other content')
      check::probe_jobs "$__file" || return
      ((__job_count < 2)) || check::destructive "replace the $__job_count jobs in $__file"
      check::differs "$__job" "$__jobs"
      ;;
    1:nothing) check::differs "$__job" "no file $__file" ;;
    1:*) return 1 ;;
    *) return 2 ;;
  esac
}
