# In a row of quick helpers, a probe may ask one program about all the checks that are coming.

check::may_remember() { [[ $__phase == sprint ]]; }

# In a row, a helper that does not hold may be measured again, so it must not use anything up.
check::may_be_repeated() { [[ -n ${__built_in_said+x} ]]; }

# check::look_ahead PATTERN FUNCTION: calls FUNCTION with the words of this check and of each later one in the row
# whose helper matches the glob PATTERN. They are a forecast: key what is remembered by its subject, not by its place.
check::look_ahead() {
  local __coming __coming_code
  for ((__coming = __index + 3; __coming < __stretch_end; __coming += 6)); do
    __coming_code=${__row[__coming]}
    if [[ $__coming_code == check::* ]]; then
      __coming_code=${__coming_code#*check::arguments }
      __coming_code=${__coming_code%'; { check::prepared'*}
      # Expanding ${x:=1}, ${x?} or $((i++)) ahead of its time would change what the check itself sees.
      [[ $__coming_code != *\$[\(\[]* && $__coming_code != *\$\{*[:=?\[!]*\}* ]] || continue
    fi
    # shellcheck disable=SC2053 # it is a pattern
    [[ ${__coming_code%% *} != $1 ]] || eval "$2 $__coming_code"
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
    __told=$(exec "$@" 2>/dev/null)
    printf '%s%s' "$(($? != 0))" "$__told"
  )
  return "$__failed"
}
