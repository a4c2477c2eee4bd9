# The back end for runit. services.sh says what each function does.
# A service is supervised once it is in $__runit_folder, and starts by itself unless it has a file named `down`.

check::runit_find() {
  check::need sv || return
  # Debian's runit runs init scripts too.
  [[ -d $(check::runit_definition) || ! -x /etc/init.d/$__unit ]] || __init=sysv
}

check::runit_definition() {
  local __folder
  for __folder in "$__runit_folder" /etc/runit/sv /etc/sv; do
    [[ ! -d $__folder/$__unit ]] || break
  done
  printf '%s\n' "$__folder/$__unit"
}

check::runit_probe_boot() {
  local __service=$__runit_folder/$__unit
  [[ -x $__runit_folder && (! -d $__service || -x $__service) ]] || check::cannot_tell "$__service cannot be read" || return
  __boot=disabled __boot_detail=disabled
  [[ -d $(check::runit_definition) ]] || __boot_detail='not installed'
  [[ ! -d $__service || -e $__service/down ]] || __boot=enabled __boot_detail=enabled
}

check::runit_probe_activity() {
  local __service __answer
  __service=$(check::runit_definition) __activity=stopped __activity_detail='not installed'
  [[ -d $__service ]] || return 0
  __answer=$(command sv status "$__service" 2>&1)
  # After the semicolon comes the state of its logger.
  case ${__answer%%;*} in
    run:*)
      __activity=running __activity_detail=running
      [[ $__answer =~ \(pid\ ([0-9]+)\)\ ([0-9]+)s ]] && __instance=${BASH_REMATCH[1]} && ((BASH_REMATCH[2] > 2)) || __just_restarted=1
      [[ ${__answer%%;*} != *paused* ]] || __activity=unsettled __activity_detail=paused
      ;;
    finish:* | down:*'want up'*) __activity=unsettled __activity_detail='waiting to be restarted' ;;
    down:*) __activity_detail=down ;;
    *'runsv not running' | *'file does not exist') __activity_detail='not supervised' ;;
    *) check::cannot_tell "sv: $__answer" ;;
  esac
}

check::runit_enable() {
  command rm -f -- "$(check::runit_definition)/down" && check::runit_supervise
}

# A link to the usual place can be made again. Anything else is the administrator's, and stays.
check::runit_disable() {
  local __service=$__runit_folder/$__unit
  if [[ -L $__service && ($__service -ef /etc/sv/$__unit || $__service -ef /etc/runit/sv/$__unit) ]]; then
    command rm -- "$__service"
  elif [[ -d $__service ]]; then
    : >>"$__service/down"
  fi
}

check::runit_start() {
  local __service
  __service=$(check::runit_definition)
  # Starting it must not enable it.
  [[ -d $__runit_folder/$__unit || ! -d $__service ]] || : >>"$__service/down"
  check::runit_supervise && command sv start "$__service" >&2
}

check::runit_stop() {
  check::runit_probe_activity || return
  [[ $__activity == stopped ]] || command sv stop "$(check::runit_definition)" >&2
}

# runsvdir looks for new services only every five seconds.
check::runit_supervise() {
  local __service __tries
  __service=$(check::runit_definition)
  [[ -d $__service ]] || check::no_such_service || return
  [[ -d $__runit_folder/$__unit ]] || command ln -s -- "$__service" "$__runit_folder/" || return
  for ((__tries = 0; __tries < 120; __tries++)); do
    ! command sv status "$__service" &>/dev/null || return 0
    command sleep 0.25
  done
  check::fail "runsvdir has not taken up $__unit after 30 seconds"
}
