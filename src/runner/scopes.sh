# The plan is a flat list of instructions, so that a process can fork anywhere in it and go on. Scopes give it its
# nesting. While __verdict is set, nothing runs, and each check gets that outcome.

check::run_until() {
  while ((__counter < $1)); do
    # A sweep measures earlier blocks again.
    [[ -n $__sweep ]] || __blocks=() __block_lines=()
    eval "${__plan_blocks[__counter]-}${__plan[__counter++]}"
  done
}

__lift_verdict='__verdict= __verdict_details=();'

# A scope is the code that undoes it.
check::open_scope() {
  if [[ -z $__verdict ]]; then __scopes+=("$__lift_verdict"); else __scopes+=(''); fi
}

check::close_scope() {
  eval "${__scopes[-1]}"
  unset '__scopes[-1]'
}

# Closes a used file without checks. Its setup was meant for the checks that follow, so its failure stays with them.
check::close_library() {
  local __depth
  if [[ $__verdict == unknown && ${__scopes[-1]} == *"$__lift_verdict"* ]]; then
    for ((__depth = 1; __depth < ${#__scopes[@]}; __depth++)); do __scopes[__depth]=${__scopes[__depth]/"$__lift_verdict"/}; done
  fi
  check::close_scope
}

check::close_scopes() {
  while ((${#__scopes[@]} > 0)); do check::close_scope; done
  __loop_variable=()
}

# Has the scope give a plain variable back the value that it has now.
check::restore_later() {
  if [[ -n ${!1+x} ]]; then printf -v '__scopes[-1]' '%s%s=%q;' "${__scopes[-1]}" "$1" "${!1}"; else __scopes[-1]+="unset -v $1;"; fi
}

check::is_running() {
  [[ -z $__verdict ]] && ! check::stopping && ! check::halted
}

# Makes the last step's outcome that of every check in the scope.
check::adopt_outcome() {
  local -a __details=()
  [[ $__outcome != unknown ]] || check::add_details "$1"
  __verdict=$__outcome __verdict_reason=$__reason __verdict_details=("${__details[@]}")
}

# check::group NAME WRITTEN_NAME
check::group() {
  local __key
  check::open_scope
  __open_groups+=("$1" "$2")
  __scopes[-1]+="unset '__open_groups[-1]' '__open_groups[-1]';"
  for __key in "=$1" "=$2"; do
    [[ -n ${__standing[$__key]-} ]] || __standing[$__key]=holds
  done
}

# check::when LINE CODE LIMIT SENSITIVE REASON
check::when() {
  local __answer __outcome __reason __sensitive=$4
  check::open_scope
  check::is_running || return 0
  check::step condition "$3" check::as_user "$1" "$2"
  check::judge '@when'
  [[ $__answer != differs ]] || __outcome=skipped __reason=$5
  [[ $__answer == holds ]] || check::adopt_outcome condition
}

# check::needs (NAME WRITTEN_NAME)...
check::needs() {
  local __key __written_key __found
  check::open_scope
  while (($# > 0)) && check::is_running; do
    __key="=$1" __written_key="=$2"
    __found=${__standing[$__key]-${__standing[$__written_key]-}}
    case $__found in
      holds) ;;
      '') __verdict=unknown __verdict_reason="needs \"${1:0:200}\", but no earlier check or group has that name" ;;
      skipped) __verdict=skipped __verdict_reason="needs \"${1:0:200}\", which was skipped" ;;
      *) __verdict=skipped __verdict_reason="needs \"${1:0:200}\", which $__found" ;;
    esac
    shift 2
  done
}

# check::each LINE CODE LIMIT SENSITIVE VARIABLE: the instructions up to check::next_word run for each word.
check::each() {
  local __answer __outcome __reason __sensitive=$4 __depth=${#__scopes[@]}
  local -n __words=__words_$__depth
  check::open_scope
  __words=() __loop_variable[__depth]=$5 __loop_start[__depth]=$__counter __loop_index[__depth]=0
  check::is_running || return 0
  if ! (printf -v "$5" %s "${!5-}") 2>/dev/null; then
    __verdict=unknown __verdict_reason="@each cannot set \$$5, which is read-only"
    return
  fi
  check::step condition "$3" check::as_user "$1" "$2"
  check::judge '@each'
  if [[ $__answer == holds ]]; then
    eval "__words=(${__said[arguments]-})"
    __outcome=skipped __reason='@each has no words'
  fi
  if ((${#__words[@]} == 0)); then
    check::adopt_outcome condition
    return
  fi
  check::restore_later "$5"
  printf -v "$5" %s "${__words[0]}"
}

check::next_word() {
  local __depth=$((${#__scopes[@]} - 1))
  # shellcheck disable=SC2178 # a reference to an array
  local -n __words=__words_$__depth
  if ((++__loop_index[__depth] < ${#__words[@]})); then
    printf -v "${__loop_variable[__depth]}" %s "${__words[__loop_index[__depth]]}"
    __counter=${__loop_start[__depth]}
  else
    unset "__loop_variable[$__depth]"
    check::close_scope
  fi
}

# check::require_helpers (HELPER REASON CALLER_IDS)...: for helpers that only a setup can have defined.
check::require_helpers() {
  while (($# > 0)) && check::is_running; do
    declare -F -- "$1" >/dev/null || check::are_left_out "$3" || __verdict=unknown __verdict_reason=$2
    shift 3
  done
}

# A built script selects its checks only when it runs.
check::are_left_out() {
  local __each
  for __each in $1; do [[ "${__amended[__each]-} " == '__role=unselected __if_named= '* ]] || return; done
}
