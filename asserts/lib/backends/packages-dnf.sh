# The back end for dnf, or yum. packages.sh says what each function does.

check::dnf_fix_install() { check::fix_by check::install_packages "$__package_manager" -qy install "${__packages[@]}"; }
check::dnf_fix_version() { check::fix_by check::install_fitting_version "$__package_manager" -qy install "$__arg_name-$__version"; }
check::dnf_fix_remove() { check::fix_by check::remove_packages "$__package_manager" -qy remove "${__packages[@]}"; }

check::dnf_list() { check::rpm_list; }
check::dnf_providers() { check::rpm_providers "$1"; }
check::dnf_compare() { check::rpm_compare "$@"; }
check::dnf_dependents() { check::rpm_dependents "$@"; }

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
  for __package in "${@:4}"; do
    check::is_plain_rpm_name "$__package" || [[ -n $(check::dnf_offers "$__package") ]] ||
      check::dnf provides "$__package" &>/dev/null || check::no_such_package "$__package" || return
  done
  check::dnf_install_alone "$@"
}

# dnf would install a package's successor in its place, and remove what the package is the successor of.
check::dnf_install_alone() {
  local __plan
  __plan=$(check::if_installed "$1" --assumeno --setopt=exit_on_lock=0 --setopt=obsoletes=0 "${@:3}" 2>&1 </dev/null)
  [[ $__plan =~ Transaction\ Summary|Nothing\ to\ do ]] || check::fail "${__plan:-$1 gave no answer}" || return
  check::may_displace "$(printf '%s\n' "$__plan" | command awk '
    /^ [^ ]/ { coming = $1 }
    $1 == "replacing" { name = $2; if (NF < 5) sub(/\.[^.]*$/, "", name); if (name != coming) print name }')" || return
  check::dnf_waiting "${@:1:2}" --setopt=obsoletes=0 "${@:3}"
}

# yum's `install` exits 0 and leaves a newer version where it is.
check::dnf_install_version() {
  local __condition __versions __version __order=0
  check::probe_package "$__arg_name"
  check::pick_newest "${__versions[@]}" && [[ -n $__version ]] && check::order_versions "$__offer" "$__version"
  if ((__order < 0)); then check::dnf downgrade "$4"; else check::dnf_install_alone "$@"; fi
}

check::dnf_remove() { check::dnf_waiting "${@:1:3}" --setopt=clean_requirements_on_remove=0 "${@:4}"; }

check::dnf() { check::dnf_waiting "$__package_manager" -qy "$@"; }

# It waits for its own lock, unless it was told not to.
check::dnf_waiting() { check::if_installed "${@:1:2}" --setopt=exit_on_lock=0 "${@:3}"; }
