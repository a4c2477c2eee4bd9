## assert_cron NAME:cron-name SCHEDULE:cron-schedule USER:account COMMAND:line
## `/etc/cron.d/NAME` has just this job, and belongs to root, with mode 644. SCHEDULE is one argument: five fields, or
## a word such as `@daily`. Write COMMAND as for a shell: a `%` is escaped for you, unless it is already. That cron runs is a check of its
## own. BusyBox's crond does not read `/etc/cron.d`, so with it the answer is UNKNOWN.
## fix: writes the file.
## reads: FILESYSTEM SYSTEM
## changes: FILESYSTEM SYSTEM EXEC
## quick
assert_cron() {
  local __job=${__command//'\%'/%}
  local -a __account
  ! check::is_busybox crond || type -P cron >/dev/null || check::cannot_tell "BusyBox's crond does not read /etc/cron.d" || return
  check::fold_space __schedule "$__schedule"
  __job="$__schedule $__user ${__job//%/'\%'}"
  ((${#__command} < 990)) || check::misused 'COMMAND is too long for cron: put it in a script' || return
  [[ $__command != *\\\\* ]] || check::misused 'some crons halve a double backslash: put COMMAND in a script' || return
  [[ $__user != *[[:space:]]* ]] || check::misused 'cron cannot take a USER with a space' || return
  check::probe_user "$__user" || return
  if ((${#__account[@]} == 0)); then
    if check::fixing; then check::fail "there is no user $__user"; else check::differs "$__job" "no user $__user"; fi
    return
  fi
  check::keep_content "/etc/cron.d/$__name" "$__job"$'\n' 644 0:0 && return
  (($? == 1)) || return 2
  check::fixing && return 1
  case $__actual in
    'other content') check::differs "$__job" "$(command grep -v '^#' "/etc/cron.d/$__name")" ;;
    nothing) check::differs "$__job" "no file /etc/cron.d/$__name" ;;
    *) return 1 ;;
  esac
}
