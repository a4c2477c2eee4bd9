# rpm's database, which the back ends for dnf and zypper share.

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

# dnf and zypper would take `tool-2` for version 2 of `tool`, `tool.rpm` for a file and `Tool` for `tool`.
check::is_plain_rpm_name() {
  [[ $1 != *[!a-z0-9_+-]* && $1 != *-[0-9]* ]]
}
