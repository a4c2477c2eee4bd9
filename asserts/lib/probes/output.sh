# What a command of the user's prints.

# check::probe_output COMMAND...: sets __printed, without its last newlines.
check::probe_output() {
  local - __ended
  set +m
  # Not <(…), whose status bash loses now and then.
  shopt -s lastpipe
  { shopt -u lastpipe && check::users_command check::become "$@"; } | check::read_printed
  __ended=${PIPESTATUS[*]}
  shopt -u lastpipe
  ((${#__printed} <= 4194304)) || check::cannot_tell "$1 printed more than 4 MiB" || return
  [[ $__ended == *' 0' ]] || check::cannot_tell "what $1 printed could not be read" || return
  while [[ $__printed == *$'\n' ]]; do __printed=${__printed%?}; done
  [[ $__ended != '127 0' ]] || check::cannot_tell "command not found: $1" || return
  [[ $__ended == '0 0' ]] || check::cannot_tell "$1 failed (exit ${__ended% *})${__printed:+ after printing ${__printed:0:200}}"
}

# bash reads a little itself. The rest, after a NUL or 4 KiB, takes programs.
check::read_printed() {
  local __rest
  __printed=''
  IFS='' read -r -d '' -n 4096 __printed || return 0
  ((${#__printed} == 4096)) || __printed+=$'\1'
  __rest=$(
    set -o pipefail
    command head -c 4194305 | command tr '\0' '\1' && printf .
  ) && [[ -n $__rest ]] || return
  __printed+=${__rest%.}
  ((${#__printed} > 4194304)) || __printed=$(printf %s "$__printed")
}

# check::output_matches REGEX: after check::probe_output. Sets __hit to the line. Returns 0, 1 or 2.
check::output_matches() {
  local __wanted_regex=$1
  [[ -n $__printed ]] || return 1
  check::take_regex __wanted_regex || return
  set -- "$__wanted_regex"
  [[ $__printed != $'\xef\xbb\xbf'* ]] || local __printed=${__printed:3}
  if ((${#__printed} >= 4096)); then
    __hit=$(
      printf '%s\n' "$__printed" 2>&- | check::first_match "$1"
      echo ":${PIPESTATUS[*]}"
    )
    [[ $__hit != *:*' 0' ]] || { __hit=${__hit%$'\n'*} && return; }
    [[ $__hit != ':0 1' ]] || return 1
    check::cannot_tell 'the output could not be searched'
    return
  fi
  local __rest=$__printed$'\n'
  while [[ -n $__rest ]]; do
    __hit=${__rest%%$'\n'*} __rest=${__rest:${#__hit}+1} __hit=${__hit//$'\r'/}
    if [[ $__hit =~ $1 ]]; then return 0; fi
  done
  return 1
}

# A program needs no further process. Of a function or a builtin, `hash` keeps no path.
check::become() {
  if hash -- "$1" 2>/dev/null && [[ -n $1 && -n ${BASH_CMDS[$1]-} ]]; then exec -- "$@"; else "$@"; fi
}
