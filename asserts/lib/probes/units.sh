# What systemd says of a unit. In the worker, one systemctl serves many checks.

__unit_properties=Id,LoadState,ActiveState,SubState,Type,RemainAfterExit,InvocationID,NRestarts
__unit_properties+=,ActiveEnterTimestampMonotonic,TriggeredBy,NeedDaemonReload,UnitFileState,SourcePath,Wants,Requires,ConsistsOf
__unit_properties+=,ConditionResult,ConditionTimestampMonotonic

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

# It also sets __idle_parts.
check::systemd_probe_activity() {
  local __parts_detail=''
  __idle_parts=()
  check::systemd_probe_own_activity || return
  [[ $__activity == running && (${__properties[SubState]} == exited || $__unit == *.target) ]] || return 0
  check::systemd_probe_parts || return
  [[ -z $__parts_detail ]] || __activity=unsettled __activity_detail+=$__parts_detail __obstacle=''
}

check::systemd_probe_own_activity() {
  local __trigger
  __activity_detail="${__properties[ActiveState]} (${__properties[SubState]})" __instance=${__properties[InvocationID]-}
  case ${__properties[ActiveState]}/${__properties[SubState]}/${__properties[Type]-} in
    active/exited/oneshot) __activity=running ;;
    active/exited/*) check::systemd_ask_script || return ;;
    active/* | reloading/* | refreshing/*) __activity=running ;;
    inactive/* | failed/*) __activity=stopped ;;
    *) __activity=unsettled ;;
  esac
  [[ ${__properties[NRestarts]:-0} == 0 || $__activity != running ]] || check::systemd_probe_restarts || return

  case ${__properties[LoadState]}/${__properties[Type]-}/${__properties[RemainAfterExit]-} in
    masked/*) check::systemd_refuse_masked && return ;;
    not-found/*) [[ $__activity != stopped ]] || __activity_detail='not installed' ;;
    */oneshot/no) __obstacle="$__unit runs once and ends, so it never stays up; name its timer, or set RemainAfterExit=yes" ;;
  esac
  [[ $__activity == stopped ]] || return 0
  for __trigger in ${__properties[TriggeredBy]}; do
    command systemctl is-active --quiet -- "$__trigger" || { (($? == 3 || $? == 4)) && continue; } ||
      check::cannot_tell "systemctl cannot say whether $__trigger is active" || return
    __activity=unsettled __activity_detail+=", with $__trigger waiting"
    [[ $__trigger != *.socket || ${__properties[ActiveState]} != inactive ]] || { __activity=running __instance='' && break; }
  done
}

# So looks an init script whose daemon has died, and one that has none.
check::systemd_ask_script() {
  local __script=${__properties[SourcePath]-} __status=3
  if [[ $__script == /etc/*init.d/* ]]; then
    # Or it would ask systemd in its turn.
    check::as_at_boot env SYSTEMCTL_SKIP_REDIRECT=1 _SYSTEMCTL_SKIP_REDIRECT=1 "$__script" status &>/dev/null
    __status=$?
  fi
  ((__status == 0 || __status == 3 || (EUID == 0 && __status < 126))) || check::cannot_tell "$__script status failed with exit $__status" || return
  if ((__status == 0)); then __activity=running; else __activity=unsettled; fi
}

# systemd counts its restarts since the last start by hand. Only the journal says when they were.
check::systemd_probe_restarts() {
  local __run_now __age __logged
  check::read_clock
  __age=$((__run_now / 100 - ${__properties[ActiveEnterTimestampMonotonic]:-0} / 1000000))
  ((__age > 3)) || __just_restarted=1
  [[ $__age -lt 58 && ${__properties[NRestarts]} -gt 1 ]] || return 0
  __logged=$(command journalctl -q --no-pager -o cat --since -60s MESSAGE_ID=5eb03494b6584870a536b337290809b3 "UNIT=$__unit" 2>/dev/null)
  [[ -n $__logged || -n $__just_restarted ]] || check::cannot_tell "$__unit has just been restarted again, and the journal cannot be read" || return
  [[ $__logged == *$'\n'* ]] || return 0
  __activity=unsettled __activity_detail='restarting again and again'
  __obstacle="systemd restarts $__unit already; see why it ends: journalctl -u $__unit"
}

check::systemd_refuse_masked() {
  __obstacle="$__unit is masked; if that is no longer wanted, run: systemctl unmask $__unit"
}
