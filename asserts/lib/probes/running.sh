# The node's processes, from /proc.

# check::probe_processes NAME [UID]: sets __pids to those that run under that name, with that effective uid.
check::probe_processes() {
  local __folder __short_name __own_words __words
  __pids=()
  check::read_command_line "/proc/$$"
  __own_words=$__words
  for __folder in /proc/[1-9]*; do
    # It may have ended since.
    IFS='' read -r __short_name 2>/dev/null <"$__folder/comm" || continue
    [[ $__short_name == "${1:0:15}" || $__short_name == "$1" ]] || continue
    check::read_command_line "$__folder"
    ! check::is_of_this_run || continue
    # The kernel keeps 15 bytes of a name. The rest is in the first word, or for a script after its interpreter.
    [[ $__short_name == "$1" || $__words == *[/$'\n']"$1"[$'\n ':]* ]] || continue
    if check::lives_as "$__folder" "${2-}"; then __pids+=("${__folder#/proc/}"); fi
  done
}

# The runner's shells, and in a local run the check command itself.
check::is_of_this_run() {
  [[ $__words == "$__own_words" ]] || [[ $__short_name =~ ^(node|MainThread)$ && $__words =~ [/$'\n']check(\.cjs)?$'\n' ]]
}

# Sets __words to the first three, each between newlines.
check::read_command_line() {
  local -a __first_words=()
  mapfile -d '' -n 3 __first_words 2>/dev/null <"$1/cmdline"
  printf -v __words '\n%s\n' "${__first_words[@]}"
}

# A zombie has ended, unless only its first thread has.
check::lives_as() {
  local __label __one __two __rest __is_zombie=''
  while read -r __label __one __two __rest; do
    case $__label in
      State:) [[ $__one != [ZX] ]] || __is_zombie=1 ;;
      Uid:) [[ -z $2 || $__two == "$2" ]] || return ;;
      Threads:)
        [[ -z $__is_zombie ]] || ((__one > 1))
        return
        ;;
    esac
  done 2>/dev/null <"$1/status"
  return 1
}

# With hidepid, a user sees only their own processes, and so not the first.
check::need_all_processes() {
  local __short_name
  read -r __short_name 2>/dev/null </proc/1/comm || check::cannot_tell "/proc hides other users' processes (hidepid)"
}
