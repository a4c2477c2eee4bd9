# A file's whole content. What is wanted is the file $__wanted_file, or else __wanted_parts with a NUL between them.

# check::keep_content PATH TEXT MODE OWNER: measures that the file is TEXT, to the byte, and names the fix.
check::keep_content() {
  __wanted_file='' __wanted_parts=("$2")
  check::keep_wanted "$1" "$3" "$4" ''
}

# check::fix_content PATH TEXT MODE OWNER: only names the fix.
check::fix_content() {
  __wanted_file='' __wanted_parts=("$2")
  check::fix_wanted "$1" "$3" "$4" ''
}

# check::keep_wanted PATH MODE OWNER VALIDATOR
check::keep_wanted() {
  local __kind
  check::probe_kind "$1" || return
  if [[ $__kind == 'a file' ]]; then
    check::is_wanted "$1" && {
      check::keep_attributes "$1" "$2" "$3"
      return
    }
    (($? == 1)) || return 2
    __kind='other content'
  fi
  # Neither side is quoted: it may be a key.
  check::differs 'the given content' "$__kind"
  [[ $__kind == nothing || $__kind == 'other content' ]] || check::unfixable "$1 is $__kind, and is not replaced" || return
  check::spare_packaged_target "$1" || return
  check::fix_wanted "$@"
}

check::fix_wanted() {
  local __path=$1
  check::fix_edit "$__path" 'write the given content' --mode "$2" --owner "$3" --validate "$4" check::print_wanted
}

check::is_wanted() {
  local __content
  if [[ -n $__wanted_file ]]; then
    check::same_bytes "$1" "$__wanted_file"
  elif ((${#__wanted_parts[@]} > 1)); then
    check::same_bytes "$1" <(check::print_wanted 2>/dev/null)
  else
    check::read_text "$1" "$((${#__wanted_parts[0]} + 1))" && [[ $__content == "${__wanted_parts[0]}" ]]
  fi
}

check::print_wanted() {
  if [[ -n $__wanted_file ]]; then
    command cat <"$__wanted_file"
  else
    printf %s "${__wanted_parts[0]}"
    ((${#__wanted_parts[@]} == 1)) || printf '\0%s' "${__wanted_parts[@]:1}"
  fi
}

# check::take_source SOURCE VARIABLE: sets what is wanted, from one of them or from standard input. That is global,
# because the fix needs it too, and a pipe can be read only once.
check::take_source() {
  local __kind __value
  __wanted_file='' __wanted_parts=()
  if [[ -n $2 ]]; then
    [[ -z $1 ]] || check::misused 'give SOURCE or --from-var, not both' || return
    check::users_variable "$2" || return
    # A secret that a CI system failed to supply is empty, and must not wipe a key.
    [[ -n $__value ]] || check::cannot_tell "\$$2 is empty; for an empty file, give /dev/null as SOURCE" || return
    __wanted_parts=("$__value")
    return
  fi
  __wanted_file=${1:-/proc/$BASHPID/fd/0}
  [[ $__wanted_file == /* || -z ${CHECK_FILES-} || ! -e $CHECK_FILES/$1 ]] || __wanted_file=$CHECK_FILES/$1
  [[ $1 != /dev/stdin ]] || __wanted_file=/proc/$BASHPID/fd/0
  if [[ $1 == /dev/null ]]; then
    __wanted_file='' __wanted_parts=('')
  elif [[ -f $__wanted_file ]]; then
    [[ -r $__wanted_file ]] || check::cannot_read "$__wanted_file"
  elif [[ -z $1 || $1 == /dev/stdin ]]; then
    check::take_stream
  elif [[ -p $1 ]]; then
    check::take_stream <"$1"
  else
    check::probe_kind "$__wanted_file" && check::cannot_tell "SOURCE must be a file, and $1 is ${__kind/nothing/not on the node; is it in @files?}"
  fi
}

check::take_stream() {
  local __piece=''
  __wanted_file=''
  if [[ ! -c /dev/fd/0 ]]; then while IFS='' read -r -d '' __piece; do __wanted_parts+=("$__piece"); done; fi
  __wanted_parts+=("$__piece")
  [[ -n $__piece ]] || ((${#__wanted_parts[@]} > 1)) ||
    check::cannot_tell 'no content was given: name a SOURCE (/dev/null for an empty file), use --from-var, or feed standard input'
}
