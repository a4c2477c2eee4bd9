# Packages, whatever the manager. Each back end, in a packages-*.sh, has these functions:
#
#   NAME_list                      prints `NAME STATE ARCHITECTURE VERSION` for each package; a broken one may lack the last two
#   NAME_providers PACKAGE         prints the installed packages that provide that name
#   NAME_compare A B               prints -1, 0 or 1, for two versions without their epochs
#   NAME_dependents PACKAGE...     prints what a removal would take along
#   NAME_offers PACKAGE            prints the versions that can be installed, the preferred one first
#   NAME_fix_install, NAME_fix_remove      name the commands for __packages
#   NAME_fix_version                       names the command for the helper's package in __version
#   NAME_install, NAME_install_version, NAME_remove      run those commands, which they get as their arguments
#   NAME_refresh
#
# The first four serve measuring, and write nothing on the node: no cache, no log.

check::list_packages() {
  local __recalled
  check::recall packages all || check::read_packages
}

check::read_packages() {
  local __listed
  [[ $__package_manager != none ]] || check::cannot_tell 'no known package manager is installed' || return
  # No system is without packages, so an empty list is a database that could not be read.
  __listed=$("check::${__package_backend}_list") && [[ -n $__listed ]] ||
    check::cannot_tell "$__package_manager's list of installed packages cannot be read" || return
  check::set_table packages "$__listed"
  check::remember packages all 'in its table'
}

# check::probe_package NAME: sets __condition (`installed`, `not installed`, or how it is broken), __versions and
# __architectures.
# NAME may end in an architecture, as in libc6:i386 or glibc.i686.
check::probe_package() {
  local __rows __bare_name=$1 __architecture='' __package_row IFS=$'\n'
  check::find_rows packages ' ' "$1"
  if [[ -z $__rows && $1 == ?*[:.]?* ]]; then
    __bare_name=${1%[:.]*} __architecture=${1##*[:.]}
    check::find_rows packages ' ' "$__bare_name"
  fi
  __condition='not installed' __versions=() __architectures=()
  for __package_row in $__rows; do
    [[ $__package_row == "$__bare_name "* ]] || continue
    # shellcheck disable=SC2086 # split into its columns
    set -- ${__package_row// /$'\n'}
    [[ -z $__architecture || ${3-} == "$__architecture" ]] || continue
    case $2 in
      not-installed | config-files) continue ;;
      installed | triggers-*) __condition=installed __versions+=("$4") ;;
      *) [[ $__condition == installed ]] || __condition=$2 ;;
    esac
    __architectures+=("${3-}")
  done
}

# check::probe_providers NAME: after check::probe_package. No provider makes up for a broken package of that very name.
check::probe_providers() {
  __providers=''
  [[ $__condition != 'not installed' ]] || __providers=$("check::${__package_backend}_providers" "$1") ||
    check::cannot_tell "$__package_manager cannot say what provides $1"
}

# check::changes_packages NAME...
check::changes_packages() {
  check::changes package "$*"
  ((EUID == 0)) || check::obstacle 'only root can change packages; pass --sudo'
}

# check::foresee_removal NAME...: gives a dry run the hint. Asking takes long, so a real run leaves it to the fix.
check::foresee_removal() {
  local __dependents
  check::is_dry_run && __dependents=$("check::${__package_backend}_dependents" "$@" 2>/dev/null) || return 0
  [[ -z $__dependents ]] || check::destructive "remove ${__dependents//$'\n'/, } as well"
}
