# The editor's private folder is also its lock, so that needs no flock(1), and holds between users. The folder is named
# after its process: an editor goes ahead only if it sees no other living one's, and clears away those of the dead.

# Sets __workspace and __draft, and __in_place if there is no room beside $__real. The folder goes when this shell ends.
check::open_workspace() {
  local __stat __state __mark __pinned
  check::read_stat "$BASHPID" || return
  __mark=.check-edit-$BASHPID-${__stat[19]}
  trap 'exit 143' HUP INT TERM
  if ! check::take_turn "${__real%/*}/$__mark"; then
    __in_place=1
    check::make_state_folder work && __state=$(cd -P "$__state" && pwd) || return
    check::take_turn "$__state/work/$__mark" || check::fail "no draft can be written beside $__real or in $__state/work; is the disk full?" || return
  fi
  check::pin "$__workspace" || return
  [[ -O $__pinned ]] || check::fail "someone has replaced $__workspace" || return
  # SELinux may label a new file by its name.
  __draft=$__pinned/${__real##*/}
}

check::take_turn() {
  local __leave __rival __waits=0
  __workspace=$1
  printf -v __leave 'command rm -rf -- %q %q.*' "$1" "$1"
  # shellcheck disable=SC2064 # the locals are gone by then
  trap "PATH=\$__library_path; $__leave" EXIT
  while :; do
    while check::another_edits; do
      ((++__waits != 100)) || check::fail "waiting for another run, which holds $__rival"
      check::pause "0.0$((RANDOM % 9 + 1))"
    done
    command mkdir -m 700 -- "$1" 2>/dev/null || return
    # NFS may give root's files to nobody.
    [[ -O $1 ]] || { command rmdir -- "$1" && return 1; }
    check::another_edits || return 0
    command rmdir -- "$1"
    check::pause "0.0$((RANDOM % 10))$((RANDOM % 10))"
  done
}

check::another_edits() {
  local __stat
  for __rival in "${__workspace%/*}"/.check-edit-*; do
    [[ $__rival != "$__workspace" && ${__rival##*/} =~ ^\.check-edit-([0-9]+)-([0-9]+)($|\.) ]] || continue
    # In a folder such as /tmp, anybody could hold us up for ever.
    [[ -O $__rival || ! -k ${__workspace%/*}/ ]] || continue
    if check::read_stat "${BASH_REMATCH[1]}" && [[ ${__stat[0]} != Z && ${__stat[19]} == "${BASH_REMATCH[2]}" ]]; then return 0; fi
    [[ ! -O $__rival ]] || command rm -rf -- "$__rival"
  done
  return 1
}
