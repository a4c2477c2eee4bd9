# The editor's last step: the draft takes the file's place. Another program may write at any moment, and loses nothing.

# Fails if the file has to be written in place, as a bind mount has.
check::rename_draft() {
  local __place=${__draft%/*}/../${__real##*/} __replaced=$__draft
  if [[ -z $__stamp ]]; then
    # A link cannot replace a file that has appeared meanwhile. Not every file system has links.
    command ln -T -- "$__draft" "$__place" || { [[ ! -e $__place ]] && command mv -fT -- "$__draft" "$__place"; }
    return
  fi
  if ! command mv --exchange -T -- "$__draft" "$__place"; then
    __replaced=${__draft%/*}/.check-replaced
    command ln -- "$__place" "$__replaced" || __replaced=$__old
    command mv -fT -- "$__draft" "$__place" || return
  fi
  check::keep_replaced "$__replaced"
} 2>/dev/null

# check::keep_replaced FILE: the old file itself becomes the backup, for whoever still has it open.
check::keep_replaced() {
  local __saved=$__backup __size __backup
  if check::same_bytes "$1" "$__saved"; then
    # Some `ln -f` remove the backup before they find that they cannot link.
    command ln -- "$1" "$__saved.check-link" && command mv -f -- "$__saved.check-link" "$__saved"
    return 0
  fi
  __size=$(command stat -c %s -- "$__saved")
  if check::same_bytes "$__saved" <(command head -c "$__size" -- "$1"); then
    command tail -c "+$((__size + 1))" -- "$1" >>"$__place" && check::warn "another program added to $__edited meanwhile; that is kept" && return
  fi
  check::back_up "$__real" copy "$1" || __backup='no backup, for want of room'
  check::warn "another program changed $__edited at the very moment of the fix; its version is in $__backup"
}
