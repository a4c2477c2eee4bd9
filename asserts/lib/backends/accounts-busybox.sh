# The back end for BusyBox's tools. accounts.sh says what each function does.

check::busybox_fix_add_user() {
  local __shell __group=${__arg_group:-${__group_id:+$__arg_name}} __spare_home=''
  check::choose_shell
  # adduser takes a group only by its name.
  if [[ -n $__group && $__group == "$__group_id" ]]; then
    __group=$(command awk -F: -v gid="$__group_id" '$3 == gid { print $1; exit }' /etc/group)
    [[ -n $__group ]] || check::obstacle "there is no group with gid $__group_id"
  elif [[ -z $__group && -n $__arg_system ]]; then
    # adduser would put a system user in nogroup.
    __group=$__arg_name
    check::changes group "$__group"
    check::fix addgroup -S -- "$__arg_name"
    check::changes user "$__arg_name"
  fi
  # It would also take over a home that exists, and open it to everyone.
  if [[ -n $__arg_system || -e ${__arg_home:-/home/$__arg_name} ]]; then __spare_home=1; fi
  check::fix adduser -D -g '' ${__arg_system:+-S} ${__spare_home:+-H} ${__group:+-G "$__group"} ${__new_id:+-u "$__new_id"} \
    ${__arg_home:+-h "$__arg_home"} ${__shell:+-s "$__shell"} -- "$__arg_name"
  [[ -z $__arg_system ]] || return 1
  check::fix_by check::with_no_password chpasswd -e
}

# No password matches `*`. adduser's `!` also locks the account, and an sshd without PAM then refuses its keys.
check::with_no_password() {
  printf '%s:*\n' "$__arg_name" | command "$@"
}

# BusyBox has no usermod.
check::busybox_fix_change_user() {
  local __uid __group __home __shell __entry='' __new_entry
  check::pick_changes
  check::find_local_account passwd "$__arg_name"
  [[ -z $__uid ]] || check::obstacle 'BusyBox cannot change a uid: install shadow'
  [[ -n $__entry ]] || check::obstacle "$__arg_name is not in /etc/passwd"
  printf -v __new_entry %s: "${__account[@]:0:3}" "${__group:-${__account[3]}}" "${__account[4]-}" "${__home:-${__account[5]-}}"
  check::fix_as "edit /etc/passwd: change the line of $__arg_name" \
    check::edit /etc/passwd check::with_entry "$__entry" "$__new_entry${__shell:-${__account[6]-}}"
}

check::with_entry() {
  local __line
  while IFS='' read -r __line || [[ -n $__line ]]; do
    if [[ $__line == "$1" ]]; then __line=$2; fi
    printf '%s\n' "$__line"
  done
}

check::busybox_fix_change_group() {
  check::obstacle 'BusyBox cannot change a gid: install shadow'
  check::shadow_fix_change_group
}

check::busybox_fix_remove_user() { check::fix deluser "$__arg_name"; }
check::busybox_fix_add_group() { check::fix addgroup ${__arg_system:+-S} ${__new_id:+-g "$__new_id"} -- "$__arg_name"; }
check::busybox_fix_remove_group() { check::fix delgroup "$__arg_name"; }
check::busybox_fix_join_group() { check::fix addgroup -- "$__arg_user" "$__arg_group"; }
