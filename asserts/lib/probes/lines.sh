# One whole line in a file. A line is the same line whether it ends in LF, in CRLF or with the file.

# check::place_line LINE REPLACE BEFORE: takes the lines to be replaced out of __lines. Sets __place to the index where
# LINE belongs, __is_placed if it is there, and __stray to what is wrong with the first line that is.
check::place_line() {
  local __number=-1 __bare __total=${#__lines[@]}
  __place='' __is_placed='' __stray=''
  for __bare in "${__lines[@]}"; do
    __number=$((__number + 1)) __bare=${__bare%$'\n'}
    if [[ $__bare == "$1" || $__bare == "$1"$'\r' ]]; then
      [[ -n $__place ]] || { __place=$__number __is_placed=1 && continue; }
      [[ -z $__is_placed ]] || continue
      : "${__stray:=it is line $((__number + 1)), after line $((__place + 1)), which it must precede}"
      __lines[__number]=''
    elif [[ -n $2 && ${__bare%$'\r'} =~ $2 ]]; then
      : "${__place:=$__number}" "${__stray:=${__bare%$'\r'} (line $((__number + 1)))}"
      __lines[__number]=''
    elif [[ -n $3 && -z $__place && ${__bare%$'\r'} =~ $3 ]]; then
      __place=$__number
    fi
  done
  : "${__place:=$__total}"
}

check::with_line() {
  local __kind __lines __bom __newline __has_nuls __place __is_placed __stray
  check::probe_lines "$__old" || return
  check::place_line "$@"
  if [[ -z $__is_placed ]]; then
    ((__place < ${#__lines[@]})) || check::end_last_line
    [[ $1 != *$'\r' ]] || __newline=$'\n'
    __lines[__place]=$1$__newline${__lines[__place]-}
  fi
  check::print_lines "${__lines[@]}"
}

# So that the old last line and a new one stay two lines.
check::end_last_line() {
  ((${#__lines[@]} == 0)) || [[ -z ${__lines[-1]} || ${__lines[-1]} == *$'\n' ]] || __lines[-1]+=$__newline
}

# check::spare_kernel_file PATH: what is written to such a file is an order, not its next content.
check::spare_kernel_file() {
  [[ $1 == /proc/* || $1 == /sys/* ]] || return 0
  check::unfixable "$1 is the kernel's, and no line can be added to it or taken out; set it whole, or where it comes from"
}
