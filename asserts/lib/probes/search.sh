# Literal text and regexes in files of any size. bash searches a small file itself; grep thins out any other first.

# check::has_text PATH TEXT [uncommented]: returns 0, 1 or 2, and sets __kind.
check::has_text() {
  local __content __is_cut=''
  check::probe_text "$1" || { (($? == 1)) && check::excerpt "$1" "$2"; } || return 2
  [[ $2 != *$'\n'* || $2 == *$'\r'* ]] || __content=${__content//$'\r\n'/$'\n'}
  if [[ $__content == *"$2"* ]]; then
    [[ -z ${3-} || $2 == '#'* || $'\n'$__content == *$'\n'"$2"* ]] && return
    __content=$'\n'${__content#$'\xef\xbb\xbf'}
    [[ $__content =~ $'\n'[[:blank:]]*([^#[:space:]][^$'\n']*)?"$2" ]] && return
    __kind='it only in a comment'
  fi
  [[ -z $__is_cut ]] || check::cannot_tell "$1 has too many near misses to search" || return
  return 1
}

# Sets __content to the lines with TEXT's first line, each with as many after it as TEXT has. TEXT may be a secret, so
# grep gets it through a pipe.
check::excerpt() {
  local __breaks=${2//[!$'\n']/}
  check::sift "$1" -F -A "${#__breaks}" -f <(printf '%s\n' "${2%%$'\n'*}")
}

# check::sift PATH GREP_ARGUMENT...: sets __content to what grep prints, and __is_cut if there was more.
check::sift() {
  __content=$(
    command tr '\0' '\1' <"$1" | command grep -a "${@:2}" | command head -c 4194304
    echo ":${PIPESTATUS[*]}"
  )
  local __statuses=${__content##*:}
  __content=${__content%:*}
  ((${#__content} < 4194304)) || { __is_cut=1 && return; }
  [[ $__statuses == '0 '[01]' 0' ]] || check::cannot_read "$1"
}

# check::has_match PATH REGEX: returns 0, 1 or 2, and sets __kind.
check::has_match() {
  local __content __lines __bom __newline __has_nuls __bare
  check::need_regex "$2" || return
  check::probe_text "$1" 8192 || case $? in
    1)
      check::first_match "$2" <"$1" >/dev/null
      return
      ;;
    *) return 2 ;;
  esac
  check::probe_lines "$1" || return
  for __bare in "${__lines[@]}"; do
    __bare=${__bare%$'\n'}
    [[ ! ${__bare%$'\r'} =~ $2 ]] || return 0
  done
  return 1
}

# check::first_match REGEX: prints the first line of standard input that matches. Returns 0, 1 or 2.
check::first_match() {
  command tr '\0' '\1' | command sed $'1s/^\xef\xbb\xbf//; s/\r$//' | command grep -a -E -m 1 -f <(printf '%s\n' "$1")
  case ${PIPESTATUS[*]} in
    *' 0') return 0 ;;
    '0 0 1') return 1 ;;
    *) check::cannot_tell 'the search failed' ;;
  esac
}

# check::with_text TEXT: for check::edit.
check::with_text() {
  local __kind __lines __bom __newline __has_nuls __added=${1%$'\n'}
  check::probe_lines "$__old" || return
  if ! check::has_text "$__old" "$1" uncommented; then
    check::end_last_line
    [[ $1 != *$'\r'* ]] || __newline=$'\n'
    __lines+=("${__added//$'\n'/$__newline}$__newline")
  fi
  check::print_lines "${__lines[@]}"
}

# check::without_text TEXT: for check::edit. Looking at the end of what is kept also finds a TEXT of several lines that
# comes about where others were taken out.
check::without_text() {
  local __kind __lines __bom __newline __has_nuls __each __span=${1%$'\n'} __count=0 __window __back
  local -a __kept=()
  check::probe_lines "$__old" || return
  __span=${__span//[!$'\n']/} __span=$((${#__span} + 1))
  for __each in "${__lines[@]}"; do
    __kept[__count++]=$__each __window=''
    for ((__back = __count > __span ? __count - __span : 0; __back < __count; __back++)); do __window+=${__kept[__back]}; done
    [[ $1 == *$'\r'* ]] || __window=${__window//$'\r\n'/$'\n'}
    [[ $__window != *"$1"* ]] || ((__count -= __span))
  done
  check::print_lines "${__kept[@]:0:__count}"
}
