# The facts probe. Its parts run side by side, so one that fails or hangs leaves only its own facts out.

# check::probe_node CALL...: the calls are those of requirements.sh.
check::probe_node() {
  local __part __index
  check::fact bash "${BASH_VERSION%%(*}" uid "$EUID" hostname "$HOSTNAME"
  check::detect_platform
  check::fact os "$CHECK_OS" distro "$CHECK_DISTRO" family "$CHECK_FAMILY" version "$CHECK_VERSION" \
    arch "$CHECK_ARCH" init "$CHECK_INIT" pkg "$CHECK_PKG"
  for __part in user kernel load memory disk mount lock; do
    PATH=$__library_path "check::find_$__part" &
  done
  for ((__index = 1; __index <= $#; __index++)); do
    check::find_shortfall "$((__index - 1))" "${!__index}" &
  done
  wait
}

# check::fact (NAME VALUE)...
check::fact() { check::emit facts "$@"; }

check::find_shortfall() {
  local __shortfall=''
  eval "$2"
  check::emit requirement index "$1" status "$?" shortfall "${__shortfall:0:500}"
}

check::find_user() {
  local __name
  __name=$(command id -un) && check::fact user "$__name"
}

check::find_kernel() {
  local __release
  read -r __release </proc/sys/kernel/osrelease && check::fact kernel "$__release"
}

check::find_load() {
  local __load __cpus
  read -r __load _ </proc/loadavg && check::fact load "$__load"
  __cpus=$(command nproc) && check::fact cpus "$__cpus"
}

check::find_memory() {
  local __name __kibibytes
  while read -r __name __kibibytes _; do
    case $__name in
      MemTotal:) check::fact memory_total $((__kibibytes * 1024)) ;;
      MemAvailable:) check::fact memory_available $((__kibibytes * 1024)) ;;
    esac
  done </proc/meminfo
}

check::find_disk() {
  local __block __total __available __inodes __free_inodes
  read -r __block __total __available __inodes __free_inodes < <(command stat -f -c '%S %b %a %c %d' /) || return
  # A file system that has no fixed size, or no fixed number of inodes, says 0.
  ((__total == 0)) || check::fact disk_total $((__block * __total)) disk_available $((__block * __available))
  ((__inodes == 0)) || check::fact inodes_available "$__free_inodes"
}

# Of several mounts on /, the last is the one in use.
check::find_mount() {
  local __point __options __answer=''
  while read -r _ __point _ __options _; do
    [[ $__point == / ]] || continue
    __answer=false
    [[ ,$__options, != *,ro,* && ,$__options, != *,emergency_ro,* ]] || __answer=true
  done </proc/self/mounts
  [[ -z $__answer ]] || check::fact root_read_only "$__answer"
}

# Only looks: taking a lock to test it could make a package manager fail.
check::find_lock() {
  local __file __pid
  for __file in /var/lib/dpkg/lock{-frontend,} /var/lib/apt/lists/lock /var/cache/apt/archives/lock \
    {/var/lib,/usr/lib/sysimage}/rpm/.rpm.lock /lib/apk/db/lock; do
    if [[ -e $__file ]] && check::is_locked "$__file"; then check::fact package_lock "$__file" && return; fi
  done
  for __file in /var/lib/dnf/rpmdb_lock.pid /var/cache/dnf/{metadata,download}_lock.pid /run/{yum,zypp}.pid; do
    __pid=''
    read -r __pid <"$__file"
    if [[ $__pid =~ ^[0-9]+$ && -d /proc/$__pid ]]; then check::fact package_lock "$__file" && return; fi
  done
  [[ ! -e /var/lib/pacman/db.lck ]] || check::fact package_lock /var/lib/pacman/db.lck
}

# The device in /proc/locks is not stat's on btrfs or an overlay. So the inode decides, and then the holder's open
# files, where they may be seen.
check::is_locked() {
  local __inode __pid __place __descriptor
  __inode=$(command stat -L -c %i "$1") || return
  while read -r _ _ _ _ __pid __place _; do
    [[ $__place == *:*:"$__inode" ]] || continue
    [[ -r /proc/$__pid/fd ]] || return 0
    for __descriptor in "/proc/$__pid/fd"/*; do
      [[ ! $__descriptor -ef $1 ]] || return 0
    done
  done </proc/locks
  return 1
}
