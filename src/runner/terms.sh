# Users' code and the library share one shell, and each gets the PATH, the locale and the options that it was written for.

# check::on_library_terms COMMAND...
check::on_library_terms() {
  local -
  set +aeCfux +o pipefail
  local __run_user_path=$PATH __run_user_locale=${LC_ALL-} IFS=$' \t\n' __run_on_library_terms=1 __run_restore_shopts='' __status=0
  local -x PATH=$__library_path LC_ALL=C
  [[ $BASHOPTS == "$__run_plain_shopts" ]] || check::plain_shopts
  "$@" || __status=$?
  eval "$__run_restore_shopts"
  return "$__status"
}

# check::on_users_terms CODE: the way back, for the worker.
check::on_users_terms() {
  local - __run_on_library_terms=''
  local -x PATH=$__run_user_path LC_ALL=$__run_user_locale
  check::with_users_shopts "$1"
}

check::with_users_shopts() {
  local __run_restore_shopts
  eval "$__run_user_shopts"
  eval "$1"
  set -- $?
  [[ $BASHOPTS == "$__run_plain_shopts" ]] || check::plain_shopts
  return "$1"
}

# Puts bash's options back to what the library was written for, and sets __run_restore_shopts to the code that undoes that.
check::plain_shopts() {
  local __shopt IFS=:
  __run_restore_shopts=''
  for __shopt in $BASHOPTS; do
    [[ :$__run_plain_shopts: == *":$__shopt:"* ]] || { shopt -u "$__shopt" && __run_restore_shopts+="shopt -s $__shopt;"; }
  done
  for __shopt in $__run_plain_shopts; do
    [[ :$BASHOPTS: == *":$__shopt:"* ]] || { shopt -s "$__shopt" && __run_restore_shopts+="shopt -u $__shopt;"; }
  done
}
