# Reads the runner's events, as src/engine/host-run.ts does. Whatever happens to the runner, each check gets a result.

follow_events() {
  local head size
  local -a fields
  cause='' shell=main partial_line='' last=-1 reported=()
  while write_plain_oks; do
    if [[ $head == check ]]; then
      read -r -d '' -u "$events" size && mapfile -t -d '' -n "$size" -u "$events" fields
      ((${#fields[@]} == size)) || break
    else
      fields=(result id "${head%% *}" name "${head#* }" outcome ok)
    fi
    take_event || return 0
  done
  : "${cause:=bash was killed}"
}

# Nearly every line of nearly every run comes this way: `ID NAME`, with nothing in it to escape, mask or cut.
# Leaves the start of any other event in head, and fails at the end of the events.
write_plain_oks() {
  local IFS='' id
  while read -r -d '' -u "$events" head; do
    id=${head%% *}
    [[ $head == [0-9]*' '[!\ ]* && $head != *[!\ -~]* && $head != *[\\\#\{]* && -z $is_wary ]] &&
      ((check_line[id] > plain_from && check_line[id] <= plain_to && ${#head} < 500)) || return 0
    reported[id]=1 last=$id count_ok=$((count_ok + 1))
    echo "ok $((++number)) - ${head#* }" || cannot_write
  done
  return 1
} 2>/dev/null

# Fails at the last event.
take_event() {
  local -A event=()
  local -a groups=() backups=()
  local at text
  for ((at = 1; at < ${#fields[@]}; at += 2)); do
    text=${fields[at + 1]-}
    # A piece of live output may end inside a character.
    [[ $text != *[$'\x80'-$'\xff']* || ${fields[at]} == text ]] || decode
    case ${fields[at]} in
      group) groups+=("$text") ;;
      backup) backups+=("$text") ;;
      *) [[ -n ${event[${fields[at]}]+x} ]] || event[${fields[at]}]=$text ;;
    esac
  done
  case ${fields[0]} in
    result) take_result ;;
    hello) shell=${event[shell]} ;;
    output) show_output "${event[text]}" ;;
    undone) sweep_undone ;;
    teardown-failed) teardown_failed ;;
    lost) : "${cause:=${event[reason]}}" ;;
    unparsed)
      find_place "${event[line]}"
      : "${cause:="the node's bash ${event[version]} cannot parse the block at $place, so nothing ran"}"
      ;;
    'done') return 1 ;;
    exited)
      if ((event[status] > 128)); then
        : "${cause:=bash was killed by SIG$(kill -l "${event[status]}")}"
      else
        : "${cause:="bash ended early on the node (exit ${event[status]})"}"
      fi
      return 1
      ;;
    *)
      cause='the node sent an event that is none of ours'
      return 1
      ;;
  esac
  return 0
}

report_the_rest() {
  local id missed='' loop='' text
  ((last < 0)) || loop=${check_loop[last]-}
  if [[ -n $cause ]] || ((${#reported[@]} < ${#check_line[@]})); then
    for id in "${!check_line[@]}"; do
      if is_missing; then missed=1 && report_unmeasured "${cause:-the node gave no result}"; fi
    done
  fi
  [[ -z $cause || -n $missed ]] || warn "after its last check: $cause"
  if [[ -n $sweep ]] && [[ -n $cause || $number != 0 ]]; then report_sweep; fi
}

# A run that was cut short inside an @each lacks the results for the words that are left.
is_missing() {
  if [[ ${role[id]-needed} == needed ]]; then
    [[ -n ${reported[id]-} ]] || return 0
  elif [[ -z ${if_named[id]-} ]]; then
    return 1
  fi
  [[ -n $cause ]] && { ((id > last)) || [[ -n $loop && ${check_loop[id]-} == "$loop" ]]; }
}

# A fix's output under -v. Only whole lines can be redacted.
show_output() {
  local text=$partial_line$1
  partial_line=''
  if [[ $text != *$'\n'* ]]; then
    ((${#text} > 131072)) || partial_line=$text text=''
    [[ -n $text ]] || return 0
  elif [[ $text != *$'\n' ]]; then
    partial_line=${text##*$'\n'} text=${text%$'\n'*}$'\n'
  fi
  decode
  clean_output '' ''
  text=${text//$'\r\n'/$'\n'}
  text=${text//$'\r'/$'\n'}
  text=${text%$'\n'}
  printable_lines
  say "$text"
}

teardown_failed() {
  local text message="failed (exit ${event["teardown.exit"]})"
  [[ -z ${event["teardown.timed-out"]-} ]] || message='timed out'
  step_output teardown ''
  warn "the teardown of ${event[file]} $message${text:+: $text}"
}

warn() {
  local text=$1
  mask
  printable
  [[ -t 1 ]] || say "check: warning: $text"
  write "# warning: $text"$'\n'
}
