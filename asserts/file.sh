## assert_file PATH [--mode MODE] [--owner OWNER]
## A regular file is at PATH, with that octal mode and that USER[:GROUP] if they are given. Links are followed.
## fix: creates it empty, with its parents, and sets mode and owner. It never replaces something else.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file() {
  local __kind __real
  if check::fixing; then
    check::resolve "$__path" || return
    [[ -f $__real ]] || check::create_file "$__real" "$__mode" || return
    check::set_attributes "$__real" "$__mode" "$__owner"
    return
  fi
  check::probe_kind "$__path" || return
  case $__kind in
    'a file')
      check::expect_attributes "$__path" "$__mode" "$__owner"
      return
      ;;
    nothing) check::would_change "$__path" ;;
    *) check::unfixable "$__path is $__kind, and is not replaced" ;;
  esac
  [[ $__path != */ ]] || check::unfixable "the name of a file cannot end in /"
  check::differs 'a file' "$__kind"
}

## assert_no_file PATH
## Nothing is at PATH, not even a dangling link.
## fix: moves the file to the backups. Of a link, only the link goes. A directory is left for assert_no_dir, and a
## link that is a system directory, such as /lib, stays.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_no_file() {
  local __kind='a link' __name_alone=$__path
  while [[ $__name_alone == ?*/ ]]; do __name_alone=${__name_alone%/}; done
  if check::fixing; then
    check::remove_file "$__path"
    return
  fi
  [[ -L $__name_alone ]] || check::probe_kind "$__path" || return
  case $__kind in
    nothing) return 0 ;;
    'a directory') check::unfixable "$__path is a directory, which only assert_no_dir removes" ;;
    *) check::remove_file "$__path" ;;
  esac
  check::differs nothing "$__kind"
}

## assert_dir PATH [--mode MODE] [--owner OWNER]
## A directory is at PATH, with that octal mode and that USER[:GROUP] if they are given. Links are followed.
## fix: creates it, with its parents, and sets mode and owner, on this directory alone. It never replaces something else.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_dir() {
  local __kind __real
  if check::fixing; then
    check::resolve "$__path" || return
    [[ -d $__real ]] || command mkdir -p ${__mode:+-m "$__mode"} -- "$__real" || return
    check::set_attributes "$__real" "$__mode" "$__owner"
    return
  fi
  check::probe_kind "$__path" || return
  case $__kind in
    'a directory')
      check::expect_attributes "$__path" "$__mode" "$__owner"
      return
      ;;
    nothing) ;;
    *) check::unfixable "$__path is $__kind, and is not replaced" ;;
  esac
  check::differs 'a directory' "$__kind"
}

## assert_no_dir PATH
## No directory is at PATH, nor a link to one.
## destructive fix: removes it with all that is in it, and keeps no backup. Of a link, only the link goes. It never
## removes /, a system directory, a mount point or a directory that holds one.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_no_dir() {
  local __kind __real __refusal
  check::probe_kind "$__path" || return
  [[ $__kind == 'a directory' ]] || return 0
  check::resolve_name "$__path" || return
  if check::fixing; then
    check::may_remove_tree "$__real" && check::destructive "remove $__path" && command rm -rf -- "$__real"
    return
  fi
  if check::may_remove_tree "$__real"; then check::destructive "remove $__path"; else check::unfixable "$__refusal"; fi
  check::would_change "$__path" itself
  check::differs 'no directory' "$__kind"
}

## assert_file_mode PATH MODE [--max]
## PATH has the octal MODE; 644 and 0644 are the same. With --max, it has no bit that MODE lacks. Links are followed.
## fix: chmod. With --max it only clears bits.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file_mode() {
  local __kind __real __bits __uid __gid __owned_by __goal=$__mode
  [[ -e $__path ]] || check::missing "$__path" "$__mode" || return
  if [[ -n $__max ]]; then
    check::probe_stat "$__path" || return
    ((8#$__bits & ~8#$__mode)) || return 0
    printf -v __goal %03o "$((8#$__bits & 8#$__mode))"
  fi
  if check::fixing; then
    check::resolve "$__path" && check::set_attributes "$__real" "$__goal" ''
    return
  fi
  check::expect_attributes "$__path" "$__goal" '' || { (($? == 1)) && check::differs "${__max:+at most }$__mode" "$__actual"; }
}

## assert_file_owner PATH OWNER
## PATH belongs to OWNER, which is USER, USER:GROUP or :GROUP, by name or by id. Links are followed.
## fix: chown, of PATH alone. Its setuid and setgid bits and its capabilities stay.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file_owner() {
  local __real
  [[ -e $__path ]] || check::missing "$__path" "$__owner" || return
  if check::fixing; then
    check::resolve "$__path" && check::set_attributes "$__real" '' "$__owner"
    return
  fi
  check::expect_attributes "$__path" '' "$__owner"
}

## assert_symlink LINK TARGET
## LINK is a symbolic link that reads TARGET, letter for letter. TARGET need not exist.
## destructive fix: creates the link, with its parents, or repoints it in one step. Only replacing a real file, which
## goes to the backups, or an empty directory counts as destructive.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_symlink() {
  local __kind __points_to
  while [[ $__link == ?*/ ]]; do __link=${__link%/}; done
  if check::fixing; then
    check::place_link "$__link" "$__target"
    return
  fi
  if [[ -L $__link ]]; then
    check::probe_link "$__link" || return
    [[ $__points_to != "$__target" ]] || return 0
    __kind="a link to $__points_to"
  else
    check::probe_kind "$__link" || return
    [[ $__kind == nothing ]] || check::destructive "replace $__link, which is $__kind"
  fi
  check::would_change "$__link" itself
  check::differs "a link to $__target" "$__kind"
}
