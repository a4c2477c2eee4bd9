# The back end for systemd. services.sh says what each function does.

# An alias stands for its unit: systemctl will not enable one, and calls it `alias` whether or not the unit is enabled.
check::systemd_find() {
  local -A __is
  check::need systemctl && check::systemd_show "$__unit" || return
  __unit=${__is[Id]}
  [[ ${__is[LoadState]} == not-found && $__unit == *.service ]] || return 0
  # What starts a process for each connection, as telnet does, has a socket of its name but no service.
  check::systemd_show "${__unit%.service}.socket" || return
  [[ ${__is[LoadState]} == not-found ]] || __unit=${__is[Id]}
}

# check::systemd_show UNIT: fills __is with its properties.
check::systemd_show() {
  local __shown __property IFS=$'\n'
  __shown=$(command systemctl show -p Id,LoadState,ActiveState,SubState,Type,RemainAfterExit,InvocationID,NRestarts \
    -p ActiveEnterTimestampMonotonic,TriggeredBy,NeedDaemonReload -- "$1" 2>&1) && [[ $__shown == *Id=* ]] ||
    check::cannot_tell "systemctl: ${__shown:-no answer}" || return
  __is=()
  for __property in $__shown; do
    [[ $__property != ?*=* ]] || __is[${__property%%=*}]=${__property#*=}
  done
  check::unquote_units "${__is[TriggeredBy]-}"
  __is[TriggeredBy]=$__shown
}

# check::unquote_units LIST: sets __shown. systemctl shows a name with a backslash in quotes, and doubles the backslash.
check::unquote_units() {
  __shown=${1//\"/}
  [[ $__shown == "$1" ]] || __shown=${__shown//\\\\/\\}
}

check::systemd_probe_activity() {
  local -A __is
  local __trigger __uptime
  check::systemd_show "$__unit" || return
  __activity_detail="${__is[ActiveState]} (${__is[SubState]})" __instance=${__is[InvocationID]-}
  case ${__is[ActiveState]}/${__is[SubState]}/${__is[Type]-} in
    active/exited/oneshot) __activity=running ;;
    # So looks an init script whose daemon has died.
    active/exited/*) __activity=unsettled ;;
    active/* | reloading/* | refreshing/*) __activity=running ;;
    inactive/* | failed/*) __activity=stopped ;;
    *) __activity=unsettled ;;
  esac
  IFS=. read -r __uptime _ </proc/uptime
  ((${__is[NRestarts]:-0} == 0 || __uptime - ${__is[ActiveEnterTimestampMonotonic]:-0} / 1000000 > 2)) || __just_restarted=1

  case ${__is[LoadState]}/${__is[Type]-}/${__is[RemainAfterExit]-} in
    masked/*) check::systemd_refuse_masked && return ;;
    not-found/*) [[ $__activity != stopped ]] || __activity_detail='not installed' ;;
    */oneshot/no) __obstacle="$__unit runs once and ends, so it never stays up; name its timer, or set RemainAfterExit=yes" ;;
  esac
  [[ $__activity == stopped ]] || return 0
  for __trigger in ${__is[TriggeredBy]}; do
    command systemctl is-active --quiet -- "$__trigger" || continue
    __activity=unsettled __activity_detail+=", with $__trigger waiting"
    [[ $__trigger != *.socket || ${__is[ActiveState]} != inactive ]] || { __activity=running __instance='' && break; }
  done
}

check::systemd_refuse_masked() {
  __obstacle="$__unit is masked; if that is no longer wanted, run: systemctl unmask $__unit"
}

# Sets __boot_detail to systemd's own word. It comes from the files, which the manager may not have read yet.
check::systemd_probe_mask() {
  __boot=disabled __boot_detail=$(command systemctl is-enabled -- "$__unit" 2>/dev/null)
  if [[ -z $__boot_detail || $__boot_detail == not-found ]]; then
    local -A __is
    check::systemd_show "$__unit" || return
    [[ ${__is[LoadState]} == not-found || ${__is[NeedDaemonReload]} == yes ]] ||
      [[ $__unit == *.device || $__unit == *.slice || $__unit == *.mount ]] ||
      check::cannot_tell "systemctl cannot say whether $__unit is enabled" || return
    __boot_detail='not installed'
  fi
  [[ $__boot_detail != masked ]] || __boot=masked
}

check::systemd_probe_boot() {
  __obstacle=''
  check::systemd_probe_mask || return
  case $__boot_detail in
    enabled)
      __boot=enabled
      # One link of an alias is enough for systemctl to say so, though that starts nothing at boot.
      check::systemd_is_linked || ! command systemctl cat -- "$__unit" 2>/dev/null | command grep -q '^WantedBy=.' ||
        __boot=summoned __boot_detail='enabled only as an alias'
      ;;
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

check::systemd_is_linked() {
  local __link
  for __link in /etc/systemd/system/*.*/"$__unit"; do
    [[ ! -L $__link ]] || return 0
  done
  return 1
}

# A unit that is not enabled itself may yet be started by a socket, a timer or a path, or be pulled in by another unit.
check::systemd_probe_summons() {
  local -A __is
  local __trigger __wanted __state=$__boot_detail
  check::systemd_show "$__unit" || return
  case $__state in
    static | generated | transient)
      __obstacle="$__unit is $__state, so it cannot be enabled; name the unit that starts it, or give it an [Install] section"
      ;;
  esac
  check::systemd_probe_wanted "$__unit" || return
  [[ -z $__wanted || $__state == *-runtime ]] || __boot=summoned __boot_detail="$__state, but pulled in at boot by another unit"
  [[ $__boot != summoned || -z $__obstacle ]] || __boot=enabled
  for __trigger in ${__is[TriggeredBy]}; do
    check::systemd_probe_wanted "$__trigger" || return
    [[ -n $__wanted && $__boot != enabled ]] || continue
    __boot=summoned __boot_detail="$__state, but started by $__trigger"
    [[ $__trigger != *.socket || $(command systemctl is-enabled -- "$__trigger") == *-runtime ]] || __boot=enabled
  done
}

