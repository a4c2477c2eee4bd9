# Templates: `{{ name }}` and `{{ map.key }}` are filled in, once, and all else is text.

# Replaces what is wanted (see content.sh) with the filled-in text.
check::fill_template() {
  local __content=${__wanted_parts[0]-} __filled='' __plain __value
  local __name_form='^\{\{[[:blank:]]*([A-Za-z_][A-Za-z0-9_]*)(\.([A-Za-z0-9_-]+))?[[:blank:]]*\}\}'
  local __escape_form='^\{\{[[:blank:]]*"\{\{"[[:blank:]]*\}\}' __other_form=$'^\\{\\{[[:blank:]]*[A-Za-z_][^}\n]*\\}\\}'
  { [[ -z $__wanted_file ]] || check::read_text "$__wanted_file" 1048576; } && ((${#__wanted_parts[@]} < 2)) ||
    check::cannot_tell 'a template must be text, of less than 1 MiB' || return
  while [[ $__content == *'{{'* ]]; do
    __plain=${__content%%'{{'*}
    __filled+=$__plain __content=${__content:${#__plain}}
    if [[ ${__content:0:500} =~ $__name_form ]]; then
      __content=${__content:${#BASH_REMATCH[0]}}
      check::users_variable "${BASH_REMATCH[1]}" "${BASH_REMATCH[3]}" || return
      __filled+=$__value
    elif [[ ${__content:0:500} =~ $__escape_form ]]; then
      __filled+='{{' __content=${__content:${#BASH_REMATCH[0]}}
    elif [[ ${__content:0:500} =~ $__other_form ]]; then
      # Most likely Jinja, which must not reach a config file as it is.
      check::cannot_tell "a template has names only, not ${BASH_REMATCH[0]}; {{ \"{{\" }} writes two braces"
      return
    else
      __filled+='{' __content=${__content:1}
    fi
  done
  __wanted_file='' __wanted_parts=("$__filled$__content")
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
