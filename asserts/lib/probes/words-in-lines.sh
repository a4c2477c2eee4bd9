# One word of a line, for --word. A word ends at whatever is no letter or digit, and none of `_ . / @ + -`. A name and the
# `=` after it belong together, so that `audit` is not found in `audit=1`.

# check::word_pattern WORD: sets __word_pattern, whose groups 1 and 3 are all before the word and all after it.
check::word_pattern() {
  local __regex __letters=$'A-Za-z0-9_./@+\x80-\xff'
  check::quote_regex "$1"
  __word_pattern="^((.*[^$__letters-])?)$__regex(([^$__letters=-].*)?)\$"
}

# check::has_word PATH WORD: returns 0, 1 or 2, and sets __kind.
check::has_word() {
  local __word_pattern
  check::word_pattern "$2"
  check::has_text "$1" "$2" && check::has_match "$1" "$__word_pattern"
}

# check::without_word WORD: for check::edit. A line that had nothing else goes, unless it ends a continued one.
check::without_word() {
  local __kind __lines __bom __newline __has_nuls __word_pattern __number __bare __ending __before __after
  check::probe_lines "$__old" || return
  check::word_pattern "$1"
  for __number in "${!__lines[@]}"; do
    [[ ${__lines[__number]} == *"$1"* ]] || continue
    __bare=${__lines[__number]%$'\n'} __bare=${__bare%$'\r'} __ending=${__lines[__number]:${#__bare}}
    while [[ $__bare =~ $__word_pattern ]]; do
      __before=${BASH_REMATCH[1]} __after=${BASH_REMATCH[3]}
      check::drop_separator
      __bare=$__before$__after
    done
    [[ $__bare == *[![:blank:]]* ]] || { ((__number > 0)) && [[ ${__lines[__number - 1]} == *\\"$__newline" ]]; } || __bare='' __ending=''
    __lines[__number]=$__bare$__ending
  done
  check::print_lines "${__lines[@]}"
}

# Takes one separator out of __before or __after. A line keeps its indentation.
check::drop_separator() {
  if [[ $__before =~ ^(.*),[[:blank:]]*$ ]]; then
    __before=${BASH_REMATCH[1]}
  elif [[ $__after =~ ^,[[:blank:]]*(.*)$ ]]; then
    __after=${BASH_REMATCH[1]}
  # In a list such as PATH, an empty item is the current directory.
  elif [[ $__before == *=*: ]]; then
    __before=${__before%:}
  elif [[ $__before =~ =[\"\']?$ && $__after == :* ]]; then
    __after=${__after#:}
  elif [[ $__before =~ [^[:blank:]][[:blank:]]+$ && $__after != [[:blank:]]* && $__before =~ ^(.*[^[:blank:]]) ]]; then
    __before=${BASH_REMATCH[1]}
  elif [[ $__after =~ ^[[:blank:]]+(.*)$ ]]; then
    __after=${BASH_REMATCH[1]}
  fi
}
