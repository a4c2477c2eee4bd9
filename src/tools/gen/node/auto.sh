# check gen auto: all that bears a name, in the order in which a new host would need it.

__most_config_files=200

check::look_at_auto() {
  local __versions __account __service __services=() __pids=() __definitions=()
  set -- "${1%.service}"
  check::find_services "$1"
  check::find_processes "$1"
  check::look_at_owners "$1"
  check::look_at_accounts "$1"
  check::look_at_config "$1"
  for __service in "${__services[@]}"; do check::look_at_service "$__service"; done
  check::look_at_listeners "$1"
}

# Sets __services: the one of that name, or else those that the package of that name brings.
check::find_services() {
  local __file
  check::add_service "$1" && return
  check::is_installed "$1" || return 0
  while IFS= read -r __file; do
    [[ $__file =~ /(systemd/system/([^/@]+)\.service|init\.d/([^/]+)|sv/([^/]+)/run)$ ]] || continue
    check::add_service "${BASH_REMATCH[2]}${BASH_REMATCH[3]}${BASH_REMATCH[4]}"
  done < <(check::files_of_package "$1")
}

# check::add_service NAME: fails if there is none. Adds the file that defines it to __definitions.
check::add_service() {
  local __file __folder
  [[ " ${__services[*]} " != *" $1 "* ]] || return 0
  case $CHECK_INIT in
    systemd) __file=$(check::unit_property "$1" FragmentPath) ;;
    runit)
      __unit=$1 check::runit_locate
      __file=$__folder/run
      if [[ -e $__file ]]; then __file=$(command readlink -f -- "$__file"); else __file=/etc/init.d/$1; fi
      ;;
    openrc | sysv) __file=/etc/init.d/$1 ;;
  esac
  [[ -e $__file ]] && __services+=("$1") __definitions+=("$__file")
}

check::unit_property() {
  command systemctl show --value -p "$2" -- "$1"
}

# A service's package may have another name: ssh comes from openssh-server.
check::look_at_owners() {
  local __definition __file __package
  check::is_installed "$1" && check::look_at_package "$1" && return
  for __definition in "${__definitions[@]}"; do
    # Where /lib is a link to /usr/lib, the database knows only one of the two.
    for __file in "$__definition" "${__definition#/usr}" "/usr$__definition"; do
      __package=$(check::package_of_file "$__file") || continue
      [[ -n $__package ]] && check::is_installed "$__package" && check::look_at_package "$__package" && break
    done
  done
}

check::files_of_package() {
  case $CHECK_PKG in
    apt) command dpkg-query -L -- "$1" ;;
    dnf | yum | zypper) command rpm -ql -- "$1" ;;
    pacman) command pacman -Qlq -- "$1" ;;
    apk) command apk info -L "$1" | command sed 's|^|/|' ;;
  esac
}

check::package_of_file() {
  case $CHECK_PKG in
    apt) command dpkg-query -S -- "$1" | command sed -n '/^diversion\|^local diversion/d; s/[:,].*//p' ;;
    dnf | yum | zypper) command rpm -qf --qf '%{NAME}' -- "$1" ;;
    pacman) command pacman -Qoq -- "$1" ;;
    apk) command apk info -qW "$1" ;;
  esac
}

# The account of that name, and the system accounts under which the processes run.
check::look_at_accounts() {
  local __uid
  ! check::has_account group "$1" || check::look_at_group "$1"
  ! check::has_account passwd "$1" || check::look_at_user "$1"
  for __uid in $(check::uids_of_processes); do
    ((__uid == 0)) || ! check::is_system_id UID "$__uid" || ! check::has_account passwd "$__uid" || check::look_at_user "$__uid"
  done
}

check::look_at_config() {
  local __name __path __left=$__most_config_files
  local -A __seen=()
  for __name in "$1" "${__services[@]}"; do
    for __path in /etc/"$__name"{,.d,.conf,.conf.d,.cfg,.cnf,.ini,.json,.toml,.yaml,.yml} \
      /etc/{default,sysconfig,conf.d,logrotate.d}/"$__name" /etc/systemd/system/"$__name".service{,.d}; do
      [[ -z ${__seen[$__path]-} ]] && __seen[$__path]=1 && check::walk_config "$__path"
    done
  done
  ((__left >= 0)) || check::saw note text "only the first $__most_config_files configuration files of $1 are described"
}

check::walk_config() {
  [[ -e $1 || -L $1 ]] || return 0
  # What editors and package managers leave behind is no part of a configuration.
  [[ ! $1 =~ (~|\.(bak|orig|swp|dpkg-[a-z]+|ucf-[a-z]+|rpm(new|save)|pac(new|save)))$ ]] || return 0
  ((--__left >= 0)) || return 0
  check::look_at_path "$1"
  [[ -d $1 && ! -L $1 ]] || return 0
  [[ -r $1 && -x $1 ]] || check::saw doubt text "$1 cannot be listed; pass --sudo"
  local __inner
  for __inner in "$1"/* "$1"/.[!.]*; do
    [[ $__inner == */.git ]] || check::walk_config "$__inner"
  done
}
