# The back end for shadow's tools. accounts.sh says what each function does.

check::shadow_fix_add_user() {
  local __shell __group=${__group_id:-$__arg_group} __own_group=''
  check::choose_shell
  [[ -n $__group ]] || __own_group=1
  if [[ -n $__arg_system ]]; then
    check::fix useradd -r -M ${__own_group:+-U} ${__group:+-g "$__group"} ${__new_id:+-u "$__new_id"} \
      ${__arg_home:+-d "$__arg_home"} -s "$__shell" -- "$__arg_name"
  else
    # No password matches `*`. The tools' own `!` also locks the account, and an sshd without PAM then refuses its keys.
    # And PAM refuses them once a password has expired, even if there is none.
    check::fix useradd -m -p '*' -K PASS_MAX_DAYS=-1 ${__own_group:+-U} ${__group:+-g "$__group"} ${__new_id:+-u "$__new_id"} \
      ${__arg_home:+-d "$__arg_home"} ${__shell:+-s "$__shell"} -- "$__arg_name"
  fi
}

# Only what differs is given: usermod refuses -u and -d while the user has a process.
check::shadow_fix_change_user() {
  local __uid __group __home __shell
  check::pick_changes
  check::fix usermod ${__uid:+-u "$__uid"} ${__group:+-g "$__group"} ${__home:+-d "$__home"} ${__shell:+-s "$__shell"} -- "$__arg_name"
}

check::shadow_fix_remove_user() { check::fix userdel -- "$__arg_name"; }
check::shadow_fix_add_group() { check::fix groupadd ${__arg_system:+-r} ${__new_id:+-g "$__new_id"} -- "$__arg_name"; }
check::shadow_fix_change_group() { check::fix groupmod -g "$__arg_gid" -- "$__arg_name"; }
check::shadow_fix_remove_group() { check::fix groupdel -- "$__arg_name"; }

# usermod would split the group's name at commas, and take digits for a gid.
check::shadow_fix_join_group() { check::fix gpasswd -a "$__arg_user" -- "$__arg_group"; }
