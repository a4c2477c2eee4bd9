# Lists with a row for each name, such as /etc/passwd or the installed packages.

declare -gA __tables=() __table_searches=() __index_passwd=() __index_group=() __index_packages=()

# check::set_table passwd|group|packages ROWS
check::set_table() {
  __tables[$1]=$'\n'$2 __table_searches[$1]=0
}

# check::find_rows TABLE SEPARATOR NAME: sets __rows to a part of the table that has all rows of that name, and is empty if
# there is none. An index costs as much as ten searches.
check::find_rows() {
  ((++__table_searches[$1] >= 10)) || { check::search_table "$@" && return; }
  ((__table_searches[$1] > 10)) || check::index_table "$@"
  local -n __index=__index_$1
  __rows=${__index["=$3"]-}
}

check::search_table() {
  __rows=''
  if [[ ${__tables[$1]} =~ $'\n'"$3$2"(.*$'\n'"$3$2")?[^$'\n']* ]]; then __rows=${BASH_REMATCH[0]}; fi
}

check::index_table() {
  local -n __index=__index_$1
  local __row IFS=$'\n' -
  set -f
  __index=()
  for __row in ${__tables[$1]}; do __index["=${__row%%"$2"*}"]+=$__row$'\n'; done
}
