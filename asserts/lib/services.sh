# Services, whatever the init system. Each back end, services-NAME.sh, has these functions, which work on $__unit:
#
#   NAME_find              settles what the name stands for; it may change __unit and __init
#   NAME_probe_boot        sets __boot: `enabled`, `disabled`, or `summoned` if something else can start it
#   NAME_probe_activity    sets __activity: `running`, `stopped` or `unsettled`. Where it can tell, also __instance, which
#                          differs after each restart, and __just_restarted
#   NAME_enable, NAME_disable, NAME_start, NAME_stop
#
# A probe puts what it found into words in __boot_detail or __activity_detail, and sets __obstacle to a hint if enabling
# or starting cannot work. Only systemd has NAME_probe_mask and NAME_mask.

# check::init VERB
check::init() {
  case $__init in
    systemd) "check::systemd_$1" ;;
    openrc) "check::openrc_$1" ;;
    runit) "check::runit_$1" ;;
    sysv) "check::sysv_$1" ;;
  esac
}

check::need_masks() {
  [[ $__init == systemd ]] || check::cannot_tell "only systemd has masks, and this node runs $__init"
}

# check::find_service NAME
check::find_service() {
  __init=$__init_system __unit=$1 __obstacle=''
  [[ $__init != none ]] || check::cannot_tell 'no known init system is running' || return
  [[ $__init == systemd ]] || __unit=${1%.service}
  check::init find
}

# check::change_service VERB
check::change_service() {
  ((EUID == 0)) || check::fail 'only root can change services; pass --sudo' || return
  check::init "$1"
}

# A service that crashes and is restarted without end is up for much of the time.
check::probe_steady_activity() {
  local __instance='' __just_restarted=''
  check::init probe_activity || return
  [[ $__activity != running || -z $__just_restarted ]] || check::watch_service
}

check::see_service_stay_up() {
  local __instance='' __just_restarted=''
  check::init probe_activity && check::watch_service || return
  [[ $__activity == running ]] || check::init_failure "$__unit did not stay up: it is $__activity_detail"
}

# After a probe of the activity, probes it again a little later.
check::watch_service() {
  local __first_instance=$__instance
  command sleep 2 && check::init probe_activity || return
  [[ $__activity != running || -z $__first_instance || $__instance == "$__first_instance" ]] ||
    __activity=unsettled __activity_detail='restarting again and again'
}

# check::init_failure MESSAGE: fails the fix, with the service's last words if the init system has kept them.
check::init_failure() {
  [[ $__init != systemd ]] || check::systemd_show_log >&2
  check::fail "$1"
}

check::no_such_service() {
  check::fail "there is no service named $__unit"
}

# check::as_at_boot COMMAND...: a daemon must not inherit the run's variables and secrets, its folder or its session.
check::as_at_boot() (
  local __detach=()
  ! type -P setsid >/dev/null || __detach=(setsid)
  cd / && command env -i PATH="$PATH" "${__detach[@]}" "$@" </dev/null
)
