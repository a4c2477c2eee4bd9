# What the compiler puts into code that measures, where bash would take "could not look" for "found nothing".
# A `doubt` makes the check UNKNOWN. A `blind` note does so only if the check would be `ok`, and a `stumbled` one only if
# standard error also tells of a refusal.

check::watch_missing_commands() {
  # shellcheck disable=SC2317 # bash calls it
  command_not_found_handle() { check::not_found "$1"; }
}

check::not_found() {
  local __run_caller
  check::find_caller
  printf '%s: line %s: %s: command not found\n' "${BASH_SOURCE[0]}" "${__run_caller:-$__run_library_line}" "$1" >&2
  if [[ $1 == assert_* ]]; then check::note unknown "there is no helper ${1:0:200}"; else check::note missing "${1:0:200}"; fi
  [[ -z ${__run_in_substitution-} ]] || check::note doubt 'a command among its words was not found'
  return 127
}

# Stands before a command that is named by its path, for which bash does not call command_not_found_handle.
check::by_path() {
  [[ $1 != */* || -e $1 ]] || check::not_found "$1" || return
  "$@" || return
}

# check::negated grep|test|other STAGE...: follows a `! pipeline`, which `set -e` alone lets fail.
check::negated() {
  local __status=$? __exits=("${PIPESTATUS[@]}") __exit
  for __exit in "${__exits[@]}"; do
    if ((__exit == 126 || __exit == 127)); then check::note doubt "a command after ! could not run (exit $__exit)"; fi
  done
  if [[ $1 != other && $__exit == 2 ]]; then check::note doubt "$1 after ! failed (exit 2), so it measured nothing"; fi
  check::weigh_stages 'after !' "${@:2}"
  return "$__status"
}

__run_substituted_by=check::substituted

# check::substituted IGNORED STAGE...: ends a $(…).
check::substituted() {
  local __status=$? __exits=("${PIPESTATUS[@]}")
  check::weigh_stages "in \$(…)" "${@:2}"
  return "$__status"
}

# check::weigh_stages WHERE STAGE...: judges __exits. A STAGE is `PROGRAM:PATTERN`, with the exits that mean that it could
# not look, and then `:` if another exit may mean that too.
check::weigh_stages() {
  local __where=$1 __exit __pattern
  # In a group, the exits are those of its last pipeline.
  (($# == ${#__exits[@]} + 1)) || set -- "$1"
  for __exit in "${__exits[@]}"; do
    (($# == 0)) || shift
    __pattern=${1-:} __pattern=${__pattern#*:}
    # shellcheck disable=SC2053 # a pattern
    if ((__exit == 0 || __exit == 141)); then
      : # The next stage had seen enough.
    elif check::was_killed "$__exit"; then
      check::note doubt "a command $__where was killed (exit $__exit)"
    elif [[ $__exit == ${__pattern%:} ]]; then
      check::note blind "${1%%:*} $__where failed (exit $__exit), so it measured nothing"
    elif ((__exit == 126 || __exit == 127 || (__exit > 128 && __exit < 160 && __exit != 137 && __exit != 143))); then
      check::note blind "a command $__where did not run to its end (exit $__exit)"
    elif [[ $__pattern == *: ]]; then
      check::note stumbled "${1%%:*} $__where was refused (exit $__exit), so it measured nothing"
    fi
  done
}

# check::was_killed STATUS [COMMAND]. A time limit of the block's own is an answer, and BusyBox's timeout ends with the signal.
# So is the end of a job that the block waits for.
check::was_killed() {
  (($1 == 137 || $1 == 143 || $1 == 152)) &&
    [[ ! " ${__run_user_code-} ${2-} ${__run_words[*]:0:2}" =~ [^-_.[:alnum:]](timeout\ +[-0-9$\"]|wait\ +[$\"%]) ]]
}

# Follows a stage that has redirections, and sets __run_stage itself. A redirection that fails gives 1, as no match does.
check::redirected() {
  [[ -n $__run_stage ]] || check::note doubt 'a redirection after ! failed, so its command never ran'
  return "${__run_stage:-1}"
}

# check::see_globs PATTERN...: where bash may not look, a glob matches nothing, or too little.
check::see_globs() {
  local - __pattern __part __folder __match __folders __matches IFS=''
  for __pattern; do
    [[ ($__pattern == *[*?]* || $__pattern == *\[*\]*) && $__pattern != *://* ]] || continue
    __folders=(./)
    [[ $__pattern != /* ]] || __folders=(/)
    set +f
    shopt -s nullglob
    shopt -u failglob
    while [[ -n $__pattern ]]; do
      __part=${__pattern%%/*} __pattern=${__pattern:${#__part}+1} __matches=()
      for __folder in "${__folders[@]}"; do
        # A process may have ended since.
        [[ ! -d $__folder ]] || [[ -x $__folder && (-r $__folder || $__part != *[*?[]*) ]] || {
          check::note doubt "no permission to look into ${__folder:0:500}, for a glob"
          return 0
        }
        # shellcheck disable=SC2086 # a glob, though its quotes are lost
        [[ -z $__pattern ]] || for __match in "$__folder"$__part "$__folder$__part"; do
          [[ ! -d $__match || ${__matches[*]: -1} == "${__match%/}/" ]] || __matches+=("${__match%/}/")
        done
      done
      __folders=("${__matches[@]}")
    done
  done
}

# check::watch_globs WORDS [PARAMETER...]: the words are bash, and are expanded here but for their globs.
check::watch_globs() {
  local - __words __options=$BASHOPTS
  set -f
  eval "shift; __words=($1)"
  [[ ${__words[*]} == *[*?[]* ]] || return 0
  check::see_globs "${__words[@]}"
  [[ $__options == *nullglob* ]] || shopt -u nullglob
  [[ $__options != *failglob* ]] || shopt -s failglob
}
