# Literal text and regexes in files of any size. bash searches a small file itself, and grep any other.

# check::has_text PATH TEXT [uncommented]: returns 0, 1 or 2, and sets __kind.
check::has_text() {
  local __content
  check::probe_text "$1" 16384 || {
    (($? == 1)) || return 2
    check::grep_text "$@"
    return
  }
  [[ $2 != *$'\n'* || $2 == *$'\r'* ]] || __content=${__content//$'\r\n'/$'\n'}
  [[ $__content == *"$2"* ]] || return 1
  [[ -z ${3-} || $2 == '#'* || $'\n'$__content == *$'\n'"$2"* ]] && return
  [[ $__content != $'\xef\xbb\xbf'* ]] || __content=${__content:3}
  [[ $'\n'$__content =~ $'\n'[[:blank:]]*([^#[:space:]][^$'\n']*)?"$2" ]] && return
  __kind='it only in a comment'
  return 1
}

# The lines with TEXT's first line, each with as many after it as TEXT has, are searched again; for a TEXT of several
# lines, as one line in which \2 stands for a newline.
check::grep_text() {
  local __regex __breaks=${2//[!$'\n']/} __ending=$'\r?\2' __joint=$'\n' __start=$'(^|\2)[[:blank:]]*([^#[:space:]\2][^\2]*)?'
  check::quote_regex "$2"
  [[ $2 != *$'\r'* ]] || __ending=$'\2'
  [[ -z $__breaks ]] || __joint=$'\2' __regex=${__regex//$'\n'/$__ending}
  [[ -n ${3-} && $2 != '#'* ]] || __start=''
  check::print_text "$1" | check::grep "${2%%$'\n'*}" -F -A "${#__breaks}" | command tr '\n' "$__joint" | check::grep "$__start$__regex" -E -q
  case ${PIPESTATUS[*]} in
    *' 0') return 0 ;;
    '0 1 0 1') return 1 ;;
    '0 0 0 1') [[ -z $__start || -n $__breaks ]] || __kind='it only in a comment' && return 1 ;;
    *) check::cannot_read "$1" ;;
  esac
}

# check::print_text PATH: after check::probe_text. Without a BOM, and with \1 for a NUL.
check::print_text() (
  set -o pipefail
  if [[ $__content == $'\xef\xbb\xbf'* ]]; then command tail -c +4 <"$1" | command tr '\0' '\1'; else command tr '\0' '\1' <"$1"; fi
)

# check::grep PATTERN OPTION...: the pattern may be a secret, so grep gets it through a pipe.
check::grep() {
  { printf '%s\n' "$1" | command grep -a "${@:2}" -f /dev/fd/3 3<&0 <&4; } 4<&0
  case ${PIPESTATUS[*]} in '0 0') return 0 ;; '0 1') return 1 ;; *) return 2 ;; esac
}

# check::has_match PATH REGEX: returns 0, 1 or 2, and sets __kind.
check::has_match() {
  local __content __lines __bom __newline __has_nuls __bare
  check::probe_text "$1" 8192 || {
    (($? == 1)) || return 2
    check::print_text "$1" | check::first_match "$2" >/dev/null
    case ${PIPESTATUS[*]} in *' 0') return 0 ;; '0 1') return 1 ;; *) check::cannot_read "$1" || return ;; esac
  }
  check::probe_lines "$1" || return
  for __bare in "${__lines[@]}"; do
    __bare=${__bare%$'\n'}
    [[ ! ${__bare//$'\r'/} =~ $2 ]] || return 0
  done
  return 1
}

# check::first_match REGEX: prints the first line of standard input that matches. Returns 0, 1 or 2.
# No CR counts: sed would take seconds to remove only those that end a line.
check::first_match() {
  command tr -d '\r' | check::grep "$1" -E -m 1
  case ${PIPESTATUS[*]} in *' 0') return 0 ;; '0 1') return 1 ;; *) return 2 ;; esac
}

# check::with_text TEXT: for check::edit.
check::with_text() {
  local __kind __lines __bom __newline __has_nuls __added=${1%$'\n'}
  check::probe_lines "$__old" || return
  if ! check::has_text "$__old" "$1" uncommented; then
    [[ -z $__run_doubt ]] || return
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
