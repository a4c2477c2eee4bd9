# The back end for pacman. packages.sh says what each function does.

check::pacman_fix_install() { check::fix_by check::install_packages pacman --noconfirm --sync "${__packages[@]}"; }
check::pacman_fix_version() { check::fix_by check::install_fitting_version pacman --noconfirm --sync "$__arg_name=$__version"; }
check::pacman_fix_remove() { check::fix_by check::remove_packages pacman --remove --cascade "${__packages[@]}"; }

check::pacman_list() {
  local -
  set -o pipefail
  command pacman --query | command sed 's/ / installed - /'
}

# Asked for a name that no package has, pacman answers with a provider.
check::pacman_providers() {
  command pacman --deptest "$1" >/dev/null
  case $? in
    0) command pacman --query --quiet "$1" ;;
    127) ;;
    *) return 1 ;;
  esac
}

check::pacman_compare() {
  command vercmp "$1" "$2"
}

check::pacman_dependents() {
  local __going __package
  __going=$(command pacman --remove --cascade --print --print-format %n "$@") || return
  for __package in $__going; do
    [[ " $* " == *" $__package "* ]] || printf '%s\n' "$__package"
  done
}

check::pacman_offers() {
  command pacman --sync --list | command awk -v name="$1" '$2 == name "" { print $3 }'
}

# Given the name of a group, pacman would install all its members.
check::pacman_install() {
  local __package
  for __package in "${@:4}"; do
    if command pacman --sync --groups "$__package" &>/dev/null && [[ -z $(check::pacman_offers "$__package") ]]; then
      check::fail "$__package is a group, not a package; name its members" || return
    fi
  done
  check::pacman_waiting "$@"
}

check::pacman_install_version() { check::pacman_waiting "$@"; }
check::pacman_remove() { check::pacman_waiting "$1" --noconfirm "${@:2}"; }
check::pacman_refresh() { check::pacman_waiting pacman --noconfirm --sync --refresh; }

# pacman does not wait for its lock, which is only a file. One that a crash left behind is not ours to remove.
check::pacman_waiting() {
  local __lock
  __lock=$(command pacman-conf DBPath)db.lck
  if [[ -e $__lock ]]; then printf 'Waiting for %s to go.\n' "$__lock" >&2; fi
  while [[ -e $__lock ]]; do command sleep 1; done
  command "$1" --noprogressbar "${@:2}"
}
