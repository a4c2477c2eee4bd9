# Sends the check's result, and remembers what later checks may ask about it.
check::report() {
  local __backup
  __last_outcome=$__outcome
  [[ -z $__tracks_needs$__sweep ]] || check::remember_outcome
  [[ $__role != needed-quietly ]] || return 0

  [[ $__outcome != ok ]] || __details=()
  check::add_groups
  for __backup in "${__backups[@]:0:20}"; do __details+=(backup "$__backup"); done
  [[ -z $__diff || -n $__sensitive || $__outcome == ok ]] || __details+=(diff "$__diff")
  check::read_stopwatch
  check::emit result id "$__id" name "${__title:0:1000}" outcome "$__outcome" reason "$__reason" \
    duration $((__microseconds - __began)) "${__details[@]}"

  case $__fail_fast:$__outcome in
    1:fix-failed | 1:no-fix | 1:would-fix) check::halt ;;
    1:unknown) [[ -n $__unknown_ok ]] || check::halt ;;
  esac
}

check::add_groups() {
  local __depth
  for ((__depth = 0; __depth < ${#__open_groups[@]}; __depth += 2)); do __details+=(group "${__open_groups[__depth]:0:1000}"); done
}

check::remember_outcome() {
  [[ -z $__tracks_needs ]] || check::record_standing
  [[ -z $__sweep ]] || check::remember_for_sweep
}

# __standing maps a name to `holds`, `skipped`, or why it does not hold. Of several checks of one name, none may be
# wrong and one must hold. The = keeps bash from reading a key as @ or *.
check::record_standing() {
  local __key __standing_now __trouble=''
  case $__outcome in
    ok | fixed) __standing_now=holds ;;
    skipped)
      __standing_now=skipped
      # What waits on a failure must not let a third check go ahead.
      [[ -z $__verdict || $__reason != 'needs "'* || $__reason == *'which was skipped' ]] ||
        __standing_now=${__reason##*waits on \"} __standing_now="waits on \"${__standing_now#needs \"}" __trouble=1
      ;;
    waived) __standing_now='is waived and does not hold' ;;
    would-fix) __standing_now='would be fixed first' __trouble=1 ;;
    unknown) __standing_now='is unknown' __trouble=1 ;;
    *) __standing_now='does not hold' __trouble=1 ;;
  esac
  for __key in "=$__title" "=$__written"; do
    case ${__standing[$__key]-skipped}:$__standing_now in
      holds:skipped) ;;
      skipped:* | holds:*) __standing[$__key]=$__standing_now ;;
    esac
  done
  [[ -n $__trouble ]] || return 0
  for __key in "${__open_groups[@]/#/=}"; do
    [[ ${__standing[$__key]} != holds ]] || __standing[$__key]="has \"${__title:0:200}\", which $__standing_now"
  done
}
