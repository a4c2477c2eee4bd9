# A regex is POSIX extended. That reads the escapes of Perl and Python as letters, so they are translated or refused.

# check::take_regex VARIABLE...: translates the regex in each. It may be empty.
check::take_regex() {
  local __variable __regex
  for __variable; do
    __regex=${!__variable-}
    [[ $__regex != *[\\?]* && $__regex != *\[:* ]] || check::translate_regex "$__regex" || return
    # shellcheck disable=SC2319 # 2 is how [[ says that it does not compile
    [[ -z $__regex || '' =~ $__regex ]] || (($? == 1)) || check::cannot_tell "not a POSIX extended regex: ${!__variable}" || return
    printf -v "$__variable" %s "$__regex"
  done
}

check::translate_regex() {
  local __rest=$1 __next __members __repeats=''
  __regex=''
  while [[ -n $__rest ]]; do
    __next=${__rest:0:1} __rest=${__rest:1}
    case $__next${__rest:0:1} in
      \[*) check::translate_brackets || return ;;
      \\[AzZ]) __next=${__rest:0:1} __next=${__next/A/^} __next=${__next/[zZ]/\$} __rest=${__rest:1} ;;
      \\[bB1-9] | \\[!A-Za-z0-9]) __next+=${__rest:0:1} __rest=${__rest:1} ;;
      \\[SHDW]) __rest=${__rest,} && check::take_escape && __next="[^$__members]" ;;
      \\?)
        check::take_escape || return
        case $__members in [\]\\^]) __next=\\$__members ;; *) __next="[$__members]" ;; esac
        ;;
      # A lazy repetition finds a match where a greedy one does.
      \?*) [[ -z $__repeats ]] || __next='' ;;
    esac
    __regex+=$__next __repeats=''
    if [[ $__next == [*+?] || ($__regex == *\} && $__regex =~ [^\\]\{[0-9,]+\}$) ]]; then __repeats=1; fi
  done
}

# After a backslash in __rest. Sets __members to what it stands for inside brackets.
check::take_escape() {
  case $__rest in
    t*) __members=$'\t' ;;
    s*) __members='[:space:]' ;;
    h*) __members='[:blank:]' ;;
    d*) __members='0-9' ;;
    w*) __members='[:alnum:]_' ;;
    x[2-7][0-9A-Fa-f]* | x09*) printf -v __members %b "\\${__rest:0:3}" && __rest=${__rest:2} ;;
    [nr]*) check::cannot_tell "a regex is tried on each line without its ending, so it cannot have \\${__rest:0:1}" || return ;;
    *) check::cannot_tell "a POSIX regex has no \\${__rest:0:1}" || return ;;
  esac
  __rest=${__rest:1}
}

# After a [ in __rest. Sets __next. POSIX has no escapes in here: a ] must come first, and a - last.
check::translate_brackets() {
  local __opening='[' __first='' __listed='' __last='' __class='^\[(:[a-z]+:|\..+\.|=.=)\]' __closes_later='^\\\][^[]*\]'
  [[ ! $__rest =~ ^(:[a-z]+:)\] ]] || check::cannot_tell "a class needs two pairs of brackets: [[${BASH_REMATCH[1]}]]" || return
  [[ $__rest != ^* ]] || __opening+=^ __rest=${__rest:1}
  [[ $__rest != \]* ]] || __first=']' __rest=${__rest:1}
  while [[ -n $__rest && $__rest != \]* ]]; do
    if [[ $__rest =~ $__class ]]; then
      __members=${BASH_REMATCH[0]} __rest=${__rest:${#BASH_REMATCH[0]}}
    elif [[ $__rest == \\[A-Za-z]* ]]; then
      __rest=${__rest:1}
      check::take_escape || return
      case $__members in -) __last=- __members='' ;; \]) __first=']' __members='' ;; ^) __members='[.^.]' ;; esac
    elif [[ $__rest == \\-[!\]]* || $__rest == -\]* ]]; then
      __last=- __members='' __rest=${__rest#*-}
    elif [[ $__rest =~ $__closes_later ]]; then
      __first=']' __members='' __rest=${__rest:2}
    elif [[ $__rest == \\\\* ]]; then
      __members=\\ __rest=${__rest:2}
    else
      __members=${__rest:0:1} __rest=${__rest:1}
    fi
    __listed+=$__members
  done
  __next=$__opening$__first$__listed$__last${__rest:0:1} __rest=${__rest:1}
}

# check::quote_regex TEXT: sets __regex to one that matches just that.
check::quote_regex() {
  local __special
  __regex=$1
  for __special in \\ . \[ \( \) \* + \? \{ \| ^ \$; do __regex=${__regex//"$__special"/"\\$__special"}; done
}
