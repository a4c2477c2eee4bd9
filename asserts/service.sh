## assert_service_enabled NAME:service
## The service starts at boot. Under systemd NAME may be any unit or alias; a service whose socket is enabled counts, and
## so does a static unit that the boot pulls in.
## fix: enables it; never unmasks it. Only runit also starts what is enabled.
## reads: SYSTEM
## changes: SYSTEM
assert_service_enabled() {
  local __init __unit __boot __boot_detail __obstacle
  check::find_service "$__name" || return
  if check::fixing; then
    check::change_service enable
    return
  fi
  check::init probe_boot || return
  [[ $__boot != enabled ]] || return 0
  check::unfixable "$__obstacle"
  check::differs enabled "$__boot_detail"
}

## assert_service_running NAME:service
## The service is up, and is not being restarted over and over. Under systemd, `active (exited)` counts only for
## `Type=oneshot`, and an idle service counts if its socket is listening.
## fix: starts it, and fails unless it is still up two seconds later; never unmasks it.
## reads: SYSTEM
## changes: SYSTEM EXEC
assert_service_running() {
  local __init __unit __activity __activity_detail __obstacle
  check::find_service "$__name" || return
  if check::fixing; then
    check::change_service start && check::see_service_stay_up
    return
  fi
  check::probe_steady_activity || return
  [[ $__activity != running ]] || return 0
  check::unfixable "$__obstacle"
  check::differs running "$__activity_detail"
}

## assert_no_service NAME:service
## The service is neither running nor set to start, at boot or by a socket, timer or path unit; or it is not installed.
## fix: stops and disables it, and those units too.
## reads: SYSTEM
## changes: SYSTEM EXEC
assert_no_service() {
  local __init __unit __activity __activity_detail __boot __boot_detail __obstacle
  check::find_service "$__name" || return
  if check::fixing; then
    check::change_service stop
    check::change_service disable
    return
  fi
  check::init probe_activity && check::init probe_boot || return
  [[ $__activity != stopped || $__boot == enabled || $__boot == summoned ]] || return 0
  check::differs 'stopped and disabled' "$__activity_detail and $__boot_detail"
}

## assert_service_masked NAME:service
## The unit is masked, also after a reboot, and is not running. Only systemd has masks.
## fix: masks and stops it, even before it is installed; never replaces a unit file in /etc.
## reads: SYSTEM
## changes: SYSTEM EXEC
assert_service_masked() {
  local __init __unit __activity __activity_detail __boot __boot_detail __obstacle
  check::find_service "$__name" && check::need_masks || return
  if check::fixing; then
    check::change_service mask
    return
  fi
  check::init probe_mask && check::init probe_activity || return
  [[ $__activity != stopped || $__boot != masked ]] || return 0
  check::differs 'stopped and masked' "$__activity_detail and $__boot_detail"
}
