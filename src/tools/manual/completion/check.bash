# Completion of check, for bash. In ~/.bashrc:  source <(check completion bash)

_check() {
  local line=${COMP_LINE:0:COMP_POINT} words=() word files lead candidate
  # bash splits words at = : and @ too. Join them again, up to the cursor.
  for word in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
    [[ ${#words[@]} -gt 0 && $line != [[:space:]]* ]] || words+=('')
    line=${line#"${line%%[![:space:]]*}"}
    words[${#words[@]} - 1]+=${line:0:${#word}}
    line=${line:${#word}}
  done
  # Only the part after such a character, $2, is replaced.
  local kept=${words[${#words[@]} - 1]%"$2"}

  COMPREPLY=()
  {
    read -r files && IFS= read -r lead
    while read -r candidate _; do
      candidate=$lead$candidate
      COMPREPLY+=("${candidate#"$kept"}")
    done
  } < <("${1/#\~/$HOME}" __complete -- "${words[@]:1}" 2>/dev/null)

  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
  case $files in
    files) compopt -o default ;;
    checkbooks)
      compopt -o filenames -o plusdirs
      while IFS= read -r candidate; do COMPREPLY+=("$candidate"); done < <(compgen -f -X '!*.check' -- "$2")
      ;;
  esac
}

complete -F _check check
