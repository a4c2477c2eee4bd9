# The back end for apk. packages.sh says what each function does.
# Measuring reads apk's database itself: apk would fetch an index that is out of date, and tells nothing of broken packages.
# shellcheck disable=SC2016 # these are awk's variables

check::apk_list() {
  check::apk_database '{ print field["P"], (field["f"] ~ /[fs]/ ? "broken" : "installed"), field["A"], field["V"] }'
}

check::apk_providers() {
  check::apk_database 'field["f"] !~ /[fs]/ && index(names(field["p"]), named) { print field["P"] }' "$1"
}

check::apk_compare() {
  case $(command apk version -t "$1" "$2") in
    '<') echo -1 ;;
    '=') echo 0 ;;
    '>') echo 1 ;;
  esac
}

# `apk del --rdepends` takes along what needs any name that a package provides.
check::apk_dependents() {
  check::apk_database '
    index(named, " " field["P"] " ") { going = going " " field["P"] names(field["p"]); next }
    { needs[field["P"]] = names(field["D"]) }
    END {
      for (package in needs)
        for (i = split(needs[package], needed, " "); i > 0; i--)
          if (index(going, " " needed[i] " ")) { print package; break }
    }' "$@"
}

# check::apk_database AWK_RULES NAME...: the rules see each package's fields by their letters, and the names in `named`.
check::apk_database() {
  local __database=/lib/apk/db/installed
  [[ -e $__database ]] || __database=/usr/lib/apk/db/installed
  command awk -v RS= -F '\n' -v named=" ${*:2} " '
    function names(list) { gsub(/[<>=~][^ ]*/, "", list); return " " list " " }
    { split("", field); for (i = 1; i <= NF; i++) field[substr($i, 1, 1)] = substr($i, 3) }
    '"$1" "$__database"
}

check::apk_offers() {
  command apk policy "$1" | command awk -v name="$1" '
    /^[^ ]/ { is_wanted = $1 == name "" }
    is_wanted && /^  [^ ]+:$/ { print substr($1, 1, length($1) - 1) }' | command tac
}

check::apk_refresh() {
  check::apk update
}

check::apk_install() {
  local __package __condition __versions __broken=()
  for __package; do
    # apk would take these for a file, and for a repository's tag.
    [[ $__package != *.apk* && $__package != *@* ]] || check::no_such_package "$__package" || return
    check::probe_package "${__package%=*}"
    [[ $__condition != broken ]] || __broken+=("${__package%=*}")
  done
  ((${#__broken[@]} == 0)) || check::apk fix "${__broken[@]}"
  check::apk add "$@"
}

check::apk_install_version() {
  check::apk_install "$1=$2"
}

check::apk_remove() {
  check::apk del --rdepends "$@"
}

check::apk() {
  command apk --wait 3600 --no-progress "$@" </dev/null
}
