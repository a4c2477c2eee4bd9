# The back end for systemd. services.sh says what each function does; the probes are in probes/units.sh and unit-boot.sh.

check::systemd_fix_enable() {
  check::systemd_fix_load
  check::fix_by check::systemctl_on_unit systemctl enable -- "$__unit"
}

check::systemd_fix_start() {
  check::systemd_fix_load
  # Restarting the whole would also restart those of its parts that run.
  if ((${#__idle_parts[@]} > 0)); then
    check::fix_by check::systemctl_regardless systemctl reset-failed -- "${__idle_parts[@]}"
    check::fix_by check::systemctl_start systemctl start -- "${__idle_parts[@]}"
    return
  fi
  # A unit that failed too often is not started at all until that is forgotten.
  if [[ ${__properties[ActiveState]} == failed ]]; then check::fix_by check::systemctl_regardless systemctl reset-failed -- "$__unit"; fi
  # `start` does nothing to a unit that is `active (exited)`.
  if [[ ${__properties[SubState]} == exited ]]; then
    check::fix_by check::systemctl_start systemctl restart -- "$__unit"
  else
    check::fix_by check::systemctl_start systemctl start -- "$__unit"
  fi
}

check::systemd_fix_stop() {
  # shellcheck disable=SC2206 # a list of units
  local -a __units=(${__properties[TriggeredBy]} "${__instances[@]}" "$__unit")
  check::systemd_name_dependants "${__units[@]}"
  check::fix_by check::systemctl_regardless systemctl stop -- "${__units[@]}"
}

# `systemctl disable` also removes a unit that is only linked, and disables the units of its Also=.
check::systemd_fix_disable() {
  # shellcheck disable=SC2206 # a list of units
  local -a __units=(${__properties[TriggeredBy]} "${__linked_instances[@]}") __links=()
  local __each __link
  [[ ${__properties[LoadState]} == not-found && ${#__units[@]} -gt 0 ]] || __units+=("$__unit")
  if check::systemd_disables_no_more "${__units[@]}"; then
    check::fix_by check::systemctl systemctl disable -- "${__units[@]}"
  else
    for __each in "${__units[@]}"; do
      for __link in /etc/systemd/system/*.{wants,requires,upholds}/"$__each" /etc/systemd/system/*."${__each##*.}"; do
        [[ -L $__link ]] || continue
        [[ $__link == /etc/systemd/system/*/* || (${__link##*/} != "$__each" && $(command readlink "$__link") == */"$__each") ]] && __links+=("$__link")
      done
    done
    check::fix rm -f -- "${__links[@]}"
    check::fix_by check::systemctl systemctl daemon-reload
  fi
  check::fix_as "see that nothing else starts $__unit" check::see_unit_disabled "$__unit"
}

check::systemd_disables_no_more() {
  local __each
  for __each; do [[ ! -L /etc/systemd/system/$__each && ! -L /etc/systemd/system/${__each/@*./@.} ]] || return; done
  for __each in $(command systemctl cat -- "$@" 2>/dev/null | command sed -n 's/^[[:blank:]]*Also[[:blank:]]*=//p'); do
    [[ " $* " == *" $__each "* ]] || return
  done
}

# check::systemd_count_instances: after both probes. The instances of a template count as the service of its name.
check::systemd_count_instances() {
  check::systemd_probe_instances || return
  check::systemd_find_linked_instances
  ((${#__instances[@]} == 0)) || __activity=unsettled __activity_detail+=", with ${__instances[*]} running"
  ((${#__linked_instances[@]} == 0)) || [[ $__boot == masked ]] || __boot=summoned __boot_detail+=", with ${__linked_instances[*]} enabled"
}

# An earlier check may just have written or changed the unit's file.
check::systemd_fix_load() {
  if [[ ${__properties[LoadState]} != loaded || ${__properties[NeedDaemonReload]} == yes ]]; then
    check::fix_by check::systemctl systemctl daemon-reload
  fi
}

# The rest is what the gateway runs. Each gets the whole command, whose last word is the unit.

check::systemctl() { command "$1" --no-ask-password "${@:2}"; }

# The commands that follow are to run all the same, and the recheck has the last word.
check::systemctl_regardless() { check::systemctl "$@" || :; }

check::systemctl_on_unit() { check::need_unit "${!#}" && check::systemctl "$@"; }

check::systemctl_start() {
  local __unit=${!#}
  check::need_unit "$__unit" || return
  check::systemctl "$@" && return
  check::systemd_show_log
  check::fail "$__unit did not start"
}

check::see_unit_disabled() {
  local __unit=$1 __boot __boot_detail __obstacle
  local -A __properties
  check::systemd_show "$__unit" && check::systemd_probe_boot || return
  [[ $__boot == disabled ]] || check::fail "$__unit is $__boot_detail; assert_service_masked keeps it from starting"
}

check::need_unit() {
  local -A __properties
  check::systemd_show "$1" || return
  [[ ${__properties[LoadState]} != not-found ]] || check::fail "there is no service named $1"
}

check::systemd_show_log() {
  command journalctl --quiet --no-pager --boot --lines 8 --output cat --unit "$__unit" >&2
}
