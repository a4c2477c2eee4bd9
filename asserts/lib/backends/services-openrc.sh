# The back end for OpenRC. services.sh says what each function does.

check::openrc_fix_enable() {
  check::need_service "$__boot_detail"
  check::fix rc-update add "$__unit" default
}

check::openrc_fix_disable() { check::fix rc-update --all del "$__unit"; }
check::openrc_fix_stop() { check::fix_by check::openrc_stop rc-service "$__unit" stop; }

check::openrc_fix_start() {
  check::need_service "$__activity_detail"
  # `start` does nothing to a service that has crashed.
  if [[ $__activity_detail == crashed ]]; then check::openrc_fix_stop; fi
  check::fix_by check::as_at_boot rc-service "$__unit" start
}

check::openrc_find() {
  check::need rc-service
}

check::openrc_probe_boot() {
  local __link
  __boot=disabled __boot_detail=disabled
  command rc-service --exists "$__unit" || {
    check::has_answered rc-service && __boot_detail='not installed'
    return
  }
  # A folder in a runlevel is another runlevel, stacked on it.
  for __link in /etc/runlevels/{sysinit,boot,default,default/*}/"$__unit"; do
    [[ ! -f $__link ]] || __boot=enabled __boot_detail=enabled
  done
}

check::openrc_probe_activity() {
  local __first_line
  check::read_value __first_line "/etc/init.d/$__unit" || return
  # Debian's OpenRC also runs its old scripts, and keeps no record of those that were started by hand.
  if [[ $__first_line == '#!'*sh ]]; then
    check::sysv_probe_activity
    return
  fi
  __activity=stopped __activity_detail=stopped
  command rc-service --exists "$__unit" || { check::has_answered rc-service && __activity_detail='not installed'; } || return
  set -- /run/openrc/{started,starting,stopping,inactive}/"$__unit"
  [[ -L $1 || -L $2 || -L $3 || -L $4 ]] || return 0
  check::as_at_boot rc-service "$__unit" status &>/dev/null
  case $? in
    0) __activity=running __activity_detail=started ;;
    3) ;;
    4 | 8) __activity=unsettled __activity_detail='starting or stopping' ;;
    16) __activity=unsettled __activity_detail=inactive ;;
    32 | 64) __activity=unsettled __activity_detail=crashed ;;
    *) check::cannot_tell "rc-service $__unit status failed with exit $?" || return ;;
  esac
  [[ $__activity != running ]] || check::openrc_probe_process
}

# `started` may only say that supervise-daemon lives; and where start-stop-daemon is dpkg's, OpenRC sees no crash at all.
check::openrc_probe_process() {
  local __options=/run/openrc/options/$__unit __pid_file __root __restarts
  check::read_value __pid_file "$__options/pidfile" && check::read_value __root "$__options/chroot" &&
    check::read_value __restarts "$__options/start_count" || return
  [[ ! -e $__options/child_pid ]] || __root='' __pid_file=$__options/child_pid
  __instance=''
  [[ -n $__pid_file ]] || return 0
  check::read_value __instance "$__root$__pid_file" || return
  [[ ${__restarts:-0} == 0 ]] || __just_restarted=1
  [[ -z $__instance || ! -d /proc/$__instance ]] || return 0
  ((EUID == 0)) || check::cannot_tell "only root can see whether $__unit has crashed" || return
  __activity=unsettled __activity_detail=crashed
}

# check::read_value VARIABLE FILE: its first line, which need not end; or nothing, if there is no such file.
check::read_value() {
  printf -v "$1" ''
  [[ ! -e $2 ]] || { read -r "${1?}" || :; } 2>/dev/null <"$2" || check::cannot_read "$2"
}

# Stopping what has crashed can fail, and then OpenRC goes on calling it started. The recheck tells whether it has stopped.
check::openrc_stop() {
  local __unit=$2 __activity __activity_detail __instance __just_restarted
  check::as_at_boot "$@" && return
  if check::openrc_probe_activity && [[ $__activity_detail == crashed ]]; then command rc-service "$__unit" zap; fi
}
