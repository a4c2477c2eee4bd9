# What folders such as sysctl.d will have the system do at its next boot. Their copies in /run do not last until then.

# check::find_at_boot FOLDER REGEX [LAST_FILE]: sets __boot_line to the line that matches and is read last, and
# __boot_file to its file; both are empty if there is none. Files are read by name, and one in /etc hides its namesakes.
check::find_at_boot() {
  local __above __file __seen=/ __latest=''
  __boot_line='' __boot_file=''
  for __above in /etc /usr/local/lib /usr/lib /lib; do
    [[ ! -d $__above/$1 || (-r $__above/$1 && -x $__above/$1) ]] || check::cannot_read "$__above/$1" || return
    for __file in "$__above/$1"/*.conf; do
      [[ $__seen != */"${__file##*/}"/* ]] || continue
      __seen+=${__file##*/}/
      [[ ${__file##*/} > $__latest ]] || continue
      check::find_last_line "$__file" "$2" || return
      [[ $__boot_file != "$__file" ]] || __latest=${__file##*/}
    done
  done
  check::find_last_line "${3-}" "$2"
}

check::find_last_line() {
  local __kind __lines __bom __newline __has_nuls __line
  [[ -f $1 ]] || return 0
  check::probe_lines "$1" || return
  # To the programs that read these files, a byte order mark is part of the first line.
  [[ -z $__bom ]] || __lines[0]=$__bom${__lines[0]}
  for __line in "${__lines[@]}"; do
    if [[ $__line =~ $2 ]]; then __boot_line=${__line%$'\n'} __boot_file=$1; fi
  done
}

# check::fix_without_lines PATH REGEX
check::fix_without_lines() {
  local __path=$1 __boot_line __boot_file=''
  check::find_last_line "$__path" "$2" || check::obstacle
  [[ -z $__boot_file ]] || check::fix_edit "$__path" "remove the line $__boot_line" check::without_matches "$2"
}

check::without_matches() {
  command grep -avE -- "$1" || (($? == 1))
}
