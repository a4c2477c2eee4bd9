# Services, whatever the init system. Each back end, services-NAME.sh, has these functions, which work on $__unit:
#
#   NAME_find              settles what the name stands for; it may change __unit and __init, and fill __properties
#   NAME_probe_boot        sets __boot: `enabled`, `disabled`, or `summoned` if something else can start it
#   NAME_probe_activity    sets __activity: `running`, `stopped` or `unsettled`. Where it can tell, also __instance, which
#                          differs after each restart, and __just_restarted
#   NAME_fix_enable, NAME_fix_disable, NAME_fix_start, NAME_fix_stop      name the commands
#
# A probe puts what it found into words in __boot_detail or __activity_detail, and sets __obstacle to a hint if enabling
# or starting cannot work.

# check::find_service NAME
check::find_service() {
  __init=$__init_system __unit=$1 __obstacle=''
  [[ $__init != none ]] || check::cannot_tell 'no known init system is running' || return
  [[ $__init == systemd ]] || __unit=${1%.service}
  "check::${__init}_find"
}

check::changes_service() {
  check::changes service "$__unit"
  ((EUID == 0)) || check::obstacle 'only root can change services; pass --sudo'
}

# check::need_service DETAIL: an earlier check may still install it.
check::need_service() {
  [[ $1 != 'not installed' ]] || check::obstacle "there is no service named $__unit"
}

# A service that crashes and is restarted without end is up for much of the time.
check::probe_steady_activity() {
  local __instance='' __just_restarted=''
  "check::${__init}_probe_activity" || return
  if [[ $__activity == running && -n $__just_restarted ]]; then check::watch_service; fi
}

# After a probe of the activity, probes it again a little later.
check::watch_service() {
  local __first_instance=$__instance
  command sleep 2 && check::anew check::find_service "$__unit" && check::anew "check::${__init}_probe_activity" || return
  if [[ $__activity == running && -n $__first_instance && $__instance != "$__first_instance" ]]; then
    __activity=unsettled __activity_detail='restarting again and again'
  fi
}

# The rest is what the gateway runs.

# check::see_service_stay_up NAME
check::see_service_stay_up() {
  local __init __unit __activity __activity_detail __obstacle __instance='' __just_restarted=''
  local -A __properties
  check::find_service "$1" && "check::${__init}_probe_activity" && check::watch_service || return
  [[ $__activity != running ]] || return 0
  if [[ $__init == systemd ]]; then check::systemd_show_log; fi
  check::fail "$__unit did not stay up: it is $__activity_detail"
}

# check::as_at_boot COMMAND...: a daemon must not inherit the run's variables and secrets, its folder or its session.
check::as_at_boot() (
  local __detach=()
  # Without an open that could fail: callers take a complaint for the program's output.
  if hash setsid 2>&-; then __detach=(setsid); fi
  # Exit 1 would pass for the program's answer.
  cd / && exec </dev/null || exit 126
  command env -i PATH="$PATH" "${__detach[@]}" "$@"
)
