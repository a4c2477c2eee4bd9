# Versions are [EPOCH:]UPSTREAM[-REVISION] for every manager. Their order is the manager's own.

# check::match_version VERSION SPEC: sets __fits to 1 or nothing.
check::match_version() {
  local __term __operator __wanted __comparable __order __conditions=${2// /}
  __fits=''
  for __term in ${__conditions//,/ }; do
    __operator=${__term%%[0-9]*}
    __wanted=${__term#"$__operator"} __comparable=$1
    # 1:1.0 is not ">=4.0" to anyone who did not write an epoch, nor 1.2-1 ">1.2".
    if [[ $__wanted != *:* ]]; then __comparable=${1#*:}; elif [[ $1 != *:* ]]; then __comparable=0:$1; fi
    [[ $__wanted == *-* ]] || __comparable=${__comparable%-*}
    check::order_versions "$__comparable" "$__wanted" || return
    case $__operator in
      '' | = | ==) check::is_within_version "$__comparable" "$__wanted" ;;
      '!=') ! check::is_within_version "$__comparable" "$__wanted" ;;
      '<') ((__order < 0)) ;;
      '<=') ((__order <= 0)) ;;
      '>') ((__order > 0)) ;;
      '>=') ((__order >= 0)) ;;
    esac || return 0
  done
  __fits=1
}

# check::is_within_version VERSION PREFIX, with __order set. 1.2.3 and 1.2p1 are within 1.2; 1.20 is not, nor is
# 1.2~rc1, which comes before it.
check::is_within_version() {
  ((__order != 0)) || return 0
  ((__order > 0)) && [[ $1 == "$2"* ]] || return
  local __joint=${1:${#2}-1:2}
  [[ $__joint != [0-9][0-9] && $__joint != [A-Za-z][A-Za-z] ]]
}

# check::order_versions A B: sets __order to a number that is negative, zero or positive.
check::order_versions() {
  local __epoch_a=0 __epoch_b=0
  [[ $1 != *:* ]] || __epoch_a=${1%%:*}
  [[ $2 != *:* ]] || __epoch_b=${2%%:*}
  __order=$((10#$__epoch_a - 10#$__epoch_b))
  [[ $__order == 0 && ${1#*:} != "${2#*:}" ]] || return 0
  __order=$("check::${__package_backend}_compare" "${1#*:}" "${2#*:}")
  [[ $__order =~ ^-?[01]$ ]] || check::cannot_tell "$__package_manager cannot compare the versions $1 and $2"
}

# check::pick_newest VERSION...: sets __version. Kernels, for one, are installed side by side.
check::pick_newest() {
  local __other __order
  __version=${1-}
  for __other in "${@:2}"; do
    check::order_versions "$__other" "$__version" || return
    ((__order <= 0)) || __version=$__other
  done
}
