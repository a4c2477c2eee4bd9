## assert_file_contains PATH TEXT
## The literal TEXT occurs in the file; several lines must occur as a whole. A line that is commented out with # does
## not count, unless TEXT begins with #. For a setting, assert_file_line is safer: "Port 22" occurs in "Port 2222".
## fix: appends TEXT as a line, creating the file if need be.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file_contains() {
  local __kind
  if check::fixing; then
    check::edit "$__path" check::with_text "$__text"
    return
  fi
  check::has_text "$__path" "$__text" uncommented && return
  (($? == 1)) || return 2
  check::spare_kernel_file "$__path" && check::edit "$__path" check::with_text "$__text"
  [[ $__kind != nothing ]] || __kind='no file'
  check::differs "$__text" "${__kind/#a file/no such text}"
}

## assert_file_not_contains PATH TEXT
## The literal TEXT does not occur in the file, not even in a comment, or there is no file.
## fix: removes the lines that hold it. There is none if TEXT is only line endings.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file_not_contains() {
  local __kind
  if check::fixing; then
    check::edit "$__path" check::without_text "$__text"
    return
  fi
  check::has_text "$__path" "$__text" || return "$(($? == 1 ? 0 : 2))"
  if [[ $__text != *[!$'\r\n']* ]]; then
    check::unfixable 'TEXT is only line endings, and removing the lines that hold it could empty the file'
  else
    check::spare_kernel_file "$__path" && check::edit "$__path" check::without_text "$__text"
  fi
  check::differs 'no such text' "$__text"
}

## assert_file_line PATH LINE [--replace REGEX] [--before REGEX] [--validate VALIDATOR]
## The file has LINE as a whole line. With --replace, no other line matches that regex. With --before, LINE stands
## before the first line that matches that one.
## fix: puts LINE in place of the first line that --replace matches, and drops the others; else adds it, at the end or
## where --before says. VALIDATOR, such as 'sshd -t -f %s', must accept the new file first.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file_line() {
  check::keep_line "$__path" "$__line" "$__replace" "$__before" --validate "$__validate"
}

## assert_file_matches PATH REGEX
## A line of the file matches the POSIX extended REGEX. Comments count like any other line.
## no fix: a regex does not say what to write; assert_file_line does.
## reads: FILESYSTEM
## quick
assert_file_matches() {
  local __kind
  check::has_match "$__path" "$__regex" && return
  (($? == 1)) || return 2
  [[ $__kind != nothing ]] || __kind='no file'
  check::differs "a line that matches $__regex" "${__kind/#a file/no such line}"
}

## assert_file_content PATH [SOURCE] [--from-var NAME:variable] [--template] [--mode MODE] [--owner OWNER] [--validate VALIDATOR]
## The file has the same bytes as the file SOURCE, the variable NAME or else standard input, and that mode and owner if
## they are given. A relative SOURCE is looked for in @files first. --template fills in {{ name }} from variables.
## fix: writes the file, once VALIDATOR, such as 'visudo -cf %s', has accepted it. It is never open to more people than
## its final mode allows.
## reads: FILESYSTEM
## changes: FILESYSTEM
## quick
assert_file_content() {
  if ! check::fixing; then
    check::take_source "$__source" "$__from_var" || return
    [[ -z $__template ]] || check::fill_template || return
  fi
  check::keep_wanted "$__path" "$__mode" "$__owner" "$__validate"
}

## assert_download PATH URL:download SHA256 [--mode MODE] [--owner OWNER]
## The file has that SHA-256 checksum, and that mode and owner if they are given. Measuring fetches nothing.
## fix: fetches URL with curl or wget, verifies the checksum, and only then moves the file into place.
## reads: FILESYSTEM CRYPTO
## changes: NETWORK FILESYSTEM
assert_download() {
  local __kind __checksum='' __real
  check::probe_kind "$__path" || return
  [[ $__kind != 'a file' ]] || check::probe_checksum "$__path" || return
  if [[ $__checksum != "${__sha256,,}" ]]; then
    if check::fixing; then
      check::edit "$__path" --mode "$__mode" --owner "$__owner" --verify check::verify_download check::fetch "$__url"
      return
    fi
    [[ $__kind == 'a file' || $__kind == nothing ]] || check::unfixable "$__path is $__kind, and is not replaced"
    check::would_change "$__path"
    check::differs "$__sha256" "${__checksum:-$__kind}"
  elif check::fixing; then
    check::resolve "$__path" && check::set_attributes "$__real" "$__mode" "$__owner"
  else
    check::expect_attributes "$__path" "$__mode" "$__owner"
  fi
}
