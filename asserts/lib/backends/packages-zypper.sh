# The back end for zypper. packages.sh says what each function does.

check::zypper_fix_install() { check::fix_by check::install_packages zypper --non-interactive install "${__packages[@]}"; }
check::zypper_fix_remove() { check::fix_by check::remove_packages zypper --non-interactive remove "${__packages[@]}"; }

check::zypper_fix_version() {
  check::fix_by check::install_fitting_version zypper --non-interactive install --oldpackage "$__arg_name=$__version"
}

check::zypper_list() { check::rpm_list; }
check::zypper_providers() { check::rpm_providers "$1"; }
check::zypper_compare() { check::rpm_compare "$@"; }
check::zypper_dependents() { check::rpm_dependents "$@"; }

check::zypper_offers() {
  check::zypper_search --details "$1" | command awk -F ' *[|] *' '$3 == "package" { print $4 }'
}

check::zypper_search() {
  check::zypper_waiting zypper --non-interactive search --match-exact --case-sensitive --type package "$@" 2>/dev/null
}

check::zypper_install() {
  local __package
  for __package in "${@:4}"; do
    check::is_plain_rpm_name "$__package" || check::zypper_search --provides "$__package" >/dev/null ||
      check::no_such_package "$__package" || return
  done
  check::zypper_install_version "$@"
}

# zypper removes what a package is the successor of, and may install a package's successor in its place.
check::zypper_install_version() {
  local __plan __package __going
  __plan=$(check::zypper_waiting "${@:1:2}" --xmlout "$3" --dry-run "${@:4}") || check::aloud check::zypper_waiting "${@:1:3}" --dry-run "${@:4}" ||
    return
  for __package in "${@:4}"; do
    [[ $__package == -* || $__plan == *" name=\"${__package%=*}\""* || $__plan != *'<to-install>'* || -z $(check::zypper_offers "${__package%=*}") ]] ||
      check::fail "zypper would install another package in the place of ${__package%=*}" || return
  done
  __going=$(printf '%s\n' "$__plan" | command sed -n '/<to-remove>/,/<\/to-remove>/ s/.*<solvable .*name="\([^"]*\)".*/\1/p')
  check::may_displace "$__going" && check::aloud check::zypper_waiting "$@"
}
check::zypper_remove() { check::aloud check::zypper_waiting "${@:1:3}" --no-clean-deps "${@:4}"; }
check::zypper_refresh() { check::aloud check::zypper_waiting zypper --non-interactive refresh; }

# From 100 to 103 its exit only advises an update, a restart or a reboot.
check::zypper_waiting() {
  ZYPP_LOCK_TIMEOUT=86400 check::if_installed "$1" --quiet "${@:2}" || (($? >= 100 && $? <= 103))
}
