## assert_http URL:http-url [--status STATUS:http-status] [--contains TEXT]... [--resolve ADDRESS:ip-address]
## A GET of URL from the node is answered within 10 seconds, with STATUS (any 2xx unless given) and a body that has each
## literal TEXT. Redirects are not followed. The certificate of an https URL must be one that the node trusts.
## `--resolve` connects to ADDRESS, past any proxy, and still asks for the URL's host. It needs curl for https, a
## password in the URL or a proxy.
## no fix: see to the server; `@wait` gives it time to start.
## reads: NETWORK
## contacts: URL
## claims: nothing
assert_http() {
  local __code __body __leads_to __refusal __text __wanted="status ${__arg_status:-2xx}"
  check::probe_http "$__arg_url" "${__arg_resolve-}" "${__arg_contains-}" || return
  [[ -z $__refusal ]] || check::differs "$__wanted" "$__refusal" || return
  # shellcheck disable=SC2053 # a pattern
  [[ $__code == ${__arg_status:-2??} ]] || check::differs "$__wanted" "status $__code${__leads_to:+, to $__leads_to}" || return
  for __text in "${__arg_contains[@]}"; do
    [[ $__body == *"$__text"* ]] || check::differs "a body with $__text" "${#__body} bytes without it" || return
  done
}

## assert_dns NAME:dns-name [ADDRESS:ip-address]
## NAME resolves on the node as it does for programs there, so `/etc/hosts` counts. ADDRESS is among the answers.
## no fix: see to the name's records, or to the node's `/etc/resolv.conf`.
## reads: NETWORK
## contacts: NAME
## claims: nothing
assert_dns() {
  local __database __answers __line __hex __spelt __wanted_hex __all='' IFS=$'\n'
  check::need getent || return
  [[ -z ${__arg_address-} ]] || check::address_to_hex "$__arg_address" || return
  __wanted_hex=${__hex-}
  # ahosts leaves out IPv6 addresses on a node that has none itself; hosts gives those first.
  for __database in ahosts hosts; do
    __answers=$(command getent "$__database" "$__arg_name") || (($? == 2)) || check::cannot_tell "getent $__database failed" || return
    for __line in $__answers; do
      check::address_to_hex "${__line%%[% ]*}" || return
      [[ -n $__wanted_hex && $__hex != "$__wanted_hex" ]] || return 0
      check::hex_to_address "$__hex"
      [[ ", $__all, " == *", $__spelt, "* ]] || __all+=${__all:+, }$__spelt
    done
  done
  check::differs "${__arg_address:-an address}" "${__all:-none}"
}

## assert_cert_valid TARGET:path [--days DAYS:day-count]
## The certificate is valid now, and for DAYS more days. TARGET is a PEM or DER file, of which the first certificate
## counts, or `HOST:PORT` of a TLS server, which is UNKNOWN if it shows none. Only the dates are judged: `assert_http`
## also verifies the chain and the name. It needs openssl.
## no fix: renew the certificate, and reload the service that shows it.
## reads: FILESYSTEM NETWORK CRYPTO
## contacts: TARGET
## claims: nothing
assert_cert_valid() {
  local __kind __dates __moment __day __today __wanted="a certificate that is valid${__arg_days:+ for $__arg_days more days}"
  check::probe_certificate "$__arg_target" || return
  [[ -n $__dates ]] || check::differs "$__wanted" "$__kind" || return
  printf -v __today '%(%s)T' -1
  check::read_date notBefore || return
  ((__moment <= __today)) || check::differs "$__wanted" "one that is not valid before $__day" || return
  check::read_date notAfter || return
  ((__moment >= __today)) || check::differs "$__wanted" "one that expired on $__day" || return
  ((__moment >= __today + ${__arg_days:-0} * 86400)) ||
    check::differs "$__wanted" "one that expires on $__day, in $(((__moment - __today) / 86400)) days"
}
