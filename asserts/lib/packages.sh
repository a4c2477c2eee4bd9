# Packages, whatever the manager. Each back end, in a packages-*.sh, has these functions:
#
#   NAME_list                      prints `NAME STATE ARCHITECTURE VERSION` for each package; a broken one may lack the last two
#   NAME_providers PACKAGE         prints the installed packages that provide that name
#   NAME_compare A B               prints -1, 0 or 1, for two versions without their epochs
#   NAME_dependents PACKAGE...     prints what a removal would take along
#   NAME_offers PACKAGE            prints the versions that can be installed, the preferred one first
#   NAME_refresh, NAME_install PACKAGE..., NAME_install_version PACKAGE VERSION, NAME_remove PACKAGE...
#
# The first four serve measuring, and write nothing on the node: no cache, no log.

# check::manager VERB ARGUMENT...
check::manager() {
  case $__package_manager in
    apt) "check::apt_$1" "${@:2}" ;;
    dnf | yum) "check::dnf_$1" "${@:2}" ;;
    zypper) "check::zypper_$1" "${@:2}" ;;
    pacman) "check::pacman_$1" "${@:2}" ;;
    apk) "check::apk_$1" "${@:2}" ;;
  esac
}

# Sets __package_list. A row of quick checks asks the manager once.
check::list_packages() {
  [[ -z ${__packages_are_remembered-} ]] || return 0
  [[ $__package_manager != none ]] || check::cannot_tell 'no known package manager is installed' || return
  # No system is without packages, so an empty list is a database that could not be read.
  __package_list=$(check::manager list) || __package_list=''
  [[ -n $__package_list ]] || check::cannot_tell "$__package_manager's list of installed packages cannot be read" || return
  __package_list=$'\n'$__package_list __package_searches=0
  ! check::may_remember || __packages_are_remembered=1
}

# check::find_package NAME: sets __rows to a part of the list that has all rows of that name, and is empty if there is none.
check::find_package() {
  # An index costs as much as twenty searches.
  ((++__package_searches != 20)) || check::index_packages
  __rows=''
  if ((__package_searches >= 20)); then
    __rows=${__package_index[$1]-}
  elif [[ $__package_list =~ $'\n'"$1 "(.*$'\n'"$1 ")?[^$'\n']* ]]; then
    __rows=${BASH_REMATCH[0]}
  fi
}

check::index_packages() {
  local __package_row IFS=$'\n'
  declare -gA __package_index=()
  for __package_row in $__package_list; do __package_index[${__package_row%% *}]+=$__package_row$'\n'; done
}

# check::probe_package NAME: sets __condition (`installed`, `not installed`, or how it is broken) and __versions.
# NAME may end in an architecture, as in libc6:i386 or glibc.i686.
check::probe_package() {
  local __rows __bare_name=$1 __architecture='' __package_row IFS=$'\n'
  check::find_package "$1"
  if [[ -z $__rows && $1 == ?*[:.]?* ]]; then
    __bare_name=${1%[:.]*} __architecture=${1##*[:.]}
    check::find_package "$__bare_name"
  fi
  __condition='not installed' __versions=()
  for __package_row in $__rows; do
    [[ $__package_row == "$__bare_name "* ]] || continue
    # shellcheck disable=SC2086 # split into its columns
    set -- ${__package_row// /$'\n'}
    [[ -z $__architecture || ${3-} == "$__architecture" ]] || continue
    case $2 in
      not-installed | config-files) ;;
      installed | triggers-*) __condition=installed __versions+=("$4") ;;
      *) [[ $__condition == installed ]] || __condition=$2 ;;
    esac
  done
}

# check::probe_providers NAME: after check::probe_package. No provider makes up for a broken package of that very name.
check::probe_providers() {
  __providers=''
  [[ $__condition != 'not installed' ]] || __providers=$(check::manager providers "$1") ||
    check::cannot_tell "$__package_manager cannot say what provides $1"
}

# check::install_packages NAME...: most often the index at hand will do, and refreshing it takes seconds.
check::install_packages() {
  check::prepare_manager || return
  check::manager install "$@" && return
  check::refresh_index || return
  check::manager install "$@"
}

# check::install_fitting_version NAME SPEC
check::install_fitting_version() {
  local __offers __offer
  check::prepare_manager || return
  check::pick_offer "$@" && check::manager install_version "$1" "$__offer" && return
  check::refresh_index || return
  check::pick_offer "$@" ||
    check::fail "no version of $1 on offer fits $2; the repositories have: ${__offers:-none}" || return
  check::manager install_version "$1" "$__offer"
}

# check::pick_offer NAME SPEC: sets __offer, or fails.
check::pick_offer() {
  local __fits
  __offers=$(check::manager offers "$1")
  __offers=${__offers//$'\n'/ }
  for __offer in $__offers; do
    check::match_version "$__offer" "$2" && [[ -n $__fits ]] && return
  done
  return 1
}

# Fails if trying again is of no use. One repository that is down does not keep the others from serving.
check::refresh_index() {
  [[ -z $__fix_hint ]] || return
  printf 'Refreshing the package index, to try again.\n' >&2
  check::manager refresh || :
}

check::remove_packages() {
  check::prepare_manager && check::spare_dependents "$@" && check::manager remove "$@"
}

# check::foresee_removal NAME...: gives a dry run the hint. Asking takes long, so a real run leaves it to the fix.
check::foresee_removal() {
  [[ -z $__dry_run || $__phase == sprint ]] || check::spare_dependents "$@" 2>/dev/null
}

check::spare_dependents() {
  local __dependents
  __dependents=$(check::manager dependents "$@") || check::fail "$* cannot be removed" || return
  [[ -z $__dependents ]] || check::destructive "remove ${__dependents//$'\n'/, } as well"
}

# Packages' scripts and the daemons that they start get the user's locale, not the library's. Messages stay English.
check::prepare_manager() {
  ((EUID == 0)) || check::fail 'only root can change packages; pass --sudo' || return
  export LC_ALL='' LANG=${__user_locale:-${LANG-}} LC_MESSAGES=C LANGUAGE=''
}

check::no_such_package() {
  check::fail "the repositories have no package named $1"
}
