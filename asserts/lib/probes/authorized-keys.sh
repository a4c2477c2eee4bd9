# A user's ~/.ssh/authorized_keys, read as sshd reads it.

# check::parse_key LINE: sets __key_options and __key_itself (type and data). Fails if LINE holds no key, or one whose
# base64 stops short.
check::parse_key() {
  local __gap='[[:blank:]]+' __options_part='([^[:blank:]"#]|"(\\"|[^"])*")+'
  local __shape="^[[:blank:]]*(($__options_part)$__gap)?((ssh|ecdsa|sk)-[a-z0-9@.-]+)$__gap(AAAA[A-Za-z0-9+/]+=*)([[:space:]]|\$)"
  [[ $1 =~ $__shape ]] || return
  __key_options=${BASH_REMATCH[2]} __key_itself="${BASH_REMATCH[5]} ${BASH_REMATCH[7]}"
  ((${#BASH_REMATCH[7]} % 4 == 0))
}

# check::take_out_other_options KEY: empties each of __lines that has that key with other options, since sshd would
# honour it. Sets __stray to the first one's options, __place to its index, and __is_there if a line is right.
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
    : "${__stray:=the key with ${__key_options:-no options}}" "${__place:=$__number}"
    __lines[__number]=''
  done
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

# check::is_trusted PATH UID OWNER_BITS: sshd passes over keys that anyone but their user and root could have written,
# and it reads them as the user, who needs OWNER_BITS. Sets what check::probe_stat does.
check::is_trusted() {
  check::probe_stat "$1" || return
  case $__uid in
    "$2") (((8#$__bits & 8#$3) == 8#$3 && !(8#$__bits & 8#022))) ;;
    0) (((8#$__bits & 8#$3 >> 6) == 8#$3 >> 6 && !(8#$__bits & 8#022))) ;;
    *) return 1 ;;
  esac
}

check::expect_trusted() {
  local __bits __uid __gid __owned_by
  check::is_trusted "$@" && return
  (($? == 1)) || return 2
  check::differs "$1 as sshd wants it" "mode $__bits, owner ${__owned_by%:*}"
}

# check::expect_trusted_home HOME UID GID. Debian's sshd lets the user's own group write there.
check::expect_trusted_home() {
  local __bits __uid __gid __owned_by
  check::probe_stat "$1" || return
  if [[ $__uid != 0 && $__uid != "$2" ]] || ((8#$__bits & 8#002 || (8#$__bits & 8#020 && __gid != $3))); then
    check::differs "$1 as sshd wants it" "mode $__bits, owner $__owned_by"
    check::unfixable "sshd ignores the keys while others can write to $1: see to its mode and owner"
  fi
}

# check::spare_others_home HOME UID: accounts can share a home, as Red Hat's `operator` does root's.
# Handing .ssh to one would lock the other out.
check::spare_others_home() {
  local __bits __uid __gid __owned_by
  [[ -d $1 ]] || return 0
  check::probe_stat "$1" || return
  if [[ $__uid != "$2" && ($__uid != 0 || $1 -ef ~root) ]]; then
    check::unfixable "the home $1 is that of ${__owned_by%:*}, whose keys are left alone"
  fi
  return 0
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
