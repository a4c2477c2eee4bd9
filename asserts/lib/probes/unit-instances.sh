# A unit that stands for others, as Debian's postgresql does for postgresql@15-main, and a template's instances.

# After check::systemd_find. Sets __idle_parts to the units that it wants as parts of itself, and that are not running.
check::systemd_probe_parts() {
  local __part __shown __whole=$__unit __parts=" ${__properties[ConsistsOf]-} " __activity __activity_detail __obstacle __unit
  __idle_parts=()
  check::unquote_units "${__properties[Wants]-} ${__properties[Requires]-}"
  local __wanted=$__shown
  local -A __properties
  for __part in $__wanted; do
    [[ $__part == *.service && ($__part == "${__whole%.*}"@* || $__parts == *" $__part "*) ]] || continue
    __unit=$__part
    check::systemd_show "$__part" || return
    [[ ${__properties[Type]-} != oneshot && ${__properties[LoadState]} != not-found ]] || continue
    # A part whose condition is not met is meant to be idle.
    [[ ${__properties[ConditionResult]-} != no || ${__properties[ConditionTimestampMonotonic]-} == 0 ]] || continue
    check::systemd_probe_own_activity || return
    [[ $__activity == running ]] || __idle_parts+=("$__part") __parts_detail+=", but $__part is $__activity_detail"
  done
}

# Sets __instances to those of the template of this name that are not stopped.
check::systemd_probe_instances() {
  local __recalled __row IFS=$'\n'
  __instances=()
  [[ $__unit == *.service && $__unit != *@* ]] || return 0
  if ! check::recall instances all; then
    __recalled=$(command systemctl list-units --plain --no-legend --full --state=active,activating,reloading '*@*.service' && echo .) &&
      [[ -n $__recalled ]] || check::cannot_tell 'systemctl cannot list the units' || return
    check::remember instances all "$__recalled"
  fi
  [[ $__recalled == *"${__unit%.*}@"* ]] || return 0
  for __row in $__recalled; do
    [[ $__row != "${__unit%.*}"@* ]] || __instances+=("${__row%% *}")
  done
}

# Sets __linked_instances to those that are enabled.
check::systemd_find_linked_instances() {
  local __link
  __linked_instances=()
  [[ $__unit == *.service && $__unit != *@* ]] || return 0
  for __link in /etc/systemd/system/*.{wants,requires}/"${__unit%.*}"@?*.service; do
    [[ ! -L $__link ]] || __linked_instances+=("${__link##*/}")
  done
}

# check::systemd_name_dependants UNIT...: systemd stops with them whatever requires them, or is a part of them.
check::systemd_name_dependants() {
  local __shown __word __seen=" $* " __running=''
  while (($# > 0)); do
    __shown=$(command systemctl show --value -p RequiredBy,BoundBy,ConsistsOf -- "$@")
    set --
    check::unquote_units "$__shown"
    for __word in $__shown; do
      if [[ $__seen == *" $__word "* ]] || ! command systemctl is-active --quiet -- "$__word"; then continue; fi
      __seen+="$__word " __running+=", $__word"
      set -- "$@" "$__word"
    done
  done
  [[ -z $__running ]] || check::warn "what depends on $__unit stops with it: ${__running#, }"
}
