# Making and removing files, links and directories.

# check::make_parents REAL_PATH
check::make_parents() {
  [[ -d ${1%/*}/ ]] || command mkdir -p -- "${1%/*}"
}

# check::create_file REAL_PATH [MODE]: an empty file. With a MODE still to come, nobody else may open it meanwhile.
check::create_file() {
  local - __created=0
  check::make_parents "$1" || return
  set -C
  [[ -z ${2-} ]] || umask 077
  : >"$1" || __created=1
  umask 022
  return "$__created"
}

# check::place_link LINK TARGET: a rename, so that there is no moment without a link, and none lands inside a directory.
check::place_link() {
  local __real __backup __fresh
  check::resolve_name "$1" && check::make_parents "$__real" || return
  if [[ ! -L $__real && -e $__real ]]; then
    [[ ! $__real -ef $2 || $2 != /* ]] && [[ ! $__real -ef ${__real%/*}/$2 ]] ||
      check::fail "$2 is $1 itself; are LINK and TARGET the wrong way round?" || return
    check::destructive "replace $1 with a link" || return
    if [[ -d $__real ]]; then command rmdir -- "$__real"; else check::back_up "$__real"; fi || return
  fi
  if [[ ! -L $__real && ! -e $__real ]]; then
    command ln -sT -- "$2" "$__real"
    return
  fi
  __fresh=${__real%/*}/.check-link-$BASHPID-$RANDOM
  command ln -sT -- "$2" "$__fresh" && command mv -fT -- "$__fresh" "$__real" && return
  command rm -f -- "$__fresh"
  return 1
}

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
