# What a command of the user's prints.

# check::probe_output COMMAND...: sets __printed, without its last newlines.
check::probe_output() {
  local __pipe __command __rest __ended=0
  exec {__pipe}< <(check::users_command "$@") || check::cannot_tell "$1 could not be started" || return
  __command=$! __printed=''
  # bash reads a little itself. The rest, after a NUL or 4 KiB, takes programs.
  if IFS='' read -r -d '' -n 4096 -u "$__pipe" __printed; then
    ((${#__printed} == 4096)) || __printed+=$'\1'
    __rest=$(
      set -o pipefail
      command head -c 4194305 <&"$__pipe" | command tr '\0' '\1' && printf .
    ) || __ended=125
    __printed+=${__rest%.}
    ((${#__printed} <= 4194304)) || __ended=flood
    __printed=$(printf %s "$__printed") || __ended=125
  fi
  exec {__pipe}<&-
  [[ $__ended != flood ]] || check::cannot_tell "$1 printed more than 4 MiB" || return
  wait "$__command" || __ended=$?
  while [[ $__printed == *$'\n' ]]; do __printed=${__printed%?}; done
  ((__ended != 127)) || check::cannot_tell "command not found: $1" || return
  ((__ended == 0)) || check::cannot_tell "$1 failed (exit $__ended)${__printed:+ after printing ${__printed:0:200}}"
}

# check::output_matches REGEX: after check::probe_output. Sets __hit to the line. Returns 0, 1 or 2.
check::output_matches() {
  [[ -n $__printed ]] || return 1
  if ((${#__printed} >= 4096)); then
    __hit=$(printf '%s\n' "$__printed" 2>/dev/null | check::first_match "$1") && return
    (($? == 1)) && return 1
    check::cannot_tell 'the output could not be searched'
    return
  fi
  local __rest=${__printed#$'\xef\xbb\xbf'}$'\n'
  while [[ -n $__rest ]]; do
    __hit=${__rest%%$'\n'*} __rest=${__rest:${#__hit}+1} __hit=${__hit%$'\r'}
    if [[ $__hit =~ $1 ]]; then return 0; fi
  done
  return 1
}
