#compdef check
# Completion of check, for zsh. In ~/.zshrc, after compinit:  source <(check completion zsh)

_check() {
  local -a answer candidates suffix
  local line
  answer=("${(@f)$(${(Q)~words[1]} __complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  [[ -z $answer[2] ]] || compset -p ${#answer[2]}
  for line in $answer[3,-1]; do
    candidates+=("${${${line%%$'\t'*}//:/\\:}}${${line#*$'\t'}:+:${line#*$'\t'}}")
  done
  [[ $answer[3] != *=$'\t' ]] || suffix=(-S '')
  case $answer[1] in
    files) _files ;;
    checkbooks) _files -g '*.check(-.)' ;;
    *) _describe check candidates "$suffix[@]" ;;
  esac
}

# The file may have been sourced, or found on fpath as _check.
if [[ $funcstack[1] == _check ]]; then _check; else compdef _check check; fi
