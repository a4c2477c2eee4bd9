# @files go to the runner as this script is read, piece by piece, so a large one costs no memory.

# send_text SIZE TEXT
send_text() {
  if ((${#2} != $1)); then refuse 'one of the @files in this script has been changed: build it again'; fi
  [[ -z $orders ]] || printf %s "$2" 2>/dev/null 1>&"$orders" || close_orders
}

# send_base64 SIZE TEXT
send_base64() {
  local PATH=$PATH:/usr/bin:/bin
  if ((${#2} != $1)); then refuse 'one of the @files in this script has been changed: build it again'; fi
  type -P base64 >/dev/null || refuse 'base64 is not installed, and one of the @files in this script needs it'
  [[ -z $orders ]] || printf %s "$2" 2>/dev/null | command base64 -d 2>/dev/null 1>&"$orders" || close_orders
}
