# What is at a path, and where a path really leads.

# check::probe_kind PATH: sets __kind to `a file`, `a directory`, `a special file`, `a dangling link` or `nothing`.
check::probe_kind() {
  if [[ -f $1 ]]; then
    __kind='a file'
  elif [[ -d $1 ]]; then
    __kind='a directory'
  elif [[ -e $1 ]]; then
    __kind='a special file'
  elif [[ -L $1 ]]; then
    __kind='a dangling link'
    check::confirm_dangling "$1"
  else
    __kind=nothing
    check::confirm_absence "$1"
  fi
}

# check::expand_home VARIABLE: its path begins with a ~ that bash has left, because it was quoted or came from a variable.
check::expand_home() {
  local __first=${!1} __home
  __first=${__first%%/*}
  [[ $__first =~ ^~([A-Za-z_][A-Za-z0-9_.-]*)?$ ]] || return 0
  eval "__home=$__first"
  if [[ $__home == /* ]]; then
    printf -v "$1" %s "$__home${!1:${#__first}}"
  elif [[ ! -e $__first ]]; then
    check::cannot_tell "$__first is nobody's home; for a file of that name, write ./$__first"
  fi
}

# check::missing PATH EXPECTED: the answer of a helper that cannot create PATH. In a dry run an earlier check still may.
check::missing() {
  local __kind
  check::probe_kind "$1" || return
  check::obstacle "$1 does not exist"
  check::differs "$2" "$__kind"
}

# bash's tests are just as false where they may not look, or where a mount is dead.
check::confirm_absence() {
  local __missing __above=$1 __listed
  [[ $__above == /* ]] || __above=./$__above
  while [[ $__above == */* ]]; do
    __missing=${__above##*/} __above=${__above%/*}
    [[ ! -e ${__above:-/} && ! -L $__above ]] || break
  done
  if [[ ! -d $__above/ ]]; then
    [[ -e $__above ]] || check::confirm_dangling "$__above"
    return
  fi
  [[ -x $__above/ ]] || check::cannot_tell "no permission to look into $__above/" || return
  for __listed in "$__above/$__missing"*; do
    [[ $__listed != "$__above/$__missing" || -e $__listed ]] || check::confirm_dangling "$__listed" || return
  done
}

check::confirm_dangling() {
  local __complaint
  # The size, since stat asks the file system only for what it is to print.
  __complaint=$(command stat -L -c %s -- "${1/#-/./-}" 2>&1 >/dev/null)
  case ${__complaint##*: } in
    '' | 'No such file or directory'* | 'Not a directory'* | *'ymbolic link'*) ;;
    *) check::cannot_tell "cannot look at $1: ${__complaint##*: }" ;;
  esac
}

# check::resolve PATH: sets __real to the absolute path, without links, `.` or `..`. It need not exist.
check::resolve() {
  local __ahead=$1/ __part __points_to __hops=0
  if [[ $1 != /* ]]; then
    __ahead=$(pwd -P 2>/dev/null && echo .) || check::cannot_tell "$1 is relative, and the current directory is gone" || return
    __ahead=${__ahead%$'\n.'}/$1/
  fi
  __real=''
  while [[ -n $__ahead ]]; do
    __part=${__ahead%%/*} __ahead=${__ahead#*/}
    if [[ $__part == .. ]]; then
      # The kernel stops here, so what lies beyond was not measured.
      [[ -z ${__takes_care-} || -d $__real/ ]] || check::fail "$1 goes up from $__real, which is no directory" || return
      __real=${__real%/*}
    elif [[ -z $__part || $__part == . ]]; then
      :
    elif [[ $__real/$__part == /proc/self ]]; then
      # readlink would name its own process.
      __real=/proc/$BASHPID
    elif [[ -L $__real/$__part ]]; then
      ((++__hops < 40)) || check::cannot_tell "the links in $1 form a loop" || return
      [[ -z ${__takes_care-} ]] || check::trust_link "$__real/$__part" || return
      check::probe_link "$__real/$__part" || return
      # /proc/PID/root reads `/`, wherever it leads.
      [[ $__real != /proc/* || $__points_to != /* || $__real/$__part -ef $__points_to ]] ||
        check::cannot_tell "$1 leads out of this node's own files" || return
      __ahead=$__points_to/$__ahead
      [[ $__points_to != /* ]] || __real=''
    else
      __real+=/$__part
    fi
  done
  __real=${__real:-/}
}

# check::resolve_name PATH: like check::resolve, but a link at the very end is not followed.
check::resolve_name() {
  local __named=$1
  while [[ $__named == ?*/ ]]; do __named=${__named%/}; done
  [[ $__named == /* ]] || __named=./$__named
  case ${__named##*/} in
    '' | . | ..) check::resolve "$__named" ;;
    *) check::resolve "${__named%/*}/" && __real=${__real%/}/${__named##*/} ;;
  esac
}

# check::leads_to_itself LINK TARGET
check::leads_to_itself() {
  local __link=$1
  [[ $__link == /* ]] || __link=./$__link
  [[ ($2 == /* && $__link -ef $2) || $__link -ef ${__link%/*}/$2 ]]
}

# check::with_care RESOLVER PATH: for a change. It refuses a link that leads nowhere, or that someone may have planted.
check::with_care() {
  local __takes_care=1
  "$@"
}

# Otherwise a user could point ~/.ssh/authorized_keys at /etc/shadow, and have root's next run hand it over.
check::trust_link() {
  local __planter
  [[ -e $1 ]] || check::fail "$1 is a link that leads nowhere" || return
  __planter=$(command stat -c %u -- "$1") || return
  [[ $__planter == 0 || $__planter == "$EUID" || $__planter == "$(command stat -L -c %u -- "$1")" ]] ||
    check::fail "the link $1 belongs to uid $__planter and its target does not, so it is not followed; name the target itself"
}

# check::pin REAL_PATH: sets __pinned to a path that goes on meaning this very file or folder, even if whoever owns a
# folder above it swaps in a link. It lasts as long as this shell.
check::pin() {
  local __descriptor __points_to
  exec {__descriptor}<"$1" || return
  __pinned=/dev/fd/$__descriptor
  check::probe_link "$__pinned" || return
  # FAT has its own idea of case.
  [[ ${__points_to,,} == "${1,,}" ]] || check::fail "$1 was replaced meanwhile, so it is left alone"
}
