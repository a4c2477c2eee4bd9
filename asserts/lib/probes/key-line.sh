# One line of authorized_keys, read as sshd reads it. sshd passes over a line that it cannot read.

# check::parse_key LINE: sets __key_options and __key_itself (type and data). Fails if LINE holds no key, or one whose
# base64 stops short.
check::parse_key() {
  local __gap='[[:blank:]]+' __options_part='([^[:blank:]"#]|"(\\"|[^"])*")+'
  local __shape="^[[:blank:]]*(($__options_part)$__gap)?((ssh|ecdsa|sk)-[a-z0-9@.-]+)$__gap(AAAA[A-Za-z0-9+/]+=*)([[:space:]]|\$)"
  [[ $1 =~ $__shape ]] || return
  __key_options=${BASH_REMATCH[2]} __key_itself="${BASH_REMATCH[5]} ${BASH_REMATCH[7]}"
  ((${#BASH_REMATCH[7]} % 4 == 0))
}

# check::need_key LINE
check::need_key() {
  local __key_options __key_itself
  check::parse_key "$1" || check::misused 'KEY must be a public key, such as "ssh-ed25519 AAAA… comment"' || return
  check::need_whole_key "${__key_itself% *}" "${__key_itself#* }" && check::need_key_options "$__key_options"
}

# check::need_whole_key TYPE BASE64: a key is a row of strings, each after its length. The first is its type.
check::need_whole_key() {
  local __data=${2%%=*} __at=0 __strings=0 __hex __type=''
  while ((__at + 4 <= ${#__data} * 3 / 4)); do
    check::decode_bytes "$__data" "$__at" 4
    ((__at += 4 + 16#${__hex//\\x/}, __strings++ == 0 && __at < 64)) || continue
    check::decode_bytes "$__data" 4 $((__at - 4))
    printf -v __type %b "$__hex"
  done
  [[ $__type == "$1" ]] || check::cannot_tell "KEY is called $1, and its data are of ${__type:-no known type}" || return
  case $1:$__strings in
    *-cert-*) check::cannot_tell 'KEY is a certificate; sshd wants the key of its authority, after cert-authority' || return ;;
    ssh-ed25519:[!2] | ssh-rsa:[!3] | ecdsa-*:[!3] | sk-ssh-*:[!3] | sk-ecdsa-*:[!4] | ssh-dss:[!5]) __at='' ;;
  esac
  [[ $__at == $((${#__data} * 3 / 4)) ]] || check::cannot_tell 'KEY must be a public key, and this one is cut short or damaged'
}

# check::decode_bytes BASE64 OFFSET COUNT: sets __hex to those bytes, as escapes.
check::decode_bytes() {
  local __alphabet=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ __bit __high __low
  __hex=''
  for ((__bit = $2 * 8; __bit < ($2 + $3) * 8; __bit += 8)); do
    __high=${__alphabet%%"${1:__bit/6:1}"*} __low=${__alphabet%%"${1:__bit/6+1:1}"*}
    printf -v __hex '%s\\x%02x' "$__hex" $(((${#__high} << 6 | ${#__low}) >> 4 - __bit % 6 & 255))
  done
}

# check::need_key_options OPTIONS
check::need_key_options() {
  local __rest=${1:+$1,} __seen=, __option __name __form='^(([A-Za-z0-9-]+)(="(\\"|[^"])*")?),'
  while [[ -n $__rest ]]; do
    [[ $__rest =~ $__form ]] || check::cannot_tell "sshd cannot read KEY's options from ${__rest%,} on: a value needs double quotes" || return
    __option=${BASH_REMATCH[1],,} __name=${BASH_REMATCH[2],,} __rest=${__rest:${#BASH_REMATCH[0]}}
    check::is_key_option "$__option" || check::cannot_tell "sshd does not take KEY's option $__option" || return
    [[ $__seen != *,"$__name",* || $__name != @(from|command|principals) ]] || check::cannot_tell "sshd takes only one $__name= in KEY" || return
    __seen+=$__name,
  done
  [[ $__seen != *,principals,* || $__seen == *,cert-authority,* ]] || check::cannot_tell 'sshd takes principals= only with cert-authority'
}

check::is_key_option() {
  local __flags='restrict|cert-authority|(no-)?((port|agent|x11)-forwarding|(touch|verify)-required|pty|user-rc)'
  local __port='([0-9]+|[*]|[a-z][a-z0-9-]*)'
  local __valued="(from|command|principals)=\".*|environment=\"[a-z0-9_]+=.*|expiry-time=\"[0-9]{8}([0-9]{4}([0-9]{2})?)?z?"
  __valued+="|permitopen=\".+[:/]$__port|permitlisten=\"(.+[:/])?$__port|tunnel=\"([0-9]+|any)"
  [[ $1 =~ ^($__flags|($__valued)\")$ ]]
}
