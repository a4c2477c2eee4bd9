# What kind of node this is. It is found out once a run, and the CHECK_* facts tell checkbooks.

check::detect_platform() {
  check::set_library_path
  local PATH=$__library_path
  export CHECK_OS=linux CHECK_DISTRO=unknown CHECK_FAMILY=unknown CHECK_VERSION='' CHECK_ARCH='' CHECK_INIT=none CHECK_PKG=none
  read -r CHECK_ARCH 2>/dev/null </proc/sys/kernel/arch || CHECK_ARCH=$(command uname -m)
  check::detect_distribution
  check::detect_init
  check::detect_package_manager
  __init_system=$CHECK_INIT __package_manager=$CHECK_PKG
}

# The system's folders come first, sbin too, which an ordinary user's ssh PATH lacks.
check::set_library_path() {
  local __entry
  local -a __entries
  __library_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
  IFS=: read -r -a __entries < <(printf '%s\n' "$PATH")
  for __entry in "${__entries[@]}"; do
    [[ $__entry != /* || :$__library_path: == *":$__entry:"* ]] || __library_path+=:$__entry
  done
}

check::detect_distribution() {
  local __release=/etc/os-release __key __setting __like='' __relative
  [[ -r $__release ]] || __release=/usr/lib/os-release
  [[ -r $__release ]] || return 0
  while IFS='=' read -r __key __setting || [[ -n $__key ]]; do
    __setting=${__setting//[\"\']/}
    case $__key in
      ID) CHECK_DISTRO=$__setting ;;
      ID_LIKE) __like=$__setting ;;
      VERSION_ID) CHECK_VERSION=$__setting ;;
    esac
  done <"$__release"
  for __relative in $CHECK_DISTRO $__like; do
    case $__relative in
      debian | ubuntu) CHECK_FAMILY=debian ;;
      rhel | fedora | centos) CHECK_FAMILY=redhat ;;
      suse | opensuse* | sles) CHECK_FAMILY=suse ;;
      arch | alpine) CHECK_FAMILY=$__relative ;;
      *) continue ;;
    esac
    return
  done
  CHECK_FAMILY=$CHECK_DISTRO
}

check::detect_init() {
  if [[ -d /run/systemd/system ]]; then CHECK_INIT=systemd; fi
}

check::detect_package_manager() {
  if type -P dpkg-query >/dev/null; then CHECK_PKG=apt; fi
}
