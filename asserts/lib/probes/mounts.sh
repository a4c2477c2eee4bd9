# What is mounted, from the kernel's table.

# check::probe_mount PATH: PATH exists. Sets __mount_point to that of the filesystem that PATH is on, __real to PATH
# without links, and __mount_type and __mount_options.
check::probe_mount() {
  local __mount_id __line __point __own __beyond
  local -a __table
  check::resolve "$1" && check::probe_mount_id "$__real" || return
  mapfile -t __table 2>/dev/null </proc/self/mountinfo || check::cannot_read /proc/self/mountinfo || return
  __mount_point=''
  for __line in "${__table[@]}"; do
    [[ -z $__mount_id || $__line == "$__mount_id "* ]] || continue
    __point=${__line#* * * * } __own=${__point#* } __beyond=${__line#* - }
    # A space is written \040.
    __point=${__point%% *}
    printf -v __point %b "${__point//\\/\\0}"
    [[ -n $__mount_id || $__point == "$__real" ]] || continue
    __mount_point=$__point __mount_type=${__beyond%% *} __own=${__own%% *} __beyond=${__beyond##* }
    # The mount has options, and so has its filesystem. Either can make it read-only.
    [[ $__beyond != ro* ]] || __own=ro${__own:2}
    __mount_options=$__own${__beyond:2}
  done
}

# The table also lists mounts that later ones have covered; an open file says which one is really there.
check::probe_mount_id() {
  local __told=()
  __mount_id=''
  [[ (-d $1 || -f $1) && -r $1 ]] || return 0
  { mapfile -t __told </proc/self/fdinfo/9; } 2>/dev/null 9<"$1" || check::cannot_read "$1" || return
  [[ ! ${__told[*]} =~ mnt_id:[[:blank:]]*([0-9]+) ]] || __mount_id=${BASH_REMATCH[1]}
}

# check::has_mount_option OPTION: the kernel does not list these three, only their opposites.
check::has_mount_option() {
  case $1 in
    exec | suid | dev) [[ ,$__mount_options, != *,no$1,* ]] ;;
    *) [[ ,$__mount_options, == *,"$1",* ]] ;;
  esac
}

# check::probe_space PATH: sets __free_bytes, __usable_bytes, __inodes and __free_inodes. Like df, it leaves out what
# is reserved for root.
check::probe_space() {
  local __figures
  check::need stat || return
  __figures=$(command stat -f -c '%S %b %f %a %c %d' -- "${1/#-/./-}" 2>&1) ||
    check::cannot_tell "cannot look at $1: ${__figures##*: }" || return
  # shellcheck disable=SC2086 # numbers
  set -- "$1" $__figures
  (($3 > 0)) || check::cannot_tell "the filesystem of $1 has no size" || return
  __free_bytes=$(($2 * $5)) __usable_bytes=$(($2 * ($3 - $4 + $5))) __inodes=$6 __free_inodes=$7
}

# check::spell_bytes BYTES: sets __spelt, rounded down, as in 1.5G.
check::spell_bytes() {
  local __units=KMGTP __power=1
  while ((__power < 5 && $1 >> 10 * (__power + 1) > 0)); do ((__power++)); done
  __spelt=$((($1 >> 10 * (__power - 1)) * 10 >> 10))
  __spelt=$((__spelt / 10)).$((__spelt % 10))${__units:__power-1:1}
}
