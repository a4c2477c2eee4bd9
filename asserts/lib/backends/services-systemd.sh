# The back end for systemd. services.sh says what each function does; the probes are in probes/units.sh and unit-boot.sh.

check::systemd_fix_enable() {
  check::systemd_fix_load
  check::fix_by check::systemctl_on_unit systemctl enable -- "$__unit"
}

check::systemd_fix_start() {
  check::systemd_fix_load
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
  local -a __triggers=(${__properties[TriggeredBy]})
  check::fix_by check::systemctl_regardless systemctl stop -- "${__triggers[@]}" "$__unit"
}

check::systemd_fix_disable() {
  # shellcheck disable=SC2206 # a list of units
  local -a __triggers=(${__properties[TriggeredBy]})
  check::fix_by check::systemctl_disable systemctl disable -- "${__triggers[@]}" "$__unit"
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

check::systemctl_disable() {
  local __unit=${!#} __boot __boot_detail __obstacle
  local -A __properties
  check::systemctl "$@" && check::systemd_show "$__unit" && check::systemd_probe_boot || return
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
