# What systemd says of a unit. In the worker, one systemctl serves many checks.

__unit_properties=Id,LoadState,ActiveState,SubState,Type,RemainAfterExit,InvocationID,NRestarts
__unit_properties+=,ActiveEnterTimestampMonotonic,TriggeredBy,NeedDaemonReload,UnitFileState

# An alias stands for its unit: systemctl will not enable one, and calls it `alias` whether or not the unit is enabled.
check::systemd_find() {
  check::systemd_show "$__unit" || return
  __unit=${__properties[Id]}
  [[ ${__properties[LoadState]} == not-found && $__unit == *.service ]] || return 0
  # What starts a process for each connection, as telnet does, has a socket of its name but no service.
  check::systemd_has_unit "${__unit%.service}.socket" || return "$(($? == 1 ? 0 : 2))"
  check::systemd_show "${__unit%.service}.socket" && __unit=${__properties[Id]}
}

check::systemd_has_unit() {
  local -A __properties
  check::systemd_show "$1" && [[ ${__properties[LoadState]} != not-found ]]
}

# check::systemd_show UNIT: fills __properties.
check::systemd_show() {
  local __recalled __shown __property IFS=$'\n'
  if ! check::recall unit "$1" check::learn_units 64; then
    check::need systemctl || return
    __recalled=$(command systemctl show -p "$__unit_properties" -- "$1" 2>&1) && [[ $__recalled == *Id=* ]] ||
      check::cannot_tell "systemctl: ${__recalled:-no answer}" || return
    check::remember unit "$1" "$__recalled"
  fi
  __properties=()
  for __property in $__recalled; do
    if [[ $__property == ?*=* ]]; then __properties[${__property%%=*}]=${__property#*=}; fi
  done
  check::unquote_units "${__properties[TriggeredBy]-}"
  __properties[TriggeredBy]=$__shown
}

# check::learn_units NAME...: an empty line parts the answers. systemctl would take a name with a * for many.
check::learn_units() {
  local __told __name __names=() __answers=() __index=0
  for __name; do
    if [[ $__name != *[!A-Za-z0-9_.:@-]* ]]; then __names+=("$__name"); fi
  done
  ((${#__names[@]} > 0)) && check::ask_ahead systemctl show -p "$__unit_properties" -- "${__names[@]}" || return
  local - IFS=$'\36'
  set -f
  # shellcheck disable=SC2206 # split into answers
  __answers=(${__told//$'\n\n'/$'\36'})
  ((${#__answers[@]} == ${#__names[@]})) || return
  for __name in "${__names[@]}"; do check::remember unit "$__name" "${__answers[__index++]}"; done
}

# check::unquote_units LIST: sets __shown. systemctl shows a name with a backslash in quotes, and doubles the backslash.
check::unquote_units() {
  __shown=${1//\"/}
  [[ $__shown == "$1" ]] || __shown=${__shown//\\\\/\\}
}

check::systemd_probe_activity() {
  local __trigger __uptime
  __activity_detail="${__properties[ActiveState]} (${__properties[SubState]})" __instance=${__properties[InvocationID]-}
  case ${__properties[ActiveState]}/${__properties[SubState]}/${__properties[Type]-} in
    active/exited/oneshot) __activity=running ;;
    # So looks an init script whose daemon has died.
    active/exited/*) __activity=unsettled ;;
    active/* | reloading/* | refreshing/*) __activity=running ;;
    inactive/* | failed/*) __activity=stopped ;;
    *) __activity=unsettled ;;
  esac
  if ((${__properties[NRestarts]:-0} > 0)); then
    IFS=. read -r __uptime _ </proc/uptime
    ((__uptime - ${__properties[ActiveEnterTimestampMonotonic]:-0} / 1000000 > 3)) || __just_restarted=1
  fi

  case ${__properties[LoadState]}/${__properties[Type]-}/${__properties[RemainAfterExit]-} in
    masked/*) check::systemd_refuse_masked && return ;;
    not-found/*) [[ $__activity != stopped ]] || __activity_detail='not installed' ;;
    */oneshot/no) __obstacle="$__unit runs once and ends, so it never stays up; name its timer, or set RemainAfterExit=yes" ;;
  esac
  [[ $__activity == stopped ]] || return 0
  for __trigger in ${__properties[TriggeredBy]}; do
    command systemctl is-active --quiet -- "$__trigger" || continue
    __activity=unsettled __activity_detail+=", with $__trigger waiting"
    [[ $__trigger != *.socket || ${__properties[ActiveState]} != inactive ]] || { __activity=running __instance='' && break; }
  done
}

check::systemd_refuse_masked() {
  __obstacle="$__unit is masked; if that is no longer wanted, run: systemctl unmask $__unit"
}
