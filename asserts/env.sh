## assert_envvar NAME:variable [VALUE:any]
## The variable is exported, with VALUE if that is given: in the run's own environment, or in a fresh login shell of
## the user.
## fix: exports it in /etc/profile.d/zz-check.sh as root, which every user can read, and otherwise in the user's own
## profile. There is none without VALUE.
## reads: ENV/SECRETS EXEC
## changes: FILESYSTEM
## runs: profiles
## writes: profile
## claims: variable NAME VALUE if VALUE
assert_envvar() {
  local __setting __quoted
  check::probe_exported "$__arg_name" && [[ $__setting == "${__arg_value-$__setting}" ]] && return
  check::probe_login "$__arg_name" && [[ $__setting == "${__arg_value-$__setting}" ]] && return
  (($? == 1)) || return 2
  check::differs "${__arg_value-set}" "${__setting-not set}"
  [[ -n ${__arg_value+x} ]] || check::unfixable "give the VALUE that $__arg_name should have" || return
  check::quote_for_sh "$__arg_value"
  check::fix_profile "export $__arg_name=$__quoted" "^export $__arg_name="
}

## assert_path_contains DIR:path-entry
## DIR is a whole entry of PATH: the run's own, or that of a fresh login shell of the user.
## fix: appends it to PATH in /etc/profile.d/zz-check.sh as root, and otherwise in the user's own profile.
## reads: ENV/SECRETS EXEC
## changes: FILESYSTEM
## runs: profiles
## writes: profile
## claims: nothing
assert_path_contains() {
  local __setting='' __quoted
  check::is_on_path "$__arg_dir" "$__run_user_path" && return
  check::probe_login PATH && check::is_on_path "$__arg_dir" "$__setting" && return
  (($? == 1)) || return 2
  check::differs "$__arg_dir on PATH" "$__setting"
  check::quote_for_sh "$__arg_dir"
  check::fix_profile "case :\$PATH: in *:$__quoted:*) ;; *) export PATH=\"\$PATH\":$__quoted ;; esac" ''
}