# check::systemd_probe_wanted UNIT: sets __wanted if a chain of dependencies leads from the boot's target to UNIT.
check::systemd_probe_wanted() {
  local __shown __word __seen=' '
  __wanted=''
  while (($# > 0)); do
    __shown=$(command systemctl show --value -p Names,WantedBy,RequiredBy,BoundBy,UpheldBy -- "$@") ||
      check::cannot_tell "systemctl cannot say what depends on $1" || return
    __seen+="$* "
    set --
    check::unquote_units "$__shown"
    for __word in $__shown; do
      [[ $__word != default.target && $__word != multi-user.target ]] || { __wanted=1 && return; }
      [[ $__seen$*' ' == *" $__word "* ]] || set -- "$@" "$__word"
    done
  done
}

check::systemd_enable() {
  local -A __is
  check::systemd_load && check::systemctl enable -- "$__unit"
}

# Not `start`, which does nothing to a unit that is `active (exited)`.
check::systemd_start() {
  local -A __is
  check::systemd_load || return
  # A unit that failed too often is not started at all until that is forgotten.
  [[ ${__is[ActiveState]} != failed ]] || check::systemctl reset-failed -- "$__unit"
  local __verb=start
  [[ ${__is[SubState]} != exited ]] || __verb=restart
  check::systemctl "$__verb" -- "$__unit" || check::init_failure "$__unit did not start"
}

check::systemd_stop() {
  local -A __is
  check::systemd_show "$__unit" || return
  # shellcheck disable=SC2086 # a list of units
  check::systemctl stop -- ${__is[TriggeredBy]} "$__unit"
}

check::systemd_disable() {
  local -A __is
  check::systemd_show "$__unit" || return
  # shellcheck disable=SC2086 # a list of units
  check::systemctl disable -- ${__is[TriggeredBy]} "$__unit" && check::systemd_probe_boot || return
  [[ $__boot == disabled ]] || check::fail "$__unit is $__boot_detail; assert_service_masked keeps it from starting"
}

check::systemd_mask() {
  local -A __is
  check::systemd_show "$__unit" && check::systemctl mask -- "$__unit" || return
  # shellcheck disable=SC2086 # a list of units
  check::systemctl stop -- ${__is[TriggeredBy]} "$__unit"
}

# An earlier check may just have written or changed the unit's file.
check::systemd_load() {
  check::systemd_show "$__unit" || return
  [[ ${__is[LoadState]} != loaded || ${__is[NeedDaemonReload]} == yes ]] || return 0
  check::systemctl daemon-reload && check::systemd_show "$__unit" || return
  [[ ${__is[LoadState]} != not-found ]] || check::no_such_service
}

check::systemd_show_log() {
  command journalctl --quiet --no-pager --boot --lines 8 --output cat --unit "$__unit"
}

check::systemctl() {
  command systemctl --no-ask-password "$@"
}
