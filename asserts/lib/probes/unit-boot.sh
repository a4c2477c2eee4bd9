# Whether the boot starts a systemd unit. check::systemd_find has filled __properties.

# Sets __boot_detail to systemd's own word. It comes from the files, which the manager may not have read yet.
check::systemd_probe_mask() {
  __boot=disabled
  __boot_detail=$(command systemctl is-enabled -- "$__unit" 2>/dev/null) || check::has_answered systemctl || return
  if [[ -z $__boot_detail || $__boot_detail == not-found ]]; then
    [[ ${__properties[LoadState]} == not-found || ${__properties[NeedDaemonReload]} == yes ]] ||
      [[ $__unit == *.device || $__unit == *.slice || $__unit == *.mount ]] ||
      check::cannot_tell "systemctl cannot say whether $__unit is enabled" || return
    __boot_detail='not installed'
  fi
  [[ $__boot_detail != masked ]] || __boot=masked
}

check::systemd_probe_boot() {
  __obstacle='' __boot=enabled __boot_detail=enabled
  if check::systemd_is_plainly_enabled; then return 0; fi
  check::systemd_probe_mask || return
  case $__boot_detail in
    enabled) check::systemd_probe_links ;;
    'not installed') ;;
    masked) __boot=disabled && check::systemd_refuse_masked ;;
    masked-runtime)
      check::systemd_refuse_masked
      ! check::systemd_is_linked || __boot=summoned __boot_detail='enabled, and masked only until the next boot'
      ;;
    bad) check::cannot_tell "the unit file of $__unit cannot be read" ;;
    *) check::systemd_probe_summons ;;
  esac
}

# The manager's word may be out of date, so the files must agree.
check::systemd_is_plainly_enabled() {
  [[ ${__properties[UnitFileState]-}/${__properties[LoadState]}/${__properties[NeedDaemonReload]} == enabled/loaded/no ]] &&
    [[ ! /etc/systemd/system/$__unit -ef /dev/null && ! /run/systemd/system/$__unit -ef /dev/null ]] || return
  local __target
  for __target in multi-user sockets timers sysinit; do
    [[ ! -L /etc/systemd/system/$__target.target.wants/$__unit ]] || return 0
  done
  return 1
}

# Any link is enough for systemctl to say `enabled`, also that of an alias, or one from a target that nothing reaches.
check::systemd_probe_links() {
  local __link __wanted __wanters=()
  __boot=summoned __boot_detail="enabled, but its file cannot be loaded (${__properties[LoadState]})"
  [[ ${__properties[LoadState]} != @(bad-setting|error) ]] || return 0
  for __link in /etc/systemd/system/*.*/"$__unit"; do
    [[ ! -L $__link ]] || { __link=${__link%.*/*} && __wanters+=("${__link##*/}"); }
  done
  check::systemd_probe_wanted "$__unit" "${__wanters[@]}" || return
  # These are reached in their own time.
  [[ " ${__wanters[*]} " != *' '@(shutdown|reboot|halt|poweroff|final|umount|sleep|suspend|hibernate)'.target '* ]] || __wanted=1
  __boot_detail=${__wanters:+enabled for ${__wanters[*]}, which the boot does not reach} __boot_detail=${__boot_detail:-enabled only as an alias}
  [[ -z $__wanted ]] || { __boot=enabled __boot_detail=enabled && return; }
  check::systemd_probe_triggers "$__boot_detail"
}

check::systemd_is_linked() {
  local __link
  for __link in /etc/systemd/system/*.*/"$__unit"; do
    [[ ! -L $__link ]] || return 0
  done
  return 1
}

# A unit that is not enabled itself may yet be started by a socket, a timer or a path, or be pulled in by another unit.
check::systemd_probe_summons() {
  local __wanted __state=$__boot_detail
  case $__state in
    static | generated | transient)
      __obstacle="$__unit is $__state, so it cannot be enabled; name the unit that starts it, or give it an [Install] section"
      ;;
  esac
  check::systemd_probe_wanted "$__unit" || return
  [[ -z $__wanted || $__state == *-runtime ]] || __boot=summoned __boot_detail="$__state, but pulled in at boot by another unit"
  [[ $__boot != summoned || -z $__obstacle ]] || __boot=enabled
  check::systemd_probe_triggers "$__state"
}

check::systemd_probe_triggers() {
  local __trigger __wanted
  for __trigger in ${__properties[TriggeredBy]}; do
    check::systemd_probe_wanted "$__trigger" || return
    [[ -n $__wanted && $__boot != enabled ]] || continue
    __boot=summoned __boot_detail="$1, but started by $__trigger"
    [[ $__trigger != *.socket || $(command systemctl is-enabled -- "$__trigger") == *-runtime ]] || __boot=enabled
  done
}

# check::systemd_probe_wanted UNIT...: sets __wanted if a chain of dependencies leads to one from the boot's target, or from
# hardware that is there.
check::systemd_probe_wanted() {
  local __shown __word __seen=' '
  __wanted=''
  while (($# > 0)); do
    __shown=$(command systemctl show --value -p Names,WantedBy,RequiredBy,BoundBy,UpheldBy -- "$@") && [[ -n $__shown ]] ||
      check::cannot_tell "systemctl cannot say what depends on $1" || return
    __seen+="$* "
    set --
    check::unquote_units "$__shown"
    for __word in $__shown; do
      [[ $__word != default.target && $__word != multi-user.target && $__word != @(sys|dev)-*.device ]] || { __wanted=1 && return; }
      [[ $__word == *@.* || $__seen$*' ' == *" $__word "* ]] || set -- "$@" "$__word"
    done
  done
}
