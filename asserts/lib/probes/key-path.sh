# The way to a user's authorized_keys. sshd opens the file as the user, and passes over one that anyone but the user and
# root could have written.

# check::is_trusted PATH UID OWNER_BITS: for .ssh and the file, which the fix can mend. Sets what check::probe_stat does.
check::is_trusted() {
  check::probe_stat "$1" || return
  case $__uid in
    "$2") (((8#$__bits & 8#$3) == 8#$3 && !(8#$__bits & 8#022))) ;;
    0) (((8#$__bits & 8#$3 >> 6) == 8#$3 >> 6 && !(8#$__bits & 8#022))) ;;
    *) return 1 ;;
  esac
}

check::expect_trusted() {
  local __bits __uid __gid __owned_by
  check::is_trusted "$@" && return
  (($? == 1)) || return 2
  check::differs "$1 as sshd wants it" "mode $__bits, owner ${__owned_by%:*}"
}

# check::expect_way_to_key HOME: for the user in __account. sshd judges each folder above where the file really is, up to
# the home, or else to the top. The user must get through them all.
check::expect_way_to_key() {
  local __real __real_home __folder __bits __uid __gid __owned_by __is_judged=1 __seen=$'\n'
  check::resolve "$1" && __real_home=$__real && check::resolve "$1/.ssh/authorized_keys" || return
  for __folder in "${__real%/*}" "$__real_home"; do
    while [[ $__seen != *$'\n'"$__folder"/$'\n'* ]]; do
      __seen+=$__folder/$'\n'
      check::probe_stat "${__folder:-/}" || return
      [[ -z $__is_judged ]] || check::is_closed_to_others || check::refuse_way "others can write to ${__folder:-/}" || return
      check::may_enter "${__folder:-/}" || check::refuse_way "${__account[0]} cannot enter ${__folder:-/}" || return
      [[ $__folder != "$__real_home" ]] || __is_judged=''
      __folder=${__folder%/*}
    done
    __is_judged=''
  done
}

check::refuse_way() {
  [[ -z $__run_doubt ]] || return 2
  check::differs "${__folder:-/} as sshd wants it" "mode $__bits, owner $__owned_by"
  check::unfixable "sshd ignores the keys while $1: see to its mode and owner"
}

# After check::probe_stat. Debian's sshd lets a group write if the user is all that it has.
check::is_closed_to_others() {
  [[ $__uid == 0 || $__uid == "${__account[2]}" ]] && ((!(8#$__bits & 8#002))) || return
  ((8#$__bits & 8#020)) || return 0
  local __user=${__account[0]} __primary=${__account[3]} __others
  local -a __account
  [[ $__package_manager == apt ]] && check::probe_group "${__owned_by#*:}" && [[ ${__account[3]:-$__user} == "$__user" ]] || return
  __others=$'\n'"[^:"$'\n'"]*:[^:]*:[0-9]+:$__gid:"
  [[ $__gid == "$__primary" || -n ${__account[3]-} ]] && [[ ! ${__tables[passwd]/$'\n'"$__user":/$'\n'} =~ $__others ]]
}

# check::may_enter FOLDER: after check::probe_stat. Where the mode leaves it to a group or an ACL, the kernel is asked.
check::may_enter() {
  local __groups
  if [[ ${__account[2]} == 0 ]]; then return 0; fi
  if [[ $__uid == "${__account[2]}" ]]; then ((8#$__bits & 8#100)) && return || return 1; fi
  if (((8#$__bits & 8#011) == 8#011)); then return 0; fi
  __groups=$(command id -G -- "${__account[0]}") && [[ -n $__groups ]] || check::cannot_tell "id cannot list the groups of ${__account[0]}" || return
  if [[ " $__groups " == *" $__gid "* ]]; then ((8#$__bits & 8#010)); else ((8#$__bits & 8#001)); fi && return
  [[ $EUID == "${__account[2]}" && -x $1 ]] || command chroot --userspec="${__account[0]}" / test -x "$1" 2>/dev/null
}

# check::spare_others_home HOME UID: accounts can share a home, as Red Hat's `operator` does root's.
# Handing .ssh to one would lock the other out.
check::spare_others_home() {
  local __bits __uid __gid __owned_by
  [[ -d $1 ]] || return 0
  check::probe_stat "$1" || return
  if [[ $__uid != "$2" && ($__uid != 0 || $1 -ef ~root) ]]; then
    check::unfixable "the home $1 is that of ${__owned_by%:*}, whose keys are left alone"
  fi
  return 0
}
