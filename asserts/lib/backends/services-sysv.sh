# The back end for init scripts. services.sh says what each function does.

check::sysv_fix_enable() {
  check::need_service "$__boot_detail"
  if type -P update-rc.d >/dev/null; then
    check::fix update-rc.d "$__unit" defaults
    check::fix update-rc.d "$__unit" enable
  else
    check::fix_by check::if_installed chkconfig --add "$__unit"
    check::fix chkconfig "$__unit" on
  fi
}

# Not by removing the links, which the package's next upgrade would make again.
check::sysv_fix_disable() {
  if type -P update-rc.d >/dev/null; then
    check::fix update-rc.d "$__unit" disable
  else
    check::fix_by check::if_installed chkconfig --level 2345 "$__unit" off
  fi
}

check::sysv_fix_start() {
  check::need_service "$__activity_detail"
  check::fix_by check::sysv_start "/etc/init.d/$__unit" start
}

check::sysv_fix_stop() { check::fix_by check::sysv_stop "/etc/init.d/$__unit" stop; }

check::sysv_find() {
  [[ ! -e /etc/init.d/$__unit ]] || return 0
  local __file
  for __file in {/etc,/usr/lib,/lib}/systemd/system/"${__unit/@*/@}"{,.service}; do
    [[ ! -e $__file ]] || check::cannot_tell "$__unit is a systemd unit, and systemd is not running" || return
  done
}

check::sysv_probe_boot() {
  local __link __entry __default=23
  __boot=disabled __boot_detail=disabled
  [[ -x /etc/init.d/$__unit ]] || { __boot_detail='not installed' && return; }
  [[ ! /etc/systemd/system/$__unit.service -ef /dev/null ]] ||
    check::cannot_tell "$__unit is masked for systemd, which is not running" || return
  [[ ! -r /etc/inittab ]] || while read -r __entry; do
    [[ ! $__entry =~ ^[^#:]+:([0-9]):initdefault: ]] || __default=${BASH_REMATCH[1]}
  done </etc/inittab
  for __link in /etc/rc[2345].d/S[0-9][0-9]"$__unit"; do
    [[ ! -e $__link ]] || __boot=summoned __boot_detail='enabled, but not in the default runlevel'
  done
  for __link in /etc/rc[S"$__default"].d/S[0-9][0-9]"$__unit"; do
    [[ ! -e $__link ]] || __boot=enabled __boot_detail=enabled
  done
}

# The exits are those of the Linux Standard Base, which scripts keep to only roughly.
check::sysv_probe_activity() {
  local __script=/etc/init.d/$__unit __answer __status
  __activity=stopped __activity_detail='not installed'
  [[ -e $__script ]] || return 0
  __answer=$(check::as_at_boot "$__script" status 2>&1)
  __status=$?
  [[ ${__answer,,} != *usage:* ]] || check::cannot_tell "$__script has no status action" || return
  case $__status/$EUID in
    0/*)
      [[ -z $__answer ]] && check::sysv_is_left_over "$__script" && return
      (($? == 1)) || return 2
      __activity=running __activity_detail=running
      ;;
    3/*) __activity_detail=stopped ;;
    [12]/0) __activity_detail=dead ;;
    *) check::cannot_tell "$__script status failed with exit $__status${__answer:+: $__answer}" ;;
  esac
}

# The script of a removed package stays, and exits 0 at once whatever it is asked: it does not even get to its usage.
# Returns 0, 1 or 2.
check::sysv_is_left_over() {
  local __usage
  command grep -qi usage: "$1"
  case $? in
    0) ;;
    1) return 1 ;;
    *) check::cannot_read "$1" || return ;;
  esac
  __usage=$(check::as_at_boot "$1" usage 2>&1) || {
    check::has_answered "$1" || return
    return 1
  }
  [[ -z $__usage ]]
}

check::sysv_start() { check::aloud check::as_at_boot "$@"; }

# It is to be disabled all the same. The recheck tells whether it has stopped.
check::sysv_stop() { check::aloud check::as_at_boot "$@" || :; }
