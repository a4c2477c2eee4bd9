# The kernel's settings: now, and as the files in sysctl.d will make them at the next boot.

# check::find_sysctl KEY: sets __sysctl to its path below /proc/sys.
check::find_sysctl() {
  local __piece __folder='' __part='' IFS=./
  __sysctl=${1//.//}
  [[ ! -f /proc/sys/$__sysctl ]] || return 0
  # An interface's name may have dots, as in net.ipv4.conf.eth0.100.forwarding, so the folders say where a part ends.
  # The longest name wins: eth0 is there too.
  local -
  set -f
  for __piece in $1; do
    if [[ -z $__part || -e /proc/sys/$__folder$__part.$__piece || ! -d /proc/sys/$__folder$__part ]]; then
      __part+=${__part:+.}$__piece
    else
      __folder+=$__part/ __part=$__piece
    fi
  done
  __sysctl=$__folder$__part
  [[ -f /proc/sys/$__sysctl ]] || check::cannot_tell "this kernel has no setting $1"
}

# check::probe_sysctl PATH: sets __found.
check::probe_sysctl() {
  local -a __lines=()
  mapfile -t __lines 2>/dev/null <"/proc/sys/$1"
  __found=${__lines[*]}
  # bash does not report a failed read, and 4.4 reads 128 bytes at a time, after which a list of numbers just ends.
  if ((${#__lines[@]} == 0 || ${#__found} > 120)); then
    __found=$(command cat "/proc/sys/$1" 2>&1) || check::cannot_tell "/proc/sys/$1 cannot be read: ${__found##*: }" || return
  fi
  [[ $__found != *[[:space:]]* ]] || check::fold_space __found "$__found"
}

# check::set_sysctl PATH VALUE
check::set_sysctl() {
  local __complaint
  __complaint=$({ printf '%s\n' "$2" >"/proc/sys/$1"; } 2>&1) || check::fail "cannot set /proc/sys/$1: ${__complaint##*: }"
}

# check::expect_sysctl_at_boot PATH VALUE
check::expect_sysctl_at_boot() {
  local __pattern __boot_line __boot_file __setting __last_file=/etc/sysctl.conf
  # systemd reads that file only through a link in sysctl.d.
  [[ $__init_system != systemd ]] || __last_file=''
  check::sysctl_pattern "$1"
  check::find_at_boot sysctl.d "$__pattern" "$__last_file" || return
  [[ -n $__boot_file ]] || check::differs "$2, also after a reboot" "$2 now, but no file in sysctl.d sets it" || return
  check::fold_space __setting "${__boot_line#*=}"
  [[ $__setting == "$2" ]] || check::differs "$2, also after a reboot" "$2 now, but $__boot_file sets $__setting"
}

# check::fix_sysctl_at_boot PATH VALUE
check::fix_sysctl_at_boot() {
  local __pattern __boot_line __boot_file='' __setting __key=${1//./ } __value=$2
  # In these files the dot in an interface's name is written as a slash.
  __key=${__key//\//.} __key=${__key// //}
  check::sysctl_pattern "$1"
  # The name sorts after the distributions' own 99-*.conf.
  check::fix_edit /etc/sysctl.d/zz-check.conf "put in the line $__key = $__value" check::with_line "$__key = $__value" "$__pattern" ''
  # `sysctl --system` reads this one last of all, so it must not say otherwise.
  check::find_last_line /etc/sysctl.conf "$__pattern" || check::obstacle
  check::fold_space __setting "${__boot_line#*=}"
  if [[ -n $__boot_file && $__setting != "$__value" ]]; then
    check::fix_edit /etc/sysctl.conf "put in the line $__key = $__value" check::with_line "$__key = $__value" "$__pattern" ''
  fi
}

check::sysctl_pattern() {
  __pattern="^[[:space:]]*-?${1//[.\/]/[./]}[[:space:]]*="
}
