## assert_command NAME
## An executable file NAME is in a folder of PATH; with a slash in it, NAME is that very path. Functions and builtins
## do not count.
## no fix: install the package that has it (assert_package), or add its folder to PATH.
## reads: FILESYSTEM
## quick
assert_command() {
  local __kind __folders=$__user_path: __candidate
  if [[ $__name == */* ]]; then
    check::probe_kind "$__name" || return
    [[ -f $__name && -x $__name ]] || check::differs 'an executable file' "${__kind/#a file/a file that is not executable}"
    return
  fi
  while [[ -n $__folders ]]; do
    __candidate=${__folders%%:*} __folders=${__folders#*:} __candidate=${__candidate:-.}/$__name
    [[ ! -f $__candidate || ! -x $__candidate ]] || return 0
  done
  check::differs "$__name on PATH" "none in $__user_path"
}

## assert_output [--is TEXT:any] [--matches REGEX] [--lacks REGEX] [--empty] -- COMMAND...
## COMMAND's standard output is TEXT, has a line that matches, has no line that matches, or is empty; newlines at its
## end do not count. Of several tests, all must pass. If COMMAND fails, the check is UNKNOWN.
## no fix: output does not say how to change it; give the check a fix { } block.
## reads: EXEC
assert_output() {
  local __printed __hit
  [[ -n ${__is+x}$__matches$__lacks$__empty ]] || check::misused 'give --is, --matches, --lacks or --empty' || return
  check::need_regex "$__matches" "$__lacks" && check::probe_output "${__command[@]}" || return
  while [[ $__is == *$'\n' ]]; do __is=${__is%$'\n'}; done
  [[ -z ${__is+x} || $__printed == "$__is" ]] || check::differs "${__is:-no output}" "${__printed:-no output}" || return
  [[ -z $__empty || -z $__printed ]] || check::differs 'no output' "$__printed" || return
  if [[ -n $__matches ]] && ! check::output_matches "$__matches"; then
    [[ -z ${__doubt-} ]] && check::differs "a line that matches $__matches" "${__printed:-no output}"
  elif [[ -n $__lacks ]]; then
    check::output_matches "$__lacks" || return "$(($? == 1 ? 0 : 2))"
    check::differs "no line that matches $__lacks" "$__hit"
  fi
}

## assert_applied PATH... [--adopt] -- COMMAND...
## COMMAND has succeeded since these files or folders last changed in content. This is how a reload follows a changed
## config, even if a run was interrupted between the two. In a dry run, a change that an earlier helper would make counts.
## fix: runs COMMAND, and records that on the node. With --adopt, the first time, if no fix has run yet, it only records.
## reads: FILESYSTEM
## changes: EXEC FILESYSTEM
assert_applied() {
  local __state __record __recorded __digest __why='they have changed since'
  check::locate_record "${__path[@]}" -- "${__command[@]}" && check::probe_record && check::probe_digest "${__path[@]}" || return
  if check::fixing; then
    check::apply
    return
  fi
  case $__recorded in
    '') __why='it has not run yet' ;;
    started) __why='it failed or was interrupted' ;;
    "$__digest") check::would_be_changed "${__path[@]}" && __why='an earlier fix would change them' || return 0 ;;
  esac
  check::differs "${__command[0]} has run since the last change to ${__path[*]}" "$__why"
}
