# bash reads a pipe byte by byte, so the commonest event is short here: `ID NAME` stands for a plain ok.
check::emit() {
  case $#:$1:${7-} in
    11:result:ok) printf '%s %s\0' "$3" "$5" ;;
    *:start:*) ;;
    *) printf '%s\0' "$__sentinel" "$#" "$@" ;;
  esac >&239 2>/dev/null || check::stop
}

# What the command line decides comes on standard input, followed by the @files and by a line that says that the script
# was whole.
read -r __size && LC_ALL=C read -r -N "$__size" __settings || exit 1
eval "unset -v __settings; $__settings"
: "${__uploads:=check::end_uploads}"
check::main
