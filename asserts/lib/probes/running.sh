# The node's processes, from /proc.

# check::probe_processes NAME [UID]: sets __pids to those that run under that name, with that effective uid, and
# __likely_pids to those of which only the first 15 bytes of the name are known.
check::probe_processes() {
  local __folder __short_name __own_name __own_words __words __first_words __sure
  __pids=() __likely_pids=() __is_hidden=1
  check::read_command_line "/proc/$$" || check::cannot_tell '/proc cannot be read' || return
  __own_name=$__short_name __own_words=$__words
  for __folder in /proc/[1-9]*; do
    [[ $__folder != /proc/1 ]] || __is_hidden=''
    # It may have ended since.
    IFS='' read -r __short_name 2>/dev/null <"$__folder/comm" || { check::pass_over "$__folder" && continue; }
    check::may_have_name "$1" || continue
    check::read_command_line "$__folder" || { check::pass_over "$__folder" && continue; }
    ! check::is_of_this_run || continue
    { check::may_have_name "$1" && check::has_name "$__folder" "$1" && check::lives_as "$__folder" "${2-}"; } || continue
    if [[ -n $__sure ]]; then __pids+=("${__folder#/proc/}"); else __likely_pids+=("${__folder#/proc/}"); fi
  done
}

check::pass_over() { [[ ! -d $1 ]] || __is_hidden=1; }

# An interpreter may run a script of that name.
check::may_have_name() {
  case $__short_name in
    "${1:0:15}" | "$1") ;;
    sh | [akz]sh | [bd]ash | mksh | python* | perl* | ruby* | node | nodejs | MainThread | php* | lua* | tclsh* | deno | bun) ;;
    *) return 1 ;;
  esac
}

# check::has_name FOLDER NAME: sets __sure. The kernel keeps 15 bytes of a name, and for a script that env has started,
# the interpreter's. The rest is in the first words, unless the process has changed its title.
check::has_name() {
  local __word __program
  __sure=1
  if [[ $__short_name != "${2:0:15}" && $__short_name != "$2" ]]; then
    for __word in "${__first_words[@]:1}"; do
      [[ $__word != -c && ($__word != -[em] || $__short_name == *sh) ]] || return
      [[ $__word == -* ]] || break
    done
    [[ /$__word == */"$2" ]]
  elif [[ $__short_name != "$2" && $__words != *[/$'\n']"$2"[$'\n ':]* ]]; then
    __program=$(command readlink "$1/exe" 2>/dev/null) || (($? == 1)) || { check::pass_over "$1" && return 1; }
    __program=${__program% (deleted)}
    [[ $__program != */"$2" ]] || return 0
    __sure=''
    [[ ${__program##*/} != "$__short_name"* && $__words != *[/$'\n']"$__short_name"* ]]
  fi
}

# The runner's shells, which have no words while they end or start a program; and in a local run the check command itself.
check::is_of_this_run() {
  [[ $__words == "$__own_words" || ($__short_name == "$__own_name" && ${#__first_words[@]} == 0) ]] ||
    [[ $__short_name =~ ^(node|MainThread)$ && $__words =~ [/$'\n']check(\.cjs)?$'\n' ]]
}

# Sets __first_words, and __words to the same, each between newlines. Then __short_name, as it may just have changed.
check::read_command_line() {
  __first_words=()
  mapfile -d '' -n 4 __first_words 2>/dev/null <"$1/cmdline" && printf -v __words '\n%s\n' "${__first_words[@]:0:3}" &&
    IFS='' read -r __short_name 2>/dev/null <"$1/comm"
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
  check::pass_over "$1"
  return 1
}

# After check::probe_processes. With hidepid, a user sees only their own processes, and so not the first.
check::need_all_processes() {
  [[ -z $__is_hidden ]] || check::cannot_tell "not every process can be seen: does /proc hide other users' (hidepid)?"
}
