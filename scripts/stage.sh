# shellcheck shell=bash
# Times the stages of a script that sources this file.

# stage NAME COMMAND...: runs the command, and says how long it took unless it ended the script.
stage() {
  local start=$SECONDS status
  "${@:2}"
  status=$?
  printf '== %s: %d s\n' "$1" $((SECONDS - start))
  return "$status"
}
