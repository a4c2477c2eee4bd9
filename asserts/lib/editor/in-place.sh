# For a file that the editor's draft cannot stand in for. The backup has been made.

check::write_in_place() {
  local __bits __uid __gid __owned_by __narrow
  # Or neither the new content nor the old could be cut to size.
  check::need truncate || return
  if [[ -z $__stamp ]]; then
    check::create_file "$__real" "$__edit_mode" && check::pin "$__real" && __old=$__pinned || return
  fi
  : 2>/dev/null <>"$__old" || check::unwritable || return
  check::probe_stat "$__old" || return
  # Neither the old content nor the new may be open to more people than its own mode allows.
  printf -v __narrow %o "$((8#$__bits & 8#${__edit_mode:-7777} | 8#200))"
  check::set_attributes "$__old" "${__edit_mode:+$__narrow}" "$__edit_owner" || return
  trap '' HUP INT TERM
  if check::overwrite "$__draft"; then
    check::set_attributes "$__old" "${__edit_mode:-$__bits}" ''
  elif check::overwrite "${__backup:-/dev/null}"; then
    check::fail "$__edited could not be written, and has its old content again"
  else
    check::fail "$__edited could not be written; its old content is in $__backup"
  fi
}

# Cut to size afterwards: no reader sees an empty file, and the old content still fits if the disk is full.
check::overwrite() {
  command cat -- "$1" 1<>"$__old" && command truncate -s "$(command stat -c %s -- "$1")" -- "$__old"
}
