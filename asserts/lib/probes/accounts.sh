# Users and groups, as the name service gives them. No database is ever listed: a directory may hold millions.

declare -gA __account_sources=()

# check::probe_user NAME: sets __account to its fields (name, password, uid, gid, comment, home, shell), or to none.
check::probe_user() { check::probe_account passwd "$1"; }

# check::probe_group NAME: likewise (name, password, gid, members).
check::probe_group() { check::probe_account group "$1"; }

check::probe_account() {
  local __entry='' __recalled
  check::recall accounts "$1" || check::read_account_files "$1" || return
  __account=()
  case ${__account_sources[$1]} in ' files '* | ' compat '*) check::find_local_account "$1" "$2" ;; esac
  [[ -n $__entry ]] || { check::ask_name_service "$1" "$2" && check::split_entry; }
}

check::split_entry() {
  local IFS=: -
  set -f
  # shellcheck disable=SC2206 # split at the colons
  __account=($__entry)
}

# The files answer most questions without a process.
check::read_account_files() {
  local IFS=$'\n' __line __sources=files
  local -a __lines=()
  # getent would say "not found".
  [[ ! -e /etc/$1 ]] || mapfile -t __lines 2>/dev/null <"/etc/$1" || check::cannot_tell "/etc/$1 cannot be read" || return
  check::set_table "$1" "${__lines[*]}"
  __lines=()
  [[ ! -e /etc/nsswitch.conf ]] || mapfile -t __lines 2>/dev/null </etc/nsswitch.conf || __sources=unreadable
  for __line in "${__lines[@]}"; do
    [[ $__line != *"$1"* || ! $__line =~ ^[[:space:]]*$1[[:space:]]*: ]] || __sources=${__line#*:}
  done
  check::fold_space __sources "${__sources%%#*}"
  __account_sources[$1]=" $__sources "
  check::remember accounts "$1" 'in its table'
}

# check::find_local_account DATABASE NAME: sets __entry and __account. A line without proper ids is no account.
check::find_local_account() {
  local __rows __ids
  check::find_rows "$1" : "$2"
  while [[ -n $__rows ]]; do
    __entry=${__rows%%$'\n'*} __rows=${__rows:${#__entry}+1}
    [[ $__entry == "$2":*:*:* && ($1 == group || $__entry == *:*:*:*:*) ]] || continue
    check::split_entry
    __ids=${__account[2]:-none}
    [[ $1 == group ]] || __ids+=${__account[3]:-none}
    [[ $__ids == *[!0-9]* ]] || return 0
  done
  __entry='' __account=()
}

check::ask_name_service() {
  local __lookup=$2
  if ! type -P getent >/dev/null; then
    [[ ${__account_sources[$1]} =~ ^(\ (files|compat|systemd))+\ $ ]] || check::need getent
    return
  fi
  # getent takes digits for an id. id tries them as a name first.
  if [[ $1 == passwd && $2 != *[^0-9]* ]]; then
    __lookup=$(command id -u "$2" 2>/dev/null) || {
      check::has_answered id
      return
    }
  fi
  __entry=$(command getent "$1" "$__lookup") || (($? == 2)) || check::cannot_tell "getent $1 failed" || return
  __entry=${__entry%%$'\n'*}
  [[ ! $2 =~ ^[[:space:]+-]*[0-9]+$ || $__entry == "$2":* ]] || __entry=''
}

# check::probe_gid GROUP: a name, or else a number. Sets __group_id, which is empty if there is no such group.
check::probe_gid() {
  local -a __account
  check::probe_group "$1" || return
  __group_id=${__account[2]-}
  [[ -n $__group_id || $1 == *[^0-9]* ]] || __group_id=$1
}

# check::probe_membership USER GROUP: sets __outside to why USER is not in GROUP, or to nothing.
check::probe_membership() {
  local __primary __gids
  local -a __account
  __outside='no such user'
  check::probe_user "$1" || return
  __primary=${__account[3]-}
  [[ -n $__primary ]] || return 0
  __outside='no such group'
  check::probe_group "$2" || return
  ((${#__account[@]} > 0)) || return 0
  __outside=''
  if [[ $__primary == "${__account[2]}" || ,${__account[3]-}, == *,"$1",* ]]; then return 0; fi
  # A directory service need not list a group's members.
  __gids=$(command id -G -- "$1") || check::cannot_tell "id cannot list the groups of $1" || return
  [[ " $__gids " == *" ${__account[2]} "* ]] || __outside="in $(command id -Gn -- "$1" 2>/dev/null)"
  return 0
}

# check::is_system_id UID|GID ID
check::is_system_id() {
  local __lowest
  check::probe_lowest_id "$1" || return
  (($2 < __lowest || $2 == 65534))
}

# check::probe_lowest_id UID|GID: sets __lowest to the first id of an ordinary account.
check::probe_lowest_id() {
  local __kind __content
  check::probe_text /etc/login.defs 1048576 || return 2
  __lowest=1000
  [[ ! $'\n'$__content =~ .*$'\n'[[:blank:]]*$1_MIN[[:blank:]]+([1-9][0-9]*) ]] || __lowest=${BASH_REMATCH[1]}
}
