# The worker remembers what programs have told it, for a second at most, and forgets it after any fix, teardown or setup
# that runs a command. Nothing else remembers. An answer is text that is not empty, kept by its kind and its subject.

declare -gA __memory=() __recalls=() __has_looked_ahead=()
__memory_since=0

check::forget() {
  __memory_since=0 __recalls=()
  hash -r
}

# check::recall KIND SUBJECT [FUNCTION MOST]: sets __recalled, or fails. If nothing is remembered, FUNCTION gets the
# subjects of this and at most MOST coming checks, to learn about all of them with one program.
check::recall() {
  [[ -n $__run_remembers ]] || return
  check::read_stopwatch
  ((__recalls[$1]++, __run_time >= __memory_since && __run_time < __memory_since + 1000000)) || __memory=() __memory_since=$__run_time
  __recalled=${__memory["$1 $2"]-}
  [[ -n $__recalled ]] || check::look_ahead "$@" && __run_has_recalled=1
}

# check::remember KIND SUBJECT ANSWER
check::remember() {
  [[ -z $__run_remembers ]] || __memory["$1 $2"]=$3
}

# check::anew COMMAND...: without what is remembered.
check::anew() {
  local __run_remembers=''
  "$@"
}

# The helper is called a second time if it has used a remembered answer, and does not hold.
check::is_second_try() { [[ -n $__run_is_second_try ]]; }

# It looks twice as far as the last answers served, so it wastes little where much is being fixed.
check::look_ahead() {
  local __reach=$4 __subject __subjects=()
  local -a __foreseen=()
  local -A __is_taken=()
  [[ -n ${3-} && ${__has_looked_ahead[$1]-} != 'in vain' ]] || return
  if [[ -n ${__has_looked_ahead[$1]-} ]] && ((__recalls[$1] * 2 - 2 < __reach)); then __reach=$((__recalls[$1] * 2 - 2)); fi
  ((__reach > 0)) || return
  __has_looked_ahead[$1]=1 __recalls[$1]=1
  check::foresee "$1" "$__reach"
  for __subject in "${__foreseen[@]}"; do
    [[ -n ${__subjects[0]+x} || $__subject == "$2" ]] || continue
    [[ $__subject == [!-]* && -z ${__is_taken[$__subject]-}${__memory["$1 $__subject"]-} ]] || continue
    __subjects+=("$__subject") __is_taken[$__subject]=1
    ((${#__subjects[@]} <= __reach)) || break
  done
  ((${#__subjects[@]} > 1)) || return
  "$3" "${__subjects[@]}" || __has_looked_ahead[$1]='in vain'
  __recalled=${__memory["$1 $2"]-}
  [[ -n $__recalled ]]
}

# check::foresee KIND COUNT: adds to __foreseen the subjects of this instruction, and about COUNT of those that follow,
# in the coming rounds of the innermost @each too. The compiler takes them from the helpers' `looks up:` lines.
check::foresee() {
  local - __at=$((__run_counter - 1)) __last=${#__run_plan[@]} __steps __word __round __loop=() IFS=$' \t\n'
  set -f
  # shellcheck disable=SC2206 # the variable, the start, the end and the depth
  ((${#__run_loops[@]} == 0)) || { __loop=(${__run_loops[-1]}) && __round=${__run_word_at[__loop[3]]}; }
  eval "__foreseen=(${__run_forecast["$1 $__at"]-})"
  ((${#__foreseen[@]} > 0)) || return 0
  set -- "$1" $(($2 + ${#__foreseen[@]}))
  for ((__steps = 0; ++__at < __last && ${#__foreseen[@]} < $2 && __steps < 5000; __steps++)); do
    if [[ $__at == "${__loop[2]-}" ]]; then
      __word="__run_words_${__loop[3]}[$((++__round))]"
      if [[ -n ${!__word+x} ]]; then local "${__loop[0]}=${!__word}" && __at=${__loop[1]}; fi
    fi
    [[ -z ${__run_forecast["$1 $__at"]-} ]] || eval "__foreseen+=(${__run_forecast["$1 $__at"]})"
  done
}

# check::ask_ahead PROGRAM ARGUMENT...: sets __told as $(…) would. Returns 1 if it fails, and 2 if it takes a second:
# a later check's dead mount must not hang this one.
check::ask_ahead() {
  local __failed
  __told=''
  {
    # Only the first byte is awaited with a timer, which costs bash 5.2 a system call for each.
    read -r -n 1 -t 1 __failed || return 2
    IFS='' read -r -N 1000000 __told
  } < <(
    exec 2>/dev/null
    __told=$(exec "$@")
    printf '%s%s' "$(($? != 0))" "$__told"
  )
  return "$__failed"
}
