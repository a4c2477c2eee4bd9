# Completion of check, for fish:  check completion fish > ~/.config/fish/completions/check.fish

function __check_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l answer ($words[1] __complete -- $words[2..] "$current" 2>/dev/null)
    set -l lead "$answer[2]"
    if contains -- "$answer[1]" files checkbooks
        set -l rest (string sub -s (math 1 + (string length -- $lead)) -- "$current")
        # For a command that it does not know, fish offers files.
        set -l paths (complete -C "__check_files $rest")
        test $answer[1] = checkbooks; and set paths (string match -er '(?:/|\.check)(?:\t|$)' -- $paths)
        string join \n -- $lead$paths
    else
        string join \n -- $lead$answer[3..]
    end
end

complete -c check -e
complete -c check -f -a '(__check_complete)'
