# What a fix of an account must not bring about: a login that no longer works, or rights that nobody asked for.

# check::spare_login: for the user in __account, before its shell or home changes. Sets __missing_home if one is to be made.
check::spare_login() {
  __missing_home=''
  ! check::is_closed_shell "${__account[6]-}" && ! check::is_closed_shell "$__arg_shell" || return 0
  [[ ${__account[2]} == 0 ]] || ! check::is_system_id UID "${__account[2]}" || return 0
  [[ ${__arg_shell:-${__account[6]-}} == "${__account[6]-}" || (-f $__arg_shell && -x $__arg_shell) ]] ||
    check::obstacle "there is no shell $__arg_shell, so $__arg_name could no longer log in: install it first"
  [[ -n $__arg_home && $__arg_home != "${__account[5]-}" && ! -d $__arg_home ]] || return 0
  [[ ! -s ${__account[5]-}/.ssh/authorized_keys ]] ||
    check::obstacle "there is no $__arg_home, and $__arg_name logs in with the keys in ${__account[5]}: move that home first"
  __missing_home=$__arg_home
}

check::is_closed_shell() { [[ $1 == */@(nologin|false) ]]; }

# check::spare_privileged_group: a new user would get the group in __account, which has its name.
check::spare_privileged_group() {
  [[ $__arg_name == @(sudo|wheel|admin|adm|docker|lxd|incus-admin|libvirt|disk|shadow|kmem|staff|systemd-journal) || ${__account[2]} == 0 ]] ||
    return 0
  check::unfixable "the group $__arg_name gives rights, and the new user would be in it: say --group $__arg_name if that is meant"
}

# check::choose_id UID|GID [OWN_HOME]: sets __new_id where the tools might hand out an id that a leaver's files still have.
check::choose_id() {
  local __owners __id __gid __folder __uids __gids __taken __left='' __lowest __highest=60000 __step=1 IFS=$' \t\n'
  __new_id=''
  check::list_homes /home /srv /opt /var/lib /var/mail "${2%/*}" || return 0
  check::read_account_files passwd && check::read_account_files group && check::probe_lowest_id "$1" || return
  if [[ -n $__arg_system ]]; then __highest=$((__lowest - 1)) __lowest=100 __step=-1; fi
  check::fold_space __uids "$(printf '%s\n' "${__tables[passwd]}" | command cut -s -d : -f 3)"
  check::fold_space __gids "$(printf '%s\n' "${__tables[group]}" | command cut -s -d : -f 3)"
  __taken=" $__uids $__gids "
  while read -r __id __gid __folder; do
    [[ $__folder != "${2-}" ]] || continue
    [[ $1 == GID || " $__uids " == *" $__id "* ]] || ((__id < __lowest || __id > __highest)) || __left+="$__id "
    # A new user's own group gets the same number.
    [[ " $__gids " == *" $__gid "* ]] || ((__gid < __lowest || __gid > __highest)) || __left+="$__gid "
  done < <(printf '%s\n' "$__owners")
  [[ -n $__left ]] || return 0
  # As the tools do, it goes on from the last id in use.
  __new_id=$((__step > 0 ? __lowest : __highest))
  for __id in $__taken $__left; do
    ((__id < __lowest || __id >= __highest + (__step < 0) || (__id - __new_id) * __step < 0)) || __new_id=$((__id + __step))
  done
  ((__new_id >= __lowest)) || __new_id=$__highest
  while [[ "$__taken$__left" == *" $__new_id "* ]] || command getent passwd "$__new_id" &>/dev/null; do ((__new_id += __step)); done
}

# check::spare_leavers_home UID OWN_HOME
check::spare_leavers_home() {
  local __owners __id __gid __folder
  check::list_homes /home || return 0
  while read -r __id __gid __folder; do
    [[ $__id != "$1" || $__id == 0 || $__folder == "$2" || $__folder == "/home/$__arg_name" ]] ||
      check::obstacle "uid $1 owns $__folder, which is another's home: choose another uid, or give that folder away"
  done < <(printf '%s\n' "$__owners")
}

# check::list_homes FOLDER...: sets __owners to a line `UID GID PATH` for each thing in them. Fails if there is none.
check::list_homes() {
  local __parent __entries=()
  for __parent; do [[ -z $__parent ]] || __entries+=("$__parent"/*); done
  __owners=$(printf '%s\0' "${__entries[@]}" | command xargs -0 stat -c '%u %g %n' -- 2>/dev/null | command grep -a '^[0-9]* [0-9]* /')
  [[ -n $__owners ]]
}
