# The back ends for dnf or yum, and for zypper, which share rpm's database. packages.sh says what each function does.

check::dnf_list() { check::rpm_list; }
check::dnf_providers() { check::rpm_providers "$1"; }
check::dnf_compare() { check::rpm_compare "$@"; }
check::dnf_dependents() { check::rpm_dependents "$@"; }

check::zypper_list() { check::rpm_list; }
check::zypper_providers() { check::rpm_providers "$1"; }
check::zypper_compare() { check::rpm_compare "$@"; }
check::zypper_dependents() { check::rpm_dependents "$@"; }

check::rpm_list() {
  check::rpm_query --all --queryformat '%{NAME} installed %{ARCH} %|EPOCH?{%{EPOCH}:}|%{VERSION}-%{RELEASE}\n'
}

check::rpm_providers() {
  local __answer
  __answer=$(check::rpm_query --queryformat '%{NAME}\n' --whatprovides "$1") && printf '%s\n' "$__answer" && return
  [[ $__answer == "no package provides $1" ]]
}

# Before rpm 4.16, vercmp takes a hyphen for a dot, so the release is compared apart.
check::rpm_compare() {
  command rpm --eval "%{lua:
    local version_a, release_a = ('$1'):match('([^-]*)-?(.*)')
    local version_b, release_b = ('$2'):match('([^-]*)-?(.*)')
    local order = rpm.vercmp(version_a, version_b)
    print(order == 0 and rpm.vercmp('0.' .. release_a, '0.' .. release_b) or order)}"
}

check::rpm_dependents() {
  local __answer
  __answer=$(check::rpm_reading --erase --test --allmatches "$@" 2>&1) && return
  [[ $__answer == *' is needed by (installed) '* ]] || check::fail "$__answer" || return
  printf '%s\n' "$__answer" | command sed -n 's/.* is needed by (installed) \(.*\)-[^-]*-[^-]*$/\1/p' | command sort -u
}

check::rpm_query() {
  check::rpm_reading --query --nodigest --nosignature "$@"
}

# Where it may, rpm writes beside its database even to read it, and makes one if there is none. So root asks as nobody.
check::rpm_reading() {
  local __as_nobody=(chroot --userspec=65534:65534 /)
  if ((EUID == 0)) && command "${__as_nobody[@]}" rpm --query --nodigest --nosignature --whatprovides rpm &>/dev/null; then
    command "${__as_nobody[@]}" rpm "$@"
  else
    [[ -d $(command rpm --eval '%{_dbpath}') ]] && command rpm "$@"
  fi
}

# yum and dnf fold long lines, so this goes by words: NAME.ARCH VERSION REPOSITORY, the oldest first.
check::dnf_offers() {
  check::dnf list --showduplicates "$1" 2>/dev/null | command tr -s ' ' '\n' | command awk -v name="$1" '
    is_next { print }
    { is_next = $0 == name || (sub(/\.[^.]*$/, "") && $0 == name) }' | command tac
}

check::dnf_refresh() {
  check::dnf clean expire-cache && check::dnf makecache
}

check::dnf_install() {
  local __package
  for __package; do
    check::is_plain_rpm_name "$__package" || [[ -n $(check::dnf_offers "$__package") ]] ||
      check::dnf provides "$__package" &>/dev/null || check::no_such_package "$__package" || return
  done
  check::dnf install "$@"
}

# yum's `install` exits 0 and leaves a newer version where it is. The helper has the installed one in __version.
check::dnf_install_version() {
  local __verb=install __order
  [[ -z $__version ]] || ! check::order_versions "$2" "$__version" || ((__order >= 0)) || __verb=downgrade
  check::dnf "$__verb" "$1-$2"
}

check::dnf_remove() {
  check::dnf remove --setopt=clean_requirements_on_remove=0 "$@"
}

# It waits for its own lock, unless it was told not to.
check::dnf() {
  check::need "$__package_manager" && command "$__package_manager" -qy --setopt=exit_on_lock=0 "$@"
}

check::zypper_offers() {
  check::zypper search --details --match-exact --case-sensitive --type package "$1" 2>/dev/null |
    command awk -F ' *[|] *' '$3 == "package" { print $4 }'
}

check::zypper_refresh() {
  check::zypper refresh
}

check::zypper_install() {
  local __package
  for __package; do
    check::is_plain_rpm_name "$__package" ||
      check::zypper search --provides --match-exact --case-sensitive --type package "$__package" &>/dev/null ||
      check::no_such_package "$__package" || return
  done
  check::zypper install "$@"
}

check::zypper_install_version() {
  check::zypper install --oldpackage "$1=$2"
}

check::zypper_remove() {
  check::zypper remove --no-clean-deps "$@"
}

# zypper explains a failure on standard output. From 100 to 103 its exit only advises an update, a restart or a reboot.
check::zypper() {
  check::need zypper || return
  [[ $1 == search ]] || local __shown=2
  ZYPP_LOCK_TIMEOUT=86400 command zypper --non-interactive --quiet "$@" >&"${__shown-1}" || (($? >= 100 && $? <= 103))
}

# Both would take `tool-2` for version 2 of `tool`, `tool.rpm` for a file and `Tool` for `tool`.
check::is_plain_rpm_name() {
  [[ $1 != *[!a-z0-9_+-]* && $1 != *-[0-9]* ]]
}
