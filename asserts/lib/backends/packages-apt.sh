# The back end for dpkg and apt. packages.sh says what each function does.
# shellcheck disable=SC2016 # these are dpkg's and awk's variables

check::apt_fix_install() {
  check::apt_fix_resume
  check::apt_fix_index
  check::fix_by check::install_packages apt-get -qy install "${__packages[@]}"
}

check::apt_fix_version() {
  check::apt_fix_resume
  check::apt_fix_index
  check::fix_by check::install_fitting_version apt-get -qy install "$__arg_name=$__version"
}

check::apt_fix_remove() {
  local __named=("${__packages[@]}") __packages=() __package
  for __package in "${__named[@]}"; do check::apt_add_architectures "$__package"; done
  check::apt_fix_resume
  check::fix_by check::remove_packages apt-get -qy remove "${__packages[@]}"
}

# check::apt_add_architectures NAME [=VERSION]: adds to __packages. To apt, a bare name is of one architecture only.
check::apt_add_architectures() {
  local __condition __versions __architectures __architecture
  check::probe_package "$1"
  if [[ $1 == *:* ]] || ((${#__architectures[@]} < 2)); then
    __packages+=("$1${2-}")
  else
    for __architecture in "${__architectures[@]}"; do __packages+=("$1:$__architecture${2-}"); done
  fi
}

# apt refuses all work after dpkg was interrupted.
check::apt_fix_resume() {
  if check::dpkg_has_journal; then check::fix_by check::apt_resume dpkg --force-confdef --force-confold --configure -a; fi
}

# With the old index, apt would take the package from another repository than the one that was added for it.
check::apt_fix_index() {
  local __source
  for __source in /etc/apt/sources.list /etc/apt/sources.list.d{,/*}; do
    if [[ $__source -nt /var/lib/apt/lists/partial ]]; then check::fix_by check::apt_update apt-get -qy update || return; fi
  done
}

check::apt_list() {
  command dpkg-query -Wf '${Package} ${db:Status-Status} ${Architecture} ${Version}\n'
}

check::dpkg_has_journal() {
  set -- /var/lib/dpkg/updates/[0-9]*
  [[ -e $1 ]]
}

check::apt_providers() {
  local -
  set -o pipefail
  command dpkg-query -Wf '${db:Status-Status} ${Package} ${Provides}\n' | command awk -F '[ ,]+' -v name="$1" '
    /^(installed|triggers)/ { gsub(/\([^)]*\)/, ""); for (i = 3; i <= NF; i++) if ($i == name "") print $2 }'
}

check::apt_compare() {
  command dpkg --compare-versions "0:$1" lt "0:$2" && echo -1 && return
  (($? == 1)) || return
  if command dpkg --compare-versions "0:$1" eq "0:$2"; then echo 0; else echo 1; fi
}

check::apt_dependents() { check::apt_casualties remove "$@"; }

# check::apt_casualties install|remove PACKAGE...: prints the other packages that this would remove.
check::apt_casualties() {
  local -
  set -o pipefail
  # Even a simulation writes apt's caches and its planner's log.
  check::apt apt-get -qy --simulate --allow-change-held-packages -o Dir::Cache::pkgcache= \
    -o Dir::Cache::srcpkgcache= -o Dir::Log::Planner= "$@" | command awk -v named=" ${*:2} " '
      { name = $2; sub(/:.*/, "", name) }
      $1 == "Remv" && !index(named, " " name " ") && !index(named, " " name ":") { print $2 }
      /unmet dependencies|Unsatisfied dependencies/ { is_reason = 1 }
      is_reason { print >"/dev/stderr" }'
}

# By apt's priorities, so that a backport is taken only if nothing else fits, and what is pinned away is not.
check::apt_offers() {
  check::apt_knows "$1" || return
  command apt-cache policy "$1" | command awk '{ sub(/ [(]phased .*/, "") } /^( \*\*\*|    ) [^ ]+ [0-9]+$/ { print $NF, NR, $(NF - 1) }' |
    command sort -k1,1nr -k2,2n | command cut -d ' ' -f 3
}

# The first try may only have met another apt's unfinished work, and `check` waits for the end of that.
check::apt_refresh() {
  check::apt apt-get -qy check &>/dev/null
  check::apt_patiently apt-get -qy update
}

# One repository that is down does not keep the others from serving.
check::apt_update() { { check::prepare_manager && check::apt_refresh; } || :; }

check::apt_install() {
  local __package __condition __versions __casualties __options=()
  for __package in "${@:4}"; do
    check::apt_knows "${__package%=*}" || return
    check::probe_package "${__package%=*}"
    # apt calls a package whose unpacking was cut short "already the newest version".
    if [[ $__condition == half-installed ]]; then __options=(--reinstall); fi
  done
  __casualties=$(check::apt_casualties install "${__options[@]}" "${@:4}") || return
  check::may_displace "$__casualties" || return
  [[ -n $__casualties ]] || __options+=(--no-remove)
  check::apt_patiently "$@" --download-only "${__options[@]}" && check::apt_transact "$@" "${__options[@]}"
}

# apt would not go back to an older version of what the package needs in its very own version, as its -common.
check::apt_install_version() {
  local __packages=() __wanted=("$4") __sibling __at
  for ((__at = 0; __at < ${#__wanted[@]} && __at < 50; __at++)); do
    check::apt_add_architectures "${__wanted[__at]%=*}" "=${__wanted[__at]#*=}"
    for __sibling in $(command apt-cache show "${__wanted[__at]}" 2>/dev/null | command grep -E '^(Pre-)?Depends:' | command tr , '\n' |
      command sed -nE 's/^([A-Za-z-]*Depends:)? ([^ |:]+) \(= ([^)]+)\)$/\2=\3/p'); do
      [[ " ${__wanted[*]} " == *" $__sibling "* ]] || ! check::apt_offers "${__sibling%=*}" 2>/dev/null | command grep -qxF "${__sibling#*=}" ||
        __wanted+=("$__sibling")
    done
  done
  check::apt_install "${@:1:3}" "${__packages[@]}"
}

check::apt_remove() { check::apt_transact "$@" -o DPkg::Options::=--force-remove-reinstreq; }

# dpkg and the packages' scripts say what went wrong on apt's standard output, which a report leaves out, and in its log.
check::apt_transact() {
  local __log=/var/log/apt/term.log __logged=0
  [[ ! -f $__log ]] || __logged=$(command wc -c <"$__log")
  check::apt "$@" && return
  command tail -c "+$((__logged + 1))" "$__log" | command tr -d '\r' | command tail -n 12 >&2
  return 1
}

# apt reads a name that it does not know as a regular expression, or its last `-` or `+` as an order.
check::apt_knows() {
  [[ $1 != *[!a-z0-9-]* && $1 != *- ]] ||
    command apt-cache pkgnames --all-names "${1%:*}" | command grep -qxF -- "${1%:*}" || check::no_such_package "$1"
}

# A dpkg that is still at work holds the lock, and is waited for. Whether that has helped, the next command shows.
check::apt_resume() {
  check::prepare_manager
  check::unattended "$@" || check::apt apt-get -qy check || :
}

# apt can wait for dpkg's lock, but not for those of its lists and its downloads, which the daily timer takes.
check::apt_patiently() {
  local __messages __status __waited=0
  while :; do
    __messages=$(check::apt "$@" 2>&1) && return
    __status=$?
    [[ $__messages == *'E: Could not get lock'* ]] || break
    ((__waited++ > 0)) || printf "Waiting for another program to release apt's lock.\n" >&2
    command sleep 1
  done
  printf '%s\n' "$__messages" >&2
  return "$__status"
}

# check::apt apt-get ARGUMENT...
check::apt() {
  check::unattended "$1" --allow-downgrades -o DPkg::Lock::Timeout=-1 -o APT::Get::AutomaticRemove=false \
    -o APT::Get::Purge=false -o DPkg::Options::=--force-confdef -o DPkg::Options::=--force-confold "${@:2}"
}

check::unattended() {
  DEBIAN_FRONTEND=noninteractive UCF_FORCE_CONFFOLD=1 APT_LISTCHANGES_FRONTEND=none command "$@" </dev/null
}
