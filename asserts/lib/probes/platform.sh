# What kind of node this is. It is found out once a run, and the CHECK_* facts tell checkbooks.
# Every run starts here, so nothing in this file starts a process if it can help it.

check::detect_platform() {
  check::set_library_path
  local PATH=$__library_path
  export CHECK_OS=linux CHECK_DISTRO=unknown CHECK_FAMILY=unknown CHECK_VERSION='' CHECK_ARCH='' CHECK_INIT=none CHECK_PKG=none
  check::detect_architecture
  check::detect_distribution
  check::detect_init
  check::detect_package_manager
  __init_system=$CHECK_INIT __package_manager=$CHECK_PKG __package_backend=${CHECK_PKG/yum/dnf}
}

# The system's folders come first, sbin too, which an ordinary user's ssh PATH lacks.
check::set_library_path() {
  local __entry __entries=$PATH:
  __library_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
  while [[ -n $__entries ]]; do
    __entry=${__entries%%:*} __entries=${__entries#*:}
    [[ $__entry != /* || :$__library_path: == *":$__entry:"* ]] || __library_path+=:$__entry
  done
}

check::detect_architecture() {
  # The file came with Linux 6.1. A 64-bit bash tells as much, but a 32-bit one may run on either kind of kernel.
  read -r CHECK_ARCH 2>/dev/null </proc/sys/kernel/arch || case $HOSTTYPE in
    x86_64 | aarch64 | riscv64 | s390x) CHECK_ARCH=$HOSTTYPE ;;
    *) CHECK_ARCH=$(command uname -m) ;;
  esac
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

# By what runs, not by what is installed: many a container has a systemctl and no systemd.
check::detect_init() {
  if [[ -d /run/systemd/system ]]; then
    CHECK_INIT=systemd
  elif [[ -e /run/openrc/softlevel ]]; then
    CHECK_INIT=openrc
  elif type -P runsvdir >/dev/null && check::find_runsvdir; then
    CHECK_INIT=runit
  elif [[ -d /etc/init.d && -d /etc/rc3.d ]]; then
    CHECK_INIT=sysv
  fi
}

# Sets __runit_folder to what root's runsvdir watches. Each distribution has its own place for that.
check::find_runsvdir() {
  local __process __status __words
  for __process in /proc/[0-9]*; do
    __status=''
    read -r -d '' __status <"$__process/status"
    [[ $__status == Name:?runsvdir$'\n'*$'\nUid:\t0\t'* ]] || continue
    mapfile -d '' __words <"$__process/cmdline"
    __runit_folder=${__words[1]-}
    [[ $__runit_folder != -P ]] || __runit_folder=${__words[2]-}
    [[ $__runit_folder != /* || ! -d $__runit_folder ]] || return 0
  done
  return 1
} 2>/dev/null

# With several managers installed, the distribution decides. Measuring needs only dpkg or rpm, not what drives them.
check::detect_package_manager() {
  local __choice __choices
  case $CHECK_FAMILY in
    debian) __choices='dpkg-query:apt' ;;
    redhat) __choices='dnf yum rpm:dnf' ;;
    suse) __choices='rpm:zypper' ;;
    arch) __choices=pacman ;;
    alpine) __choices=apk ;;
    *) __choices='apk pacman zypper dnf yum dpkg-query:apt' ;;
  esac
  for __choice in $__choices; do
    type -P "${__choice%:*}" >/dev/null || continue
    CHECK_PKG=${__choice#*:}
    return
  done
}
