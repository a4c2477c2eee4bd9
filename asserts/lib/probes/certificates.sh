# A certificate's dates, by openssl.

# check::probe_certificate FILE|HOST:PORT: sets __dates to openssl's two lines, or to nothing, with __kind saying what
# is there instead.
check::probe_certificate() {
  local __form
  __dates=''
  check::need openssl || return
  if [[ $1 =~ ^([^/]+):([0-9]+)$ && ! -e $1 ]]; then
    check::fetch_certificate "${BASH_REMATCH[@]:1}"
    return
  fi
  check::probe_kind "$1" || return
  [[ $__kind == 'a file' ]] || return 0
  [[ -r $1 ]] || check::cannot_read "$1" || return
  __kind='a file without one'
  for __form in PEM DER; do
    __dates=$(
      exec 2>/dev/null <"$1" || exit 126
      command openssl x509 -inform "$__form" -noout -dates
    ) && break
    check::has_answered openssl || return
  done
  return 0
}

check::fetch_certificate() {
  local __told __refusal
  local -a __server_name=(-servername "$1")
  check::need timeout || return
  [[ $1 == *[^0-9.]* && $1 != \[* ]] || __server_name=()
  __told=$(command timeout 10 openssl s_client -connect "$1:$2" "${__server_name[@]}" </dev/null 2>/dev/null | command head -c 100000)
  __dates=$(printf '%s\n' "$__told" | command openssl x509 -noout -dates 2>/dev/null) && return
  check::probe_connection "${1//[\[\]]/}" "$2" || return
  check::cannot_tell "no certificate came from $1:$2: ${__refusal:-it does not speak TLS}"
}

# check::read_date notBefore|notAfter: sets __moment (seconds since 1970) and __day. No date(1) is asked: BusyBox's
# cannot read openssl's form.
check::read_date() {
  local __months=JanFebMarAprMayJunJulAugSepOctNovDec __month __year
  [[ $__dates =~ $1=([A-Za-z]{3})\ +([0-9]+)\ ([0-9]+):([0-9]+):([0-9]+)[.0-9]*\ ([0-9]+)\ GMT ]] ||
    check::cannot_tell "openssl gave no $1 date" || return
  set -- "${BASH_REMATCH[@]:1}"
  __months=${__months%"$1"*}
  __month=$((${#__months} / 3 + 1))
  printf -v __day '%s-%02d-%02d' "$6" "$__month" "$((10#$2))"
  # Years begin in March here, so that a leap day comes last.
  __year=$(($6 - (__month < 3))) __month=$(((__month + 9) % 12))
  __moment=$((__year * 365 + __year / 4 - __year / 100 + __year / 400 + (153 * __month + 2) / 5 + 10#$2 - 719469))
  __moment=$((__moment * 86400 + 10#$3 * 3600 + 10#$4 * 60 + 10#$5))
}
