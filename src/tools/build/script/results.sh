# Makes results of events, as src/engine/interpret.ts does. A result is these variables, for write_result:
# outcome, name, reason, file, groups, details (keys and values for its YAML block), backups and diff.

take_result() {
  local id=${event[id]} outcome=${event[outcome]} name reason='' file place diff='' at step
  local -a details=()
  [[ -z $partial_line ]] || show_output $'\n'
  reported[id]=1 last=$id
  find_place "${check_line[id]}"
  expanded_name
  name=$text
  for at in "${!groups[@]}"; do text=${groups[at]} && shown && groups[at]=$text; done
  if [[ $outcome != ok ]] || ((${#backups[@]} > 0)); then add_findings; fi
  [[ -z $sweep ]] || sweep_saw
  write_result
}

add_findings() {
  text=${event[reason]-}
  [[ $outcome != waived ]] || text=${waived_for[id]}
  value
  reason=$text details=(source "$place")
  for step in setup condition assertion fix recheck; do [[ -z ${event["$step.exit"]+x} ]] || add_step; done
  if [[ -n ${event[hint]-} ]]; then text=${event[hint]} && value && details+=(hint "$text"); fi
  for at in "${!backups[@]}"; do
    text=${backups[at]}
    mask
    keep_start 1000
    backups[at]=$text
    if ((at == 0)); then details+=(backup "$text"); else details+=("backup_$((at + 1))" "$text"); fi
  done
  details+=(duration_ms $(((${event[duration]:-0} > 0 ? ${event[duration]:-0} + 500 : 0) / 1000)))
  text=${event[diff]-}
  redact
  keep_start 100000
  while [[ $text == *$'\n' ]]; do text=${text%?}; done
  diff=$text
}

add_step() {
  local key=${step}_ line=${event["$step.line"]:-0} around=$place file place command own=assertion
  [[ $step != assertion ]] || key=''
  [[ $step != fix ]] || own=fix
  load_commands
  command=${command_in["$id $own $line"]-${command_at[line]-}}
  if [[ -n ${event["$step.found"]+x} ]]; then
    text=${event["$step.expected"]-} && value && details+=("${key}expected" "$text")
    text=${event["$step.found"]} && value && details+=("${key}found" "$text")
  fi
  [[ -n ${event["$step.found"]+x} && -z $command ]] || details+=("${key}exit" "${event["$step.exit"]}")
  if [[ -n $command ]]; then
    text=$command
    redact
    keep_start 200
    find_place "$line"
    details+=("${key}command" "$text" "${key}command_source" "$place")
  fi
  step_output "$step" "$around"
  [[ -z $text ]] || if [[ -n $verbose ]]; then details+=("${key}output" "$text"); else details+=("${key}stderr" "$text"); fi
}

report_unmeasured() {
  local outcome=unknown name reason file place diff='' group
  local -a groups=() backups=()
  load_names
  find_place "${check_line[id]}"
  local -a details=(source "$place" duration_ms 0)
  text=${check_name[id]} && shown && name=$text
  text=$1 && value && reason=$text
  for group in ${check_groups[id]-}; do text=${group_name[group]} && shown && groups+=("$text"); done
  write_result
}

expanded_name() {
  text=${event[name]-}
  trim
  if [[ -n $text ]]; then text=${event[name]}; else load_names && text=${check_name[id]}; fi
  shown
}

shown() {
  if ((${#text} >= 500)) && is_as_long_as 500; then mask end; else mask; fi
  keep_start 500
}

value() {
  if ((${#text} >= 500)) && is_as_long_as 500; then redact end; else redact; fi
  keep_start 500
}

# The runner numbers the lines of all files in one row. Sets file, an index, and place; fails if the line is in no file.
find_place() {
  for file in "${!file_path[@]}"; do
    (($1 > file_base[file] && $1 <= file_end[file])) || continue
    place=${file_path[file]}:$(($1 - file_base[file]))
    return 0
  done
  return 1
}

# step_output STEP PLACE: sets text to the last lines of what the step printed.
step_output() {
  local kept='' count=0
  text=${event["$1.output"]-}
  [[ -n $text ]] || return 0
  clean_output "$2" "${event["$1.output-cut"]:+start}"
  trim_end
  text=$'\n'$text
  while [[ -n $text ]] && ((count++ < 20)); do
    kept=$'\n'${text##*$'\n'}$kept text=${text%$'\n'*}
  done
  text=${kept:1}
  keep_end 1000
}

# clean_output PLACE CUT: redacts text, and puts the checkbook's file into bash's messages. A setup runs from a descriptor.
clean_output() {
  local rest='' whole who line file place letters=$'A-Za-z\x80-\xff'
  redact "$2"
  while [[ $text =~ [^$'\n\r']*': pop_var_context: '[^$'\n\r']*$'\n'? ]]; do text=${text/"${BASH_REMATCH[0]}"/}; done
  rest=$text text=''
  while [[ $rest =~ ([A-Za-z0-9_/]+)': '('eval: ')?[$letters]+' '([0-9]+)': ' ]]; do
    whole=${BASH_REMATCH[0]} who=${BASH_REMATCH[1]} line=${BASH_REMATCH[3]}
    text+=${rest%%"$whole"*} rest=${rest#*"$whole"}
    if [[ $who != "$shell" && ! $who =~ ^/dev/fd/[0-9]+$ ]]; then
      text+=$whole
    else
      ((${#line} < 12)) && find_place $((10#$line)) || place=$1
      text+=${place:+$place: }
    fi
  done
  text+=$rest
}
