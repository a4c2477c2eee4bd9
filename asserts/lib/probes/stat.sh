# Modes, owners and the targets of links. In the worker, one stat(1) serves many checks.

# check::probe_stat PATH: sets __bits (octal), __uid, __gid and __owned_by (USER:GROUP), through links.
check::probe_stat() {
  local __recalled
  if ! check::recall stat "$1" check::learn_stats 500 || [[ $__recalled == '>'* ]]; then
    __recalled=$(command stat -L -c '%a/%u/%g/%U:%G' -- "${1/#-/./-}" 2>&1) ||
      check::cannot_tell "cannot look at $1: ${__recalled##*: }" || return
  fi
  __bits=${__recalled%%/*} __recalled=${__recalled#*/} __uid=${__recalled%%/*} __recalled=${__recalled#*/} \
    __gid=${__recalled%%/*} __owned_by=${__recalled#*/}
}

# check::probe_link LINK: sets __points_to.
check::probe_link() {
  local __recalled
  if check::recall stat "$1" check::learn_stats 500 && [[ $__recalled == '>'* ]]; then
    __points_to=${__recalled:1}
    return
  fi
  __points_to=$(command readlink -- "$1" && echo .) || check::cannot_tell "cannot read the link $1" || return
  __points_to=${__points_to%$'\n.'}
}

# check::learn_stats PATH...: a link is remembered as `>TARGET`. Fails if stat hangs.
check::learn_stats() {
  local __path __present=()
  check::stat_ahead "$@"
  case $? in
    0) return 0 ;;
    2) return 1 ;;
  esac
  # Some are missing. But none hangs, so bash may look which.
  for __path; do
    if [[ -e $__path || -L $__path ]]; then __present+=("$__path"); fi
  done
  ((${#__present[@]} < 2)) || check::stat_ahead "${__present[@]}"
}

check::stat_ahead() {
  local __told __told_line __about __paths=("$@") __index=0 __path IFS=$'\n' -
  set -f
  QUOTING_STYLE=literal check::ask_ahead stat -c '%a/%u/%g/%U:%G//%N/' -- "$@" || return
  # shellcheck disable=SC2086 # split into lines
  set -- $__told
  # A newline in a name or a target would put the lines out of step. The last slash makes one at its end count too.
  ((${#__paths[@]} == $#)) || return 0
  for __told_line; do
    __path=${__paths[__index++]} __about=${__told_line#*//}
    case $__about in
      "$__path/") __memory["stat $__path"]=${__told_line%%//*} ;;
      "$__path -> "*) __memory["stat $__path"]='>'${__about:${#__path}+4:-1} ;;
      # BusyBox always quotes a link. So does an old GNU stat, but with escapes.
      "'$__path' -> '"*\'/) [[ $__about == *\\* ]] || __memory["stat $__path"]='>'${__about:${#__path}+7:-2} ;;
    esac
  done
}
