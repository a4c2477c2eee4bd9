# What the command line decides comes on standard input, followed by the @files and by a line that says that the script
# was whole. Then check::main runs.
read -r __run_size && read -r -N "$__run_size" __run_settings || exit 1
eval "unset -v __run_settings; $__run_settings"
: "${__run_uploads:=check::end_uploads}"
