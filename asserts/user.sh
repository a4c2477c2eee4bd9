## assert_user NAME:account [--system] [--uid UID:account-id] [--group GROUP:account] [--home DIR:account-path] [--shell SHELL:account-path]
## The name service knows the user NAME, with all that is given. GROUP is the primary group, by name or gid.
## `--system`: the uid is below `UID_MIN` of `/etc/login.defs`, unless `--uid` is given too.
## fix: useradd, with a home and a group of the same name, which may exist already. No password lets the user in, but
## a key will. A system user is locked, and gets no home, and `nologin` as its shell.
## For a user that exists, usermod: it moves no home, gives a new uid only to the
## files in the home, and is never used to renumber root or to make a system user of an ordinary one.
## reads: SYSTEM
## changes: SYSTEM FILESYSTEM
## quick
assert_user() {
  local __all_wanted='' __all_found='' __group_id
  local -a __account
  if check::fixing; then
    check::make_user "$__name"
    return
  fi
  check::probe_user "$__name" || return
  ((${#__account[@]} > 0)) || check::differs "the user $__name" 'no such user' || return
  if [[ -n ${__system-} && -z ${__uid-} ]] && ! check::is_system_id UID "${__account[2]}"; then
    check::unfixable "$__name is an ordinary user: give --uid to renumber it"
    check::compare uid 'of a system user' "${__account[2]}"
  fi
  [[ ${__account[2]} != 0 || ${__uid:-0} == 0 ]] || check::unfixable 'uid 0 is never renumbered'
  check::compare uid "${__uid-}" "${__account[2]}"
  if [[ -n ${__group-} ]]; then
    check::probe_gid "$__group" || return
    [[ $__group_id == "${__account[3]}" ]] || check::compare group "$__group" "with gid ${__account[3]}"
  fi
  check::compare home "${__home-}" "${__account[5]-}"
  check::compare shell "${__shell-}" "${__account[6]-}"
  check::compared
}

## assert_no_user NAME:account
## The name service knows no user NAME.
## destructive fix: userdel, which also removes the user's own group. The home and the user's other files stay.
## It never removes a user with uid 0.
## reads: SYSTEM
## changes: SYSTEM
## quick
assert_no_user() {
  local -a __account
  check::probe_user "$__name" || return
  ((${#__account[@]} > 0)) || return 0
  if check::fixing; then
    check::destructive "remove the user $__name" && check::account_tool remove_user "$__name"
    return
  fi
  check::destructive "remove the user $__name"
  ((10#${__account[2]} != 0)) || check::unfixable 'a user with uid 0 is never removed'
  check::differs "no user $__name" "a user with uid ${__account[2]}"
}

## assert_group NAME:account [--system] [--gid GID:account-id]
## The name service knows the group NAME, with that gid if one is given.
## `--system`: the gid is below `GID_MIN` of `/etc/login.defs`, unless `--gid` is given too.
## fix: groupadd. For a group with another gid, groupmod, which leaves files with the old one. Gid 0 is never renumbered.
## reads: SYSTEM
## changes: SYSTEM
## quick
assert_group() {
  local -a __account
  check::probe_group "$__name" || return
  if check::fixing; then
    if ((${#__account[@]} > 0)); then check::account_tool change_group "$__name"; else check::account_tool add_group "$__name"; fi
  elif ((${#__account[@]} == 0)); then
    check::differs "the group $__name" 'no such group'
  elif [[ -n ${__gid-} ]]; then
    [[ ${__account[2]} != 0 ]] || check::unfixable 'gid 0 is never renumbered'
    check::expect "gid $__gid" "gid ${__account[2]}"
  elif [[ -n ${__system-} ]] && ! check::is_system_id GID "${__account[2]}"; then
    check::unfixable "$__name is an ordinary group: give --gid to renumber it"
    check::differs 'gid of a system group' "gid ${__account[2]}"
  fi
}

## assert_no_group NAME:account
## The name service knows no group NAME.
## destructive fix: groupdel, which refuses a user's primary group. It never removes a group with gid 0.
## reads: SYSTEM
## changes: SYSTEM
## quick
assert_no_group() {
  local -a __account
  check::probe_group "$__name" || return
  ((${#__account[@]} > 0)) || return 0
  if check::fixing; then
    check::destructive "remove the group $__name" && check::account_tool remove_group "$__name"
    return
  fi
  check::destructive "remove the group $__name"
  ((10#${__account[2]} != 0)) || check::unfixable 'a group with gid 0 is never removed'
  check::differs "no group $__name" "a group with gid ${__account[2]}"
}

## assert_user_in_group USER:account GROUP:account
## GROUP is USER's primary group, or a supplementary one. Both are exact names. Processes that are running keep the
## groups that they began with.
## fix: adds USER to GROUP, keeping the other groups. It creates neither.
## reads: SYSTEM
## changes: SYSTEM
## quick
assert_user_in_group() {
  local __wanted="$__user in the group $__group" __primary __gids
  local -a __account
  if check::fixing; then
    check::account_tool join_group "$__user" "$__group"
    return
  fi
  check::probe_user "$__user" || return
  __primary=${__account[3]-}
  [[ -n $__primary ]] || check::differs "$__wanted" 'no such user' || return
  check::probe_group "$__group" || return
  ((${#__account[@]} > 0)) || check::differs "$__wanted" 'no such group' || return
  [[ $__primary != "${__account[2]}" && ,${__account[3]-}, != *,"$__user",* ]] || return 0
  # A directory service need not list a group's members.
  __gids=$(command id -G -- "$__user") || check::cannot_tell "id cannot list the groups of $__user" || return
  [[ " $__gids " == *" ${__account[2]} "* ]] || check::differs "$__wanted" "in $(command id -Gn -- "$__user" 2>/dev/null)"
}

## assert_authorized_key USER:account KEY:public-key
## USER's `~/.ssh/authorized_keys` has KEY, a line such as that of a `.pub` file, whatever its comment. Options before
## the key, such as `from="10.0.0.1"`, must be the same wherever the key stands. The file, `.ssh` and the home have an
## owner and a mode that sshd accepts. It does not read sshd's `AuthorizedKeysFile`.
## fix: adds the line, or replaces one with other options; gives `.ssh` and the file to the user, as 700 and 600, if
## sshd would refuse them. It neither creates nor changes the home, and leaves alone one that is another user's.
## reads: FILESYSTEM SYSTEM
## changes: FILESYSTEM SYSTEM
## quick
assert_authorized_key() {
  local __home __bits __uid __gid __owned_by __key_options __key_itself
  local -a __account
  __key=${__key%$'\n'} __key=${__key%$'\r'}
  check::parse_key "$__key" || check::misused 'KEY must be a public key, such as "ssh-ed25519 AAAA… comment"' || return
  check::probe_user "$__user" || return
  if ((${#__account[@]} == 0)); then
    if check::fixing; then check::fail "there is no user $__user"; else check::differs "a key of $__user" 'no such user'; fi
    return
  fi
  __home=${__account[5]-}
  [[ $__home == /* ]] || check::cannot_tell "$__user has no home" || return
  if check::fixing; then
    check::add_key "$__home" "${__account[2]}:${__account[3]}" "$__key"
    return
  fi
  check::spare_others_home "$__home" "${__account[2]}" || return
  check::expect_key "$__home/.ssh/authorized_keys" "$__key" || return
  check::expect_trusted "$__home/.ssh" "${__account[2]}" 100 || return
  check::expect_trusted "$__home/.ssh/authorized_keys" "${__account[2]}" 400 || return
  check::probe_stat "$__home" || return
  # Debian's sshd lets the user's own group write there.
  [[ $__uid != 0 && $__uid != "${__account[2]}" ]] || ((8#$__bits & 8#002 || (8#$__bits & 8#020 && __gid != __account[3]))) || return 0
  check::unfixable "sshd ignores the keys while others can write to $__home: see to its mode and owner"
  check::differs "$__home as sshd wants it" "mode $__bits, owner $__owned_by"
}
