# A user's ~/.ssh/authorized_keys, read as sshd reads it.

# check::take_out_other_options KEY: empties each of __lines that has that key with other options, since sshd would
# honour it, unless the checkbook asks for it too. Sets __stray to the first one's options, __place to its index, and __is_there if a line is right.
check::take_out_other_options() {
  local __key_options __key_itself __wanted_options __wanted_key __number
  # To sshd a byte order mark is part of the first line.
  [[ -z $__bom ]] || __lines[0]=$__bom${__lines[0]} __bom=''
  check::parse_key "$1"
  __wanted_options=$__key_options __wanted_key=$__key_itself __is_there='' __stray='' __place=''
  for __number in "${!__lines[@]}"; do
    [[ ${__lines[__number]} == *"${__wanted_key#* }"* ]] || continue
    check::parse_key "${__lines[__number]}" || continue
    [[ $__key_itself == "$__wanted_key" ]] || continue
    [[ $__key_options != "$__wanted_options" ]] || { __is_there=1 && continue; }
    ! check::is_asked_for || continue
    : "${__stray:=the key with ${__key_options:-no options}}" "${__place:=$__number}"
    __lines[__number]=''
  done
}

# Whether another check of this user has the line that check::parse_key has just read. A line without options would
# undo the limits of every other.
check::is_asked_for() {
  [[ -n $__key_options ]] || return
  local __fellows __line="$__key_options $__key_itself" __key_options __key_itself
  check::list_fellows __arg_user __arg_key
  set -- "${__fellows[@]}"
  while (($# > 1)); do
    if [[ $1 == "$__arg_user" ]] && check::parse_key "$2" && [[ "$__key_options $__key_itself" == "$__line" ]]; then return 0; fi
    shift 2
  done
  return 1
}

# check::with_key KEY UID: for check::edit.
check::with_key() {
  local __kind __lines __bom __newline __has_nuls __is_there __stray __place
  # A hard link that the user made would hand over the file behind it.
  [[ $(command stat -L -c %h/%u -- "$__old") =~ ^1/|/$2$ || $__old == /dev/null ]] ||
    check::fail "${__edited-} has other names, and is not the user's" || return
  check::probe_lines "$__old" || return
  check::take_out_other_options "$1"
  if [[ -z $__is_there ]]; then
    [[ -n $__place ]] || check::end_last_line
    __lines[${__place:-${#__lines[@]}}]=$1$'\n'
  fi
  check::print_lines "${__lines[@]}"
}

# check::expect_key FILE KEY
check::expect_key() {
  local __kind __lines __bom __newline __has_nuls __is_there __stray __place
  check::probe_lines "$1" || return
  check::take_out_other_options "$2"
  [[ -z $__is_there || -n $__stray ]] || return 0
  [[ $__kind == 'a file' ]] || __stray='no such file'
  check::differs "the key in $1" "${__stray:-no such key}"
}

# check::fix_key HOME UID:GID KEY
check::fix_key() {
  local __bits __uid __gid __owned_by __folder=$1/.ssh __file=$1/.ssh/authorized_keys __mode=600 __owner=$2
  [[ -d $1 ]] || check::obstacle "the home $1 does not exist"
  if [[ ! -d $__folder ]]; then
    check::changes folder "$__folder"
    check::fix_by check::on_real_path mkdir -m 700 -- "$__folder"
  fi
  if [[ ! -d $__folder ]] || ! check::is_trusted "$__folder" "${2%:*}" 100; then check::fix_attributes "$__folder" 700 "$2"; fi
  if [[ -e $__file ]] && check::is_trusted "$__file" "${2%:*}" 400; then __mode='' __owner=''; fi
  check::fix_edit "$__file" 'put in the key' --mode "$__mode" --owner "$__owner" check::with_key "$3" "${2%:*}"
  # SELinux keeps sshd from a file without its label.
  if type -P restorecon >/dev/null; then check::fix_by check::on_real_path restorecon -R -- "$__folder"; fi
}
