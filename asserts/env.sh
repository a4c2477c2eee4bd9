## assert_envvar NAME:variable [VALUE:any]
## The variable is exported, with VALUE if that is given: in the run's own environment, or in a fresh login shell of
## the user.
## fix: exports it in /etc/profile.d/zz-check.sh as root, which every user can read, and otherwise in the user's own
## profile. There is none without VALUE.
## reads: ENV/SECRETS EXEC
## changes: FILESYSTEM
assert_envvar() {
  local __setting __quoted
  if ! check::fixing; then
    check::probe_exported "$__name" && [[ $__setting == "${__value-$__setting}" ]] && return
    check::probe_login "$__name" && [[ $__setting == "${__value-$__setting}" ]] && return
    (($? == 1)) || return 2
  fi
  if [[ -n ${__value+x} ]]; then
    check::quote_for_sh "$__value"
    check::keep_in_profile "export $__name=$__quoted" "^export $__name=" || return
  else
    check::unfixable "give the VALUE that $__name should have"
  fi
  check::fixing || check::differs "${__value-set}" "${__setting-not set}"
}

## assert_path_contains DIR:path-entry
## DIR is a whole entry of PATH: the run's own, or that of a fresh login shell of the user.
## fix: appends it to PATH in /etc/profile.d/zz-check.sh as root, and otherwise in the user's own profile.
## reads: ENV/SECRETS EXEC
## changes: FILESYSTEM
assert_path_contains() {
  local __setting='' __quoted
  if ! check::fixing; then
    check::is_on_path "$__dir" "$__user_path" && return
    check::probe_login PATH && check::is_on_path "$__dir" "$__setting" && return
    (($? == 1)) || return 2
  fi
  check::quote_for_sh "$__dir"
  check::keep_in_profile "case :\$PATH: in *:$__quoted:*) ;; *) export PATH=\"\$PATH\":$__quoted ;; esac" '' || return
  check::fixing || check::differs "$__dir on PATH" "$__setting"
}
