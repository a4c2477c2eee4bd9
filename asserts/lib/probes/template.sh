# Templates: `{{ name }}` and `{{ map.key }}` are filled in, once, and all else is text.

# check::fill_template SOURCE: replaces what is wanted (see content.sh) with the filled-in text.
check::fill_template() {
  local __content=${__wanted_parts[0]-}
  { [[ -z $__wanted_file ]] || check::read_text "$__wanted_file" 16777216; } && ((${#__wanted_parts[@]} < 2)) ||
    check::cannot_tell 'a template must be text, of less than 16 MiB' || return
  [[ $1 != *.j2 || $__content != *'{%'* ]] ||
    check::cannot_tell "$1 has Jinja's {% … %}, which --template would write out as text: it only fills in names" || return
  check::fill_in || return
  __wanted_file='' __wanted_parts=("$__content")
}

# Fills in __content. bash copies a text whenever it cuts or lengthens it, so this splits it once and joins it once.
check::fill_in() {
  local - IFS='{' __piece __tag __value __braces='' __filled=() __escape=$'\\{\\{[[:blank:]]*"\\{\\{"[[:blank:]]*\\}\\}'
  local -A __values=()
  set -f
  # Until the end, this stands for the braces that are to be written as they are.
  while [[ $__content =~ $__escape ]]; do __content=${__content//"${BASH_REMATCH[0]}"/$__nul}; done
  # The dots keep the first and the last piece from being empty.
  __content=.$__content.
  for __piece in $__content; do
    case $__piece:$__braces in
      :'{'*) __braces+='{' && continue ;;
      *'}}'*:*'{{')
        __tag=${__piece:0:500} __tag=${__tag%%'}}'*}
        [[ -n ${__values[.$__tag]+x} ]] || check::read_tag "$__tag" || return
        __filled+=("${__braces:2}${__values[.$__tag]}${__piece:${#__tag}+2}")
        ;;
      *) __filled+=("$__braces$__piece") ;;
    esac
    __braces='{'
  done
  IFS=''
  __content=${__filled[*]} __content=${__content:1:-1} __content=${__content//"$__nul"/'{{'}
}

# check::read_tag TEXT: sets __values for what stands between the braces. What is no name stays, such as Go's `.Name`.
check::read_tag() {
  local IFS=$' \t\n'
  if [[ $1 =~ ^[[:blank:]]*([A-Za-z_][A-Za-z0-9_]*)(\.([A-Za-z0-9_-]+))?[[:blank:]]*$ ]]; then
    check::users_variable "${BASH_REMATCH[1]}" "${BASH_REMATCH[3]}" && __values[.$1]=$__value
  elif [[ $1 =~ ^[[:blank:]]*[A-Za-z_] && $1 != *[$'}\n']* && ${#1} -lt 499 ]]; then
    # Most likely Jinja, which must not reach a config file as it is.
    check::cannot_tell "a template has names only, not {{$1}}; {{ \"{{\" }} writes two braces"
  else
    __values[.$1]="{{$1${__piece:${#1}:2}"
  fi
}

# check::users_variable NAME [KEY]: sets __value. A list gives its items with spaces between them.
check::users_variable() {
  local __reference=$1 __key=${2-} __declared
  case $1 in
    __*) check::cannot_tell "\$$1 is check's own" || return ;;
    PATH) __reference=__run_user_path ;;
    LC_ALL) __reference=__run_user_locale ;;
  esac
  local -n __referred=$__reference
  __declared=${__referred[*]@a}
  if [[ -n $__key ]]; then
    # The index of a list is arithmetic, in which a word would be 0.
    [[ $__declared == *A* || ($__declared == *a* && $__key != *[!0-9]* && $__key != 0?*) ]] && [[ -n ${__referred[$__key]+x} ]] ||
      check::cannot_tell "\$$1 has no item $2" || return
    __value=${__referred[$__key]}
  elif [[ $__declared == *A* ]]; then
    check::cannot_tell "\$$1 is a map: name one of its keys"
  else
    [[ -n ${__referred[*]+x} ]] || [[ $(declare -p "$__reference" 2>/dev/null) == *'=()' ]] || check::cannot_tell "\$$1 is not set" || return
    __value=${__referred[*]}
  fi
}
