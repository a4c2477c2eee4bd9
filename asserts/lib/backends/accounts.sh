# What changes accounts: shadow's tools, or BusyBox's. Each back end, accounts-NAME.sh, names the commands for
#
#   NAME_fix_add_user, NAME_fix_change_user, NAME_fix_remove_user, NAME_fix_join_group,
#   NAME_fix_add_group, NAME_fix_change_group, NAME_fix_remove_group
#
# from the helper's parameters, the __account that was found, the __group_id that is wanted, and a new account's __new_id.

# check::changes_account user|group NAME: sets __tools to the back end.
check::changes_account() {
  check::changes "$1" "$2"
  __tools=shadow
  if type -P useradd >/dev/null; then return; fi
  if check::is_busybox adduser; then __tools=busybox; else check::obstacle "neither useradd nor BusyBox's adduser is installed"; fi
}

# check::is_busybox PROGRAM
check::is_busybox() {
  local __program
  __program=$(type -P -- "$1") && [[ $__program -ef $(type -P busybox) || $(command readlink "$__program") == *busybox* ]]
}

# Sets __shell for a new user.
check::choose_shell() {
  __shell=$__arg_shell
  [[ -n $__arg_system && -z $__shell ]] || return 0
  __shell=$(PATH=/usr/sbin:/sbin:/usr/bin type -P nologin) || __shell=/bin/false
}

# Sets __uid, __group, __home and __shell to what is wanted, where the account has something else.
check::pick_changes() {
  __uid=$__arg_uid __group=${__group_id:-$__arg_group} __home=$__arg_home __shell=$__arg_shell
  if [[ $__uid == "${__account[2]}" ]]; then __uid=''; fi
  if [[ $__group == "${__account[3]}" ]]; then __group=''; fi
  if [[ $__home == "${__account[5]-}" ]]; then __home=''; fi
  if [[ $__shell == "${__account[6]-}" ]]; then __shell=''; fi
}
