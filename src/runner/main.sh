# The run on a node, from start to end. The compiler has set __plan, __plan_blocks, __uploads and the settings;
# src/channel/bootstrap.ts has set __sentinel and __silence.

check::main() {
  check::initialize
  check::emit hello shell "${BASH_SOURCE[0]}"
  [[ -z $__uploads ]] || eval "$__uploads"
  check::start_listener
  check::parse_blocks
  check::set_variables
  check::run_plan
  check::clean_up
  check::emit 'done'
}

check::initialize() {
  set +p
  # Hardened hosts export it, and it is the default limit of every `read`.
  unset -v TMOUT
  exec 239>&1 >/dev/null
  declare -gA __said=() __standing=()
  declare -ga __scopes=() __open_groups=() __verdict_details=() __would_change=() __replays=() __argv=()
  declare -ga __loop_variable=() __loop_start=() __loop_index=() __backups=() __changes=()
  __dot=. __counter=0 __step=0 __step_above=0 __verdict='' __sensitive='' __diff='' __is_holder='' __files_root=''
  __listener='' __user_shopts='' __plain_shopts=$BASHOPTS __phase=start
  # Not `trap ''`, which users' commands would inherit.
  trap : PIPE
  trap check::clean_up EXIT
  [[ -r /proc/uptime && -d /dev/fd/ ]] || check::give_up 'the node must be Linux, with /proc and /dev/fd'
  check::open_flags || check::give_up 'the runner cannot open its pipes: is ulimit -n below 256?'
  trap check::signalled HUP INT TERM
  check::watch_missing_commands
  check::detect_platform
}

check::signalled() {
  if check::stopping; then check::order_kill; else check::stop; fi
}

check::give_up() {
  check::emit lost reason "$1"
  exit 1
}

# The controller's `ping`, `stop` and `kill` come on standard input. Its end, or silence, is a stop.
check::start_listener() {
  check::listen <&0 239>&- &
  __listener=$!
  exec </dev/null
}

check::listen() {
  local __order
  trap : PIPE
  while read -r ${__silence:+-t "$__silence"} __order; do
    case $__order in
      # On standard error, where it cannot land inside an event.
      ping) printf '\0' >&2 ;;
      stop) check::stop ;;
      kill) check::stop && check::order_kill ;;
    esac
  done
  check::stop
  kill -0 $$ 2>/dev/null || check::remove_files_root
}

# The node's bash may refuse what the controller's accepted, and that must show before any fix.
check::parse_blocks() {
  local __index __definitions __blocks __block_lines
  shopt -s extglob
  for __definitions in "${__plan_blocks[@]}"; do
    __blocks=() __block_lines=()
    eval "$__definitions"
    for __index in "${!__blocks[@]}"; do
      check::parses "${__blocks[__index]}" && continue
      check::emit unparsed line "${__block_lines[__index]}" version "$BASH_VERSION"
      exit 1
    done 2>/dev/null
  done
  shopt -u extglob
}

# bash parses the whole line before it runs the `return`.
check::parses() {
  eval "return 0; { :; $1"$'\n}'
}

# After the platform is known, so that a variable may be called PATH.
check::set_variables() {
  eval "$__variables"
  unset -v __variables
}

check::block() {
  __user_line=${__block_lines[$1]} __user_code=${__blocks[$1]}
  check::run_user_code
}

check::run_plan() {
  __supervisor_of_entry=$BASHPID
  check::open_step_pipes
  [[ -z $__sweep ]] || exec 248<> <(:)
  check::run_until "${#__plan[@]}"
  [[ -z $__sweep ]] || check::sweep
}

check::clean_up() {
  trap - EXIT
  if [[ -n $__listener ]]; then
    kill -s KILL "$__listener"
    wait "$__listener"
  fi
  check::remove_files_root
} 2>/dev/null
