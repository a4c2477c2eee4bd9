# A helper's three answers, and what its fix can say. Each function returns the status for the helper to return.

check::fixing() { [[ -n $__fixing ]]; }

# check::differs EXPECTED FOUND: the state does not hold.
check::differs() {
  __expected=$1 __actual=$2
  return 1
}

# check::expect EXPECTED FOUND
check::expect() {
  [[ $1 == "$2" ]] || check::differs "$1" "$2"
}

# check::cannot_tell REASON: nothing was measured, so the check is UNKNOWN and no fix runs.
check::cannot_tell() {
  __doubt=$1
  return 2
}

# check::need PROGRAM...
check::need() {
  local __program
  for __program; do
    type -P -- "$__program" >/dev/null || check::cannot_tell "$__program is not installed" || return
  done
}

# check::unfixable HINT: while measuring, before check::differs. The fix will only fail with HINT.
check::unfixable() {
  __futility=$1
}

# check::fail MESSAGE: the fix cannot go on.
check::fail() {
  printf '%s: %s\n' "$__helper" "$1" >&2
  return 1
}

# check::destructive ACTION: fails unless the user has allowed destruction. While measuring, it gives a dry run the hint.
check::destructive() {
  [[ ${CHECK_ALLOW_DESTRUCTIVE-} != 1 ]] || return 0
  __fix_hint="set CHECK_ALLOW_DESTRUCTIVE=1, or pass --allow-destructive, to $1"
  ! check::fixing || check::fail "$__fix_hint"
}

# check::saved_backup PATH: the report says where the old content is.
check::saved_backup() {
  check::note backup "$1"
}

# check::would_change PATH [itself]: while measuring. A dry run adds the real path to __would_change for the checks that
# follow. With `itself`, it is a link at PATH that changes, not its target.
check::would_change() {
  [[ -n $__dry_run && $__phase != sprint ]] || return 0
  local __real
  if [[ -n ${2-} ]]; then check::resolve_name "$1"; else check::resolve "$1"; fi || return 0
  check::note changes "$__real"
}

# A helper's own --fix measures once more, and would give the assertion's diff again.
check::wants_diff() {
  [[ -n $__show_diff ]] && [[ $__phase == assertion || ($__phase == fix && -n $__has_own_fix) ]]
}

# check::show_diff TEXT: while measuring, if check::wants_diff. TEXT is a unified diff of what the fix would do.
check::show_diff() {
  local __shown=${1:0:32768}
  ((${#1} <= 32768)) || __shown=${__shown%$'\n'*}$'\n[the diff goes on]'
  check::note diff "$__shown"
}
