# What a fix leaves alone.

# check::may_remove_tree REAL_PATH: fails, with the reason in __refusal, for what no checkbook can mean to remove.
check::may_remove_tree() {
  local __mounted __ignored
  check::spare_system_directory "$1" || return
  __refusal='the mount table cannot be read'
  while read -r __ignored __ignored __ignored __ignored __mounted __ignored; do
    printf -v __mounted %b "${__mounted//\\/\\0}"
    __refusal="$__mounted is a mount point, and is never removed"
    [[ $__mounted/ != "$1"/* ]] || return 1
  done </proc/self/mountinfo
}

# check::spare_system_directory REAL_PATH: likewise. Some of them, such as /lib, are links on most systems.
check::spare_system_directory() {
  local __vital
  __refusal="$1 is a system directory, and is never removed"
  for __vital in / /{bin,boot,dev,etc,home,lib,lib32,lib64,libx32,media,mnt,opt,proc,root,run,sbin,srv,sys,tmp,usr,var} \
    /usr/{bin,lib,lib64,local,sbin,share} /var/{lib,log}; do
    [[ $1 != "$__vital" ]] && [[ -L $1 || ! $1 -ef $__vital ]] || return 1
  done
}

# check::spare_device PATH: a masked unit or a shell's history may be a link to /dev/null, whose mode the system needs.
check::spare_device() {
  local __real
  [[ (-c $1 || -b $1) && -L $1 ]] && check::resolve_name "$1" && [[ $__real != /dev/* ]] && check::resolve "$1" || return 0
  check::unfixable "$1 is a link to the device $__real, which is left alone; name the device itself if that is meant"
}

# check::spare_packaged_target PATH: new content for /etc/localtime would land in the time zone that it leads to.
check::spare_packaged_target() {
  local __real __named=$1
  [[ $__named == /* ]] || __named=$PWD/$__named
  [[ -f $1 && $__named != /@(usr|bin|sbin|lib|lib32|lib64)/* ]] && check::resolve "$1" && [[ $__real == /usr/* ]] || return 0
  case $__package_backend in
    # dpkg may know the file by its name from before /usr was merged.
    apt) command dpkg-query -S "$__real" || command dpkg-query -S "${__real#/usr}" ;;
    dnf | zypper) check::rpm_query --file "$__real" ;;
    pacman) command pacman --query --owns "$__real" ;;
    apk) command apk info --no-network --who-owns "$__real" ;;
    *) [[ $__real != /usr/local/* ]] ;;
  esac &>/dev/null || return 0
  check::unfixable "$1 leads to $__real, which belongs to a package; use assert_symlink, or remove the link first"
}

# check::spare_dotted PATH: `link/.` is the folder that the link leads to.
check::spare_dotted() {
  [[ ! /$1 =~ /\.\.?/*$ ]] || check::unfixable "$1 ends in a dot, and may stand for another folder; name what is to go"
}
