# bash reads a pipe byte by byte, so the commonest event is short here: `ID NAME` stands for a plain ok.
check::emit() {
  case $#:$1:${7-} in
    11:result:ok) printf '%s %s\0' "$3" "$5" ;;
    *:start:*) ;;
    *) printf '%s\0' "$__sentinel" "$#" "$@" ;;
  esac >&239 2>/dev/null || check::stop
}

check::emit_held() {
  if ((${#__details[@]} > 0)); then
    check::emit_each_held "$1"
  else
    printf '%s %.2000s\0%.0s%.0s%.0s%.0s' "${__row[@]:__next:$1*6}" >&239 2>/dev/null || check::stop
  fi
}

# What the command line decides comes on standard input, followed by the @files and by a line that says that the script
# was whole.
read -r __size && LC_ALL=C read -r -N "$__size" __settings || exit 1
eval "unset -v __settings; $__settings"
: "${__uploads:=check::end_uploads}"
check::main
