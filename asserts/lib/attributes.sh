# Judging and setting a file's mode and owner. An empty MODE or OWNER asks for nothing.

# check::expect_attributes PATH MODE OWNER
check::expect_attributes() {
  [[ -n $2$3 ]] || return 0
  local __bits __uid __gid __owned_by
  check::probe_stat "$1" || return
  [[ ${2:-$__bits} == "$__bits" && ${3:-$__owned_by} == "$__owned_by" && $3 != *UNKNOWN* ]] || check::judge_attributes "$@"
}

# They are spelt differently, but may be the same.
check::judge_attributes() {
  local __owner_fits=0
  [[ -z $3 ]] || check::is_owner "$3" || __owner_fits=$?
  ((__owner_fits < 2)) || return 2
  if [[ -n $2 ]] && ((8#$2 != 8#$__bits)); then
    printf -v __bits %03o "$((8#$__bits))"
    check::differs "$2${3:+ $3}" "$__bits${3:+ $__owned_by}"
  elif ((__owner_fits != 0)); then
    check::differs "$3" "$__owned_by"
  else
    return 0
  fi
  if check::wants_diff; then check::show_diff "--- $1"$'\n'"+++ $1"$'\n@@ attributes @@\n'"-$__actual"$'\n'"+$__expected"; fi
  return 1
}

# check::is_owner USER[:GROUP]: after check::probe_stat.
check::is_owner() {
  [[ $__owned_by == *UNKNOWN* ]] || [[ $1 != "$__owned_by" && $1 != "${__owned_by%:*}" ]] || return 0
  local __wanted_uid __wanted_gid
  check::probe_owner_ids "$1" || return
  [[ ${__wanted_uid:-$__uid} == "$__uid" && ${__wanted_gid:-$__gid} == "$__gid" ]] && return
  # stat has no name for an id without an account.
  __owned_by=${__owned_by/#UNKNOWN:/$__uid:} __owned_by=${__owned_by/%:UNKNOWN/:$__gid}
  return 1
}

# check::probe_owner_ids USER[:GROUP]: sets __wanted_uid and __wanted_gid: empty if not asked for, `none` if unknown.
check::probe_owner_ids() {
  __wanted_uid='' __wanted_gid=''
  [[ $1 == :* ]] || check::probe_id passwd "${1%%:*}" __wanted_uid || return
  [[ $1 != *:* ]] || check::probe_id group "${1#*:}" __wanted_gid
}

# check::probe_id passwd|group NAME VARIABLE: as for chown, digits are an id unless an account has them for its name.
check::probe_id() {
  local __account='' __content=''
  check::read_text "/etc/$1" 16777216
  if [[ $'\n'$__content =~ $'\n'"$2":[^$'\n']* ]]; then
    __account=${BASH_REMATCH[0]}
  elif [[ $2 != *[!0-9]* ]]; then
    __account=::$2
  elif [[ $2 != -* ]] && type -P getent >/dev/null; then
    __account=$(command getent "$1" "$2") || (($? == 2)) || check::cannot_tell "getent $1 failed" || return
  fi
  __account=${__account#*:*:} __account=${__account%%:*}
  printf -v "$3" %s "${__account:-none}"
}

# check::set_attributes REAL_PATH MODE OWNER
check::set_attributes() {
  [[ -n $2$3 ]] || return 0
  local __bits __uid __gid __owned_by __final_bits __pinned
  # A descriptor and the current folder are pinned already.
  if [[ $EUID == 0 && $1 != /dev/fd/* && $1 != . && (-f $1 || -d $1) && -r $1 ]]; then
    check::pin "$1" || return
    set -- "$__pinned" "$2" "$3"
  fi
  check::probe_stat "$1" || return
  __final_bits=${2:-$__bits}
  if [[ -n $3 ]] && ! check::is_owner "$3"; then
    check::change_owner "$1" "$3" || return
    # chown has cleared these two bits.
    ((!(8#$__bits & 8#6000))) || __bits=''
  fi
  # With fewer than five digits, GNU chmod leaves a directory's setgid bit on.
  if [[ -z $__bits ]] || ((8#$__bits != 8#$__final_bits)); then command chmod -- "00$__final_bits" "$1"; fi
}

# check::change_owner PATH OWNER: after check::is_owner has failed.
check::change_owner() {
  local __wanted_uid __wanted_gid __real_file='' __capabilities=''
  check::probe_owner_ids "$2" || return
  [[ $__wanted_uid != none ]] || check::fail "there is no user ${2%%:*}" || return
  [[ $__wanted_gid != none ]] || check::fail "there is no group ${2#*:}" || return
  # chown also drops a program's capabilities.
  if [[ -f $1 && -x $1 ]] && type -P getcap >/dev/null; then
    # These two tools follow no link.
    __real_file=$(command readlink -f -- "$1")
    __capabilities=$(command getcap "$__real_file")
  fi
  # Both are spelt out: for one that is left out, BusyBox takes that of a link on the way.
  [[ $2 != :* ]] || set -- "$1" "${__owned_by%:*}$2"
  [[ $2 == *:* ]] || set -- "$1" "$2:${__owned_by#*:}"
  command chown -- "$2" "$1" || return
  __capabilities=${__capabilities#"$__real_file "}
  [[ -z $__capabilities ]] || command setcap "${__capabilities#= }" "$__real_file"
}
