# Modes, owners and the targets of links. In a row of quick helpers, one stat(1) serves them all.

declare -gA __known_stats=() __known_links=()
__has_learnt_stats=''

# check::probe_stat PATH: sets __bits (octal), __uid, __gid and __owned_by (USER:GROUP), through links.
check::probe_stat() {
  [[ -n $__has_learnt_stats ]] || check::learn_stats
  local __facts=${__known_stats[$1]-}
  if [[ -z $__facts ]]; then
    __facts=$(command stat -L -c '%a/%u/%g/%U:%G' -- "${1/#-/./-}" 2>&1) ||
      check::cannot_tell "cannot look at $1: ${__facts##*: }" || return
  fi
  __bits=${__facts%%/*} __facts=${__facts#*/} __uid=${__facts%%/*} __facts=${__facts#*/} __gid=${__facts%%/*} __owned_by=${__facts#*/}
}

# check::probe_link LINK: sets __points_to.
check::probe_link() {
  [[ -n $__has_learnt_stats ]] || check::learn_stats
  __points_to=${__known_links[$1]-}
  [[ -z $__points_to ]] || return 0
  __points_to=$(command readlink -- "$1" && echo .) || check::cannot_tell "cannot read the link $1" || return
  __points_to=${__points_to%$'\n.'}
}

# Only a sprinter ever remembers anything, and that ends with it.
check::learn_stats() {
  check::may_remember || return 0
  local __coming_path __coming_paths=() __present_paths=()
  __has_learnt_stats=1
  check::look_ahead 'assert_@(file*|dir|symlink)' check::foresee_stat
  check::stat_ahead "${__coming_paths[@]}"
  (($? == 1)) || return 0
  # Some are missing. But none hangs, so bash may look which.
  for __coming_path in "${__coming_paths[@]}"; do
    [[ ! -e $__coming_path && ! -L $__coming_path ]] || __present_paths+=("$__coming_path")
  done
  check::stat_ahead "${__present_paths[@]}"
}

check::foresee_stat() {
  case "$*" in
    assert_file_mode* | assert_file_owner* | assert_symlink* | *' --mode '* | *' --owner '*)
      [[ ${2:--} == -* ]] || __coming_paths+=("$2")
      ;;
  esac
}

check::stat_ahead() {
  (($# > 1)) || return 0
  local __told __told_line __about IFS=$'\n' -
  set -f
  QUOTING_STYLE=literal check::ask_ahead stat -c '%a/%u/%g/%U:%G//%N/' -- "$@" || return
  # shellcheck disable=SC2206 # split into lines
  local -a __told_lines=($__told)
  # A newline in a name or a target would put the lines out of step. The last slash makes one at its end count too.
  ((${#__told_lines[@]} == $#)) || return 0
  for __told_line in "${__told_lines[@]}"; do
    __about=${__told_line#*//} __about=${__about%/}
    case $__about in
      "$1") __known_stats[$1]=${__told_line%%//*} ;;
      "$1 -> "*) __known_links[$1]=${__about:${#1}+4} ;;
      # BusyBox always quotes a link. So does an old GNU stat, but with escapes.
      "'$1' -> '"*\') [[ $__about == *\\* ]] || __known_links[$1]=${__about:${#1}+7:-1} ;;
    esac
    shift
  done
}
