# What changes accounts: shadow's tools, or BusyBox's. The user's and group's options are those of the helper.

# check::account_tool ACTION ARGUMENT...
check::account_tool() {
  if type -P useradd >/dev/null; then
    "check::shadow_$1" "${@:2}"
  elif check::is_busybox adduser; then
    "check::busybox_$1" "${@:2}"
  else
    check::fail "neither useradd nor BusyBox's adduser is installed"
  fi
}

# check::is_busybox PROGRAM
check::is_busybox() {
  local __program
  __program=$(type -P -- "$1") && [[ $__program -ef $(type -P busybox) || $(command readlink "$__program") == *busybox* ]]
}

# check::make_user NAME
check::make_user() {
  local __group_id=''
  local -a __account
  if [[ -n ${__group-} ]]; then
    check::probe_gid "$__group" || return
    [[ -n $__group_id ]] || check::fail "there is no group $__group: put assert_group before this check" || return
  fi
  check::probe_user "$1" || return
  if ((${#__account[@]} > 0)); then
    check::account_tool change_user "$1"
    return
  fi

  # The tools refuse to make a user's own group if one of that name is there.
  if [[ -z $__group_id ]]; then
    check::probe_group "$1" || return
    __group_id=${__account[2]-}
  fi
  [[ -z ${__system-} || -n ${__shell-} ]] || __shell=$(PATH=/usr/sbin:/sbin:/usr/bin type -P nologin) || __shell=/bin/false
  check::account_tool add_user "$1"
}

# No password matches `*`. The tools' own `!` also locks the account, and an sshd without PAM then refuses its keys.
check::shadow_add_user() {
  local -a __kind_of_user=(-m -p '*')
  [[ -z ${__system-} ]] || __kind_of_user=(-M -r)
  command useradd "${__kind_of_user[@]}" ${__uid:+-u "$__uid"} ${__home:+-d "$__home"} ${__shell:+-s "$__shell"} \
    "${__group_id:+-g}${__group_id:--U}" -- "$1"
}

# Only what differs is given: usermod refuses -u and -d while the user has a process.
check::shadow_change_user() {
  local -a __changed=()
  [[ ${__uid:-${__account[2]}} == "${__account[2]}" ]] || __changed+=(-u "$__uid")
  [[ ${__group_id:-${__account[3]}} == "${__account[3]}" ]] || __changed+=(-g "$__group_id")
  [[ ${__home:-${__account[5]}} == "${__account[5]}" ]] || __changed+=(-d "$__home")
  [[ ${__shell:-${__account[6]}} == "${__account[6]}" ]] || __changed+=(-s "$__shell")
  command usermod "${__changed[@]}" -- "$1"
}

check::shadow_remove_user() { command userdel -- "$1"; }
check::shadow_add_group() { command groupadd ${__system:+-r} ${__gid:+-g "$__gid"} -- "$1"; }
check::shadow_change_group() { command groupmod -g "$__gid" -- "$1"; }
check::shadow_remove_group() { command groupdel -- "$1"; }

# usermod would split the group's name at commas, and take digits for a gid.
check::shadow_join_group() { command gpasswd -a "$1" -- "$2"; }

check::busybox_add_user() {
  local __group_name=${__group_id:+${__group:-$1}} __spare_home=''
  # adduser takes a group only by its name.
  [[ $__group_name != "${__group_id:-none}" ]] || __group_name=$(command awk -F: -v gid="$__group_id" '$3 == gid { print $1; exit }' /etc/group)
  [[ -z $__group_id || -n $__group_name ]] || check::fail "there is no group with gid $__group_id" || return
  # adduser would put a system user in nogroup.
  if [[ -z $__group_name && -n ${__system-} ]]; then
    command addgroup -S -- "$1" || return
    __group_name=$1
  fi
  # It would also take over a home that exists, and open it to everyone.
  [[ -z ${__system-} && ! -e ${__home:-/home/$1} ]] || __spare_home=1
  command adduser -D -g '' ${__system:+-S} ${__spare_home:+-H} ${__uid:+-u "$__uid"} ${__home:+-h "$__home"} ${__shell:+-s "$__shell"} \
    ${__group_name:+-G "$__group_name"} -- "$1" || return
  [[ -n ${__system-} ]] || printf '%s:*\n' "$1" | command chpasswd -e
}

# BusyBox has no usermod.
check::busybox_change_user() {
  local __entry='' IFS=:
  [[ ${__uid:-${__account[2]}} == "${__account[2]}" ]] || check::fail 'BusyBox cannot change a uid: install shadow' || return
  check::find_local_account passwd "$1"
  [[ -n $__entry ]] || check::fail "$1 is not in /etc/passwd" || return
  __account[3]=${__group_id:-${__account[3]}} __account[5]=${__home:-${__account[5]-}} __account[6]=${__shell:-${__account[6]-}}
  local __new_entry=${__account[*]} IFS=$' \t\n'
  check::edit /etc/passwd check::with_entry "$__entry" "$__new_entry"
}

check::with_entry() {
  local __line
  while IFS='' read -r __line || [[ -n $__line ]]; do
    [[ $__line != "$1" ]] || __line=$2
    printf '%s\n' "$__line"
  done
}

check::busybox_remove_user() { command deluser "$1"; }
check::busybox_add_group() { command addgroup ${__system:+-S} ${__gid:+-g "$__gid"} -- "$1"; }
check::busybox_change_group() { check::fail 'BusyBox cannot change a gid: install shadow'; }
check::busybox_remove_group() { command delgroup "$1"; }
check::busybox_join_group() { command addgroup -- "$1" "$2"; }
