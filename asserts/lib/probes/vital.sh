# What is never removed.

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
