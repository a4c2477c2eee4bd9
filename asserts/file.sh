## assert_file PATH
## A regular file is at PATH. Links are followed.
## fix: creates it empty, with its parents; never replaces something else.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file() {
  if check::fixing; then
    command mkdir -p -- "$(command dirname -- "$__path")" && (set -C && : >"$__path")
    return
  fi
  [[ -f $__path ]] || check::differs 'a file' 'none'
}

## assert_dir PATH
## A directory is at PATH. Links are followed.
## fix: creates it, with its parents.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_dir() {
  if check::fixing; then
    command mkdir -p -- "$__path"
    return
  fi
  [[ -d $__path ]] || check::differs 'a directory' 'none'
}
