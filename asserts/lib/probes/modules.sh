# Kernel modules: now, and at the next boot. The functions take a name in which every - is a _.

# check::probe_module NAME: sets __presence to `loaded`, `built in` or `not loaded`, and __module to the name behind
# an alias such as fs-xfs.
check::probe_module() {
  local __real_name
  __module=$1
  check::look_for_module "$1" || return
  [[ $__presence == 'not loaded' ]] && type -P modprobe >/dev/null && ! check::is_busybox modprobe || return 0
  for __real_name in $(command modprobe --resolve-alias -- "$1" 2>/dev/null); do
    check::look_for_module "$__real_name" || return
    __module=$__real_name
    [[ $__presence == 'not loaded' ]] || break
  done
}

check::look_for_module() {
  local __loaded __rest __release __built_in
  __presence='not loaded'
  if [[ -e /proc/modules ]]; then
    [[ -r /proc/modules ]] || check::cannot_read /proc/modules || return
    while read -r __loaded __rest; do
      [[ $__loaded != "$1" ]] || { __presence=loaded && return; }
    done </proc/modules
  else
    # A kernel that takes no modules still has this; a sandbox that hides them has not.
    [[ -d /sys/module/kernel ]] || check::cannot_tell 'neither /proc/modules nor /sys/module is there' || return
  fi
  # /sys/module lists a module that is built in only if it has parameters.
  read -r __release </proc/sys/kernel/osrelease
  __built_in=/lib/modules/$__release/modules.builtin
  if [[ -d /sys/module/$1 ]] || { [[ -f $__built_in ]] && command grep -q "/${1//_/[-_]}\.ko$" "$__built_in"; }; then
    __presence='built in'
  fi
}

# Sets the patterns of the lines that load the module at boot, that blacklist it, and that stop any loading of it.
check::module_patterns() {
  local __either=${1//_/[-_]} __gap='[[:space:]]+'
  __listing="^[[:space:]]*$__either([[:space:]]|\$)"
  __blacklisting="^[[:space:]]*blacklist$__gap$__either([[:space:]]|\$)"
  __disabling="^[[:space:]]*install$__gap$__either$__gap(/usr)?(/bin/)?(false|true)[[:space:]]*\$"
}

# check::expect_module_at_boot NAME
check::expect_module_at_boot() {
  local __listing __blacklisting __disabling __boot_line __boot_file __wanted='loaded, also after a reboot'
  check::module_patterns "$1"
  # systemd-modules-load passes over a module that is blacklisted.
  check::find_at_boot modprobe.d "$__blacklisting|$__disabling" || return
  if [[ -n $__boot_file ]]; then
    [[ $__boot_file == /etc/modprobe.d/check.conf ]] || check::unfixable "take \"$__boot_line\" out of $__boot_file"
    check::differs "$__wanted" "$__boot_file has \"$__boot_line\""
    return
  fi
  check::find_at_boot modules-load.d "$__listing" /etc/modules || return
  [[ -n $__boot_file ]] || check::differs "$__wanted" 'loaded, but no file in modules-load.d lists it'
}

# check::expect_no_module_at_boot NAME. A blacklist alone stops neither `modprobe NAME` nor a module that needs it.
check::expect_no_module_at_boot() {
  local __listing __blacklisting __disabling __boot_line __boot_file __wanted='not loaded, also after a reboot'
  check::module_patterns "$1"
  check::find_at_boot modprobe.d "$__blacklisting" || return
  [[ -n $__boot_file ]] || check::differs "$__wanted" "no \"blacklist $1\" in modprobe.d" || return
  check::find_at_boot modprobe.d "$__disabling" || return
  [[ -n $__boot_file ]] || check::differs "$__wanted" "no \"install $1 /bin/false\" in modprobe.d"
}

# check::load_module modprobe -- NAME
check::load_module() {
  local __presence __module
  check::if_installed "$@" && check::probe_module "$3" || return
  [[ $__presence != 'not loaded' ]] || check::fail "modprobe did not load $3: see its install line in modprobe.d"
}

# check::with_module_barred NAME OLD_LINES_REGEX
check::with_module_barred() {
  check::without_matches "$2" && printf 'blacklist %s\ninstall %s /bin/false\n' "$1" "$1"
}
