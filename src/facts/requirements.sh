# @requires, for a run and for `check probe` alike. Each check::demand_* function succeeds, or sets __shortfall and
# returns 1 for what is missing and 2 for what is broken.

# check::demand_platform KIND FOUND WANTED...
check::demand_platform() {
  local __wanted __list=''
  for __wanted in "${@:3}"; do
    [[ $__wanted != "${2,,}" ]] || return 0
    __list+=${__list:+ or }$__wanted
  done
  __shortfall="requires $1 $__list, found $2"
  return 1
}

check::demand_root() {
  ((EUID != 0)) || return 0
  __shortfall="requires root, but runs as ${USER:-uid $EUID} (see --sudo)"
  return 1
}

# check::demand_commands NAME...
check::demand_commands() {
  local __name __path __list=''
  for __name; do
    # type -P also names a file that cannot be run, if it finds no other.
    __path=$(type -P -- "$__name") && [[ -x $__path ]] || __list+=${__list:+, }$__name
  done
  __shortfall="requires command $__list, not on PATH"
  [[ -z $__list ]]
}

# check::demand_tool 'OPERATOR VERSION...' PATH ARGUMENT...
check::demand_tool() {
  local __printed __status __found IFS=' '
  local -a __comparisons
  __shortfall="requires tool $2, which is not there"
  [[ -e $2 || -L $2 ]] || return 1
  __printed=$(
    "${@:2}" </dev/null 2>&1 | check::keep_beginning
    exit "${PIPESTATUS[0]}"
  )
  __status=$?
  __found=${__printed%%$'\n'*}
  # bash's own complaint begins with a line number of ours.
  [[ ! $__found =~ ^[^:]*:\ line\ [0-9]+:\ (.*) ]] || __found=${BASH_REMATCH[1]}
  __shortfall="requires tool $2, which does not run (exit $__status)${__found:+: ${__found:0:200}}"
  ((__status == 0)) || return 2
  [[ -n $1 ]] || return 0
  __shortfall="requires tool $2, which prints no version"
  [[ $__printed =~ [0-9]+(\.[0-9]+)+ || $__printed =~ [0-9]+ ]] || return 2
  __found=${BASH_REMATCH[0]}
  # shellcheck disable=SC2206 # operators and numbers
  __comparisons=($1)
  printf -v __printed '%s%s ' "${__comparisons[@]}"
  __shortfall="requires tool $2 ${__printed% }, found $__found"
  check::version_fits "$__found" "${__comparisons[@]}"
}

check::keep_beginning() {
  local __text PATH=$__library_path
  IFS='' read -r -d '' -n 4000 __text
  printf %s "$__text"
  command cat >/dev/null
}

# check::version_fits FOUND (OPERATOR WANTED)...: only as many numbers count as WANTED has, so 20.1 is =20, not >20.
check::version_fits() {
  local __index __difference IFS=.
  local -a __have __want
  # shellcheck disable=SC2206 # numbers
  __have=($1)
  while (($# > 2)); do
    # shellcheck disable=SC2206 # numbers
    __want=($3) __difference=0
    for __index in "${!__want[@]}"; do
      ((__difference != 0)) || __difference=$((10#${__have[__index]:-0} - 10#${__want[__index]}))
    done
    case $2 in
      '>=') ((__difference >= 0)) ;;
      '<=') ((__difference <= 0)) ;;
      '>') ((__difference > 0)) ;;
      '<') ((__difference < 0)) ;;
      '!=') ((__difference != 0)) ;;
      *) ((__difference == 0)) ;;
    esac || return 1
    shift 2
  done
}

# check::test_requirements CALL...: the step of a @requires.
check::test_requirements() {
  local __call __shortfall __shortfalls=''
  check::close_runner_pipes
  for __call; do
    eval "$__call" || __shortfalls+=${__shortfalls:+; }$__shortfall
  done
  [[ -z $__shortfalls ]] || check::end_step_as unknown "$__shortfalls"
}
