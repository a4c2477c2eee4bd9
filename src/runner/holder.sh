# A setup runs in a step of its own, the holder, which then goes on with the plan, up to the end of the file that the
# command line named. If the setup fails, the process above goes on instead, with a verdict for the file's checks.

# check::entry END: a file of the command line begins, and ends before instruction END.
check::entry() {
  __entry_end=$1 __standing=()
}

# check::open_file [FOLDER]: FOLDER has the file's @files.
check::open_file() {
  check::open_scope
  (($# > 0)) || return 0
  check::restore_later CHECK_FILES
  export CHECK_FILES=$__files_root/$1
}

# check::setup entry|used LINE CODE TEARDOWN_LINE TEARDOWN_CODE PATH
check::setup() {
  check::is_running || return 0
  check::start_step setup "$__timeout" check::hold "$@"
  check::supervise
  if [[ -n ${__said[parked]+x} ]]; then check::run_rest_then_resume; fi
  if [[ -z ${__said[ready]+x} ]]; then
    check::setup_failed
    return
  fi
  if [[ -z ${__said[closing]+x} ]]; then
    check::emit lost reason "the runner died on the node (exit $__exit)"
    check::stop
  fi
  # The holder has closed these scopes, and has run the teardowns in them.
  local __torn_down=1
  check::close_scopes
  ((__counter > __entry_end)) || __counter=$__entry_end
}

check::setup_failed() {
  local __outcome=unknown __reason="setup failed (exit $__exit)"
  ((__exit != 0)) || __reason='setup called exit'
  if [[ -n $__cut_short ]]; then check::explain_cut setup; else check::take_own_verdict; fi
  check::adopt_outcome setup
}

check::hold() {
  __teardown=("$4" "$5" "$6") __user_line=$2 __user_code=$3 __is_entry=''
  [[ $1 != entry ]] || __is_entry=1
  # As locals, these can be shadowed by the library even where the setup makes them read-only.
  local -x PATH=$PATH
  local IFS=$' \t\n'
  if [[ -n ${LC_ALL+x} ]]; then local LC_ALL=$LC_ALL; else local LC_ALL; fi
  set --
  eval "$__user_shopts"
  trap check::failed_here ERR
  set -eE
  # Sourced, so that `return` ends only the setup; and here, so that what it declares lasts.
  # Redirecting 239 from 249 hides the events from it, and makes bash keep them above 249 meanwhile.
  # shellcheck disable=SC1090,SC2016
  source <(echo 'eval "${__dot:0:LINENO=__user_line,0}$__user_code"') 239>&249
  set +aeCEfkmtTuvx -Bh +o pipefail +o posix
  trap - DEBUG ERR RETURN {1..31}
  check::go_on_as_holder
}

check::go_on_as_holder() {
  local IFS=$' \t\n'
  unset -v FUNCNEST GLOBIGNORE TMOUT 2>/dev/null
  check::plain_shopts
  __user_shopts=$__restore_shopts
  check::watch_missing_commands
  trap : PIPE
  check::note ready
  __step_above=$__step __is_holder=1 __replays=() __has_parked=''
  exec </dev/null >/dev/null 249>&246 237>&238 238>&-
  check::open_step_pipes

  # A used file is torn down where its checks end, unless a sweep is still to measure them.
  if [[ -z $__is_entry$__sweep ]]; then
    printf -v '__scopes[-1]' 'check::tear_down %q %q %q;%s' "${__teardown[@]}" "${__scopes[-1]}"
    __teardown=()
  fi
  local __files_of_holder=${CHECK_FILES-}
  check::run_until "$__entry_end"
  [[ -z $__files_of_holder ]] || export CHECK_FILES=$__files_of_holder
  [[ -z $__sweep ]] || check::park_then_sweep
  check::tear_down "${__teardown[@]}"
  # The setup's EXIT trap is still to run, under the teardown's time limit.
  check::note_above closing
}

# check::tear_down LINE CODE PATH
check::tear_down() {
  [[ -n ${2-} && -z ${__torn_down-} ]] || return 0
  local -a __details=()
  while check::take_kill; do :; done
  check::step teardown "$__fix_timeout" check::as_user "$1" "$2"
  ((__exit != 0)) || return 0
  check::add_details teardown
  check::emit teardown-failed file "$3" "${__details[@]}"
}
