# shellcheck shell=bash
# Works the installed window under Wine, by keyboard and pointer.

# shellcheck source=tests/windows/wine.sh
. "$(dirname "$0")/wine.sh"

main_title='(.* – )?Lifebridge'

# find_window TITLE: sets $window. The title is a regular expression.
find_window() {
  window=$(xdotool search --onlyvisible --name "^$1\$" | head -n 1)
  [[ $window ]]
}

# There is no window manager to give it the keyboard.
focus() {
  must eventually find_window "$1"
  xdotool windowfocus --sync "$window"
  sleep 0.5
}

# launch PROGRAM [ARGUMENT...]: in the background, as $app.
launch() {
  : >"$scratch/log"
  "${wine_environment[@]}" G_MESSAGES_DEBUG=Lifebridge wine "$@" >"$scratch/log" 2>&1 </dev/ptmx 3>&- 4<&- &
  app=$!
}

# open_window_by PROGRAM [ARGUMENT...]
open_window_by() {
  launch "$@"
  eventually grep 'live picture' "$scratch/log" || must fails tail "$scratch/log"
  focus "$main_title"
}

open_window() {
  open_window_by "$bin/lifebridge.exe" "$@"
}

has_ended() {
  ! kill -0 "$1"
}

close_window() {
  xdotool key ctrl+q
  must eventually has_ended "$app"
  wait "$app"
  check "the window ends with status 0" same 0 $?
  check "without a warning of its own" fails grep -E 'Lifebridge-(WARNING|CRITICAL)' "$scratch/log"
}

# answer_dialog KEY TITLE PATH: opens one of Windows' file dialogs, and names the file.
answer_dialog() {
  xdotool key "$1"
  focus "$2"
  xdotool key End shift+Home BackSpace type --delay 40 "$(windows_path "$3")"
  xdotool key Return
  must eventually fails find_window "$2"
  focus "$main_title"
}

screenshot() {
  sleep 1
  import -window root "$LB_RESULTS/screenshots/$1.png"
}

# The files that this prefix's processes have in memory.
loaded_files() {
  local environment

  grep -lzxF "WINEPREFIX=$wine_prefix" /proc/[0-9]*/environ 2>/dev/null | while read -r environment; do
    sed -n 's|^[^/]*/|/|p' "${environment%/*}/maps"
  done | sort -u
}

# Wine's own DLLs are in a folder named x86_64-windows, or in drive C's Windows folder.
loads_only_from() {
  loaded_files | grep -iE '\.(dll|exe)$' >"$scratch/loaded"
  grep -F "$1/bin/libgtk-4" "$scratch/loaded" &&
    ! grep -vF -e "$1/" -e /x86_64-windows/ -e "$drive/windows/" "$scratch/loaded"
}

is_running() {
  loaded_files | grep "/$1\$"
}
