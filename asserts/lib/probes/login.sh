# The environment of this run, and that of a fresh login shell.

# check::probe_exported NAME: sets __setting. Fails if the run's environment has no such variable.
check::probe_exported() {
  case $1 in
    PATH) __setting=$__run_user_path ;;
    LC_ALL) [[ -n $__run_user_locale ]] && __setting=$__run_user_locale ;;
    *) [[ -n ${!1+x} && $(declare -p "$1") =~ ^declare\ -[a-z]*x ]] && __setting=${!1} ;;
  esac
}

# check::probe_login NAME: sets __setting. Returns 1 if a login shell exports no such variable.
check::probe_login() {
  local __shell __entry __is_listing='' __answered=1
  check::login_shell
  # Whatever the profiles print comes before the mark.
  while IFS='' read -r -d '' __entry; do
    [[ $__entry != *'<environment>' || -n $__is_listing ]] || __is_listing=1
    [[ -z $__is_listing || $__entry != "$1="* ]] || __setting=${__entry#*=} __answered=0
    [[ $__entry != '</environment>' ]] || return "$__answered"
  done < <(check::list_login_environment </dev/null)
  check::cannot_tell "a login shell ($__shell -l) did not get to the end of its profiles"
}

check::list_login_environment() {
  local __me __cat
  __me=$(command id -un 2>/dev/null) __cat=$(type -P cat)
  # shellcheck disable=SC2016 # for that shell
  command env -i HOME="${HOME:-/}" USER="$__me" LOGNAME="$__me" SHELL="$__shell" PATH=/usr/local/bin:/usr/bin:/bin \
    "$__shell" -l -c 'printf "<environment>\000" && "$0" /proc/self/environ && printf "</environment>\000"' "$__cat"
}

# Sets __shell. For one that reads no sh profiles (fish, nologin), sh stands in.
check::login_shell() {
  __shell=${SHELL-}
  case ${__shell##*/} in
    bash | sh | dash | ash | ksh | mksh | zsh) [[ -x $__shell ]] && return ;;
  esac
  __shell=/bin/sh
}

# check::fix_profile LINE REPLACE: as assert_file_line does, in the file that login shells read.
check::fix_profile() {
  local __line=$1 __shell __profile=${HOME-}/.profile __earlier
  check::login_shell
  case $EUID:${__shell##*/} in
    # Late in the alphabet, so that it has the last word.
    0:*) __profile=/etc/profile.d/zz-check.sh ;;
    *:zsh) __profile=${HOME-}/.zprofile ;;
    # bash reads only the first of its three that exists.
    *:bash) for __earlier in "${HOME-}"/.bash_{login,profile}; do [[ ! -e $__earlier ]] || __profile=$__earlier; done ;;
  esac
  check::fix_edit "$__profile" "put in the line $__line" check::with_line "$__line # set by check" "${2:+$2.* # set by check\$}" ''
}

# check::quote_for_sh TEXT: sets __quoted to one word, on one line, for any sh.
check::quote_for_sh() {
  # shellcheck disable=SC2016 # the third character of IFS is a newline
  local __quote="'\\''" __break=\''"${IFS#??}"'\'
  __quoted=${1//\'/"$__quote"}
  __quoted=\'${__quoted//$'\n'/"$__break"}\'
}

# check::is_on_path DIR PATH
check::is_on_path() {
  [[ :$2: == *:"${1%/}":* || :$2: == *:"${1%/}"/:* ]]
}
