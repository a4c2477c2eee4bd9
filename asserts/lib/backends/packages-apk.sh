# The back end for apk. packages.sh says what each function does.
# Measuring reads apk's database itself: apk would fetch an index that is out of date, and tells nothing of broken packages.
# shellcheck disable=SC2016 # these are awk's variables

check::apk_fix_install() { check::fix_by check::install_packages apk --no-progress add "${__packages[@]}"; }
check::apk_fix_version() { check::fix_by check::install_fitting_version apk --no-progress add "$__arg_name=$__version"; }
check::apk_fix_remove() { check::fix_by check::remove_packages apk --no-progress del "${__packages[@]}"; }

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

# What needs a name that nothing but the going packages provides, and what needs that in its turn.
check::apk_dependents() {
  check::apk_database '
    { gives[field["P"]] = " " field["P"] names(field["p"]); needs[field["P"]] = names(field["D"]) }
    index(named, " " field["P"] " ") { going[field["P"]] = 1 }
    END {
      do {
        lost = ""; left = ""; is_growing = 0
        for (package in gives) if (package in going) lost = lost gives[package]; else left = left gives[package]
        for (package in needs)
          for (i = split(needs[package], needed, " "); i > 0 && !(package in going); i--)
            if (index(lost, " " needed[i] " ") && !index(left, " " needed[i] " ")) { print package; is_growing = going[package] = 1 }
      } while (is_growing)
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

check::apk_install() {
  local __package __condition __versions __plan __broken=()
  for __package in "${@:4}"; do
    # apk would take these for a file, and for a repository's tag.
    [[ $__package != *.apk* && $__package != *@* ]] || check::no_such_package "$__package" || return
    check::probe_package "${__package%=*}"
    if [[ $__condition == broken ]]; then __broken+=("${__package%=*}"); fi
  done
  # apk swaps one provider of a name for another.
  __plan=$(check::apk_waiting "${@:1:3}" --simulate "${@:4}") || return
  check::may_displace "$(printf '%s\n' "$__plan" | command sed -n 's/^([ 0-9/]*) Purging \([^ ]*\) .*/\1/p')" || return
  if ((${#__broken[@]} > 0)); then check::apk_waiting apk --no-progress fix "${__broken[@]}"; fi
  check::apk_waiting "$@"
}

check::apk_install_version() { check::apk_install "$@"; }

# Not --rdepends, which also takes what another provider still serves.
# shellcheck disable=SC2086 # a list of names
check::apk_remove() { check::apk_waiting "$@" $__dependents; }

check::apk_refresh() { check::apk_waiting apk --no-progress update; }

check::apk_waiting() {
  command "$1" --wait 3600 "${@:2}" </dev/null
}
