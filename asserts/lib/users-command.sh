# check::users_command COMMAND...: call it in a subshell. It runs with the user's PATH, locale and shell options, but
# finds sbin too, and speaks English, so that what it prints is the same on every node.
check::users_command() {
  PATH=$__user_path:$__library_path LC_ALL=$__user_locale
  export LANGUAGE=C 2>/dev/null
  eval "$__restore_shopts"
  "$@"
}

# check::probe_output COMMAND...: sets __printed, without its last newlines.
check::probe_output() {
  local __ended=0
  __printed=$(
    check::users_command "$@" | command head -c 4194305 | command tr '\0' '\1'
    set -- "${PIPESTATUS[@]}"
    printf .
    exit "$(($2 + $3 > 0 ? 125 : $1))"
  ) || __ended=$?
  ((${#__printed} < 4194306)) || check::cannot_tell "$1 printed more than 4 MiB" || return
  __printed=$(printf %s "${__printed%.}")
  ((__ended != 127)) || check::cannot_tell "command not found: $1" || return
  ((__ended == 0)) || check::cannot_tell "$1 failed (exit $__ended)${__printed:+ after printing ${__printed:0:200}}"
}

# check::output_matches REGEX: after check::probe_output. Sets __hit to the line. Returns 0, 1 or 2.
check::output_matches() {
  [[ -n $__printed ]] || return 1
  __hit=$(printf '%s\n' "$__printed" 2>/dev/null | check::first_match "$1") && return
  (($? == 1)) && return 1
  check::cannot_tell 'the output could not be searched'
}
