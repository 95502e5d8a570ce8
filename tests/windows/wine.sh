# shellcheck shell=bash disable=SC2034
# Sourced by the parts of scripts/check-windows, on the display of with-display. It gives them a
# Wine prefix whose user has an umlaut in the name, and so in the folder that Lifebridge is installed to.

# shellcheck source=tests/packaging/tap.sh
. "$(dirname "$0")/../packaging/tap.sh"

export LC_ALL=C.UTF-8
here=$(cd "$(dirname "$0")" && pwd)
wine_prefix=${wine_prefix:-${LB_RESULTS:?is set by scripts/check-windows}/wine}
drive=$wine_prefix/drive_c
# Its Ł is not in the code page of a Western Windows.
user=${wine_user:-Łukasz Müller}
app_data=$drive/users/$user/AppData/Local
installed=$app_data/Programs/Lifebridge
bin=$installed/bin
state=$app_data/lifebridge
run_key='HKCU\Software\Microsoft\Windows\CurrentVersion\Run'
# The working folder of each part. Its name has letters from outside Windows' Western code page too.
documents="$drive/Übungen Łódź"
scratch=$(mktemp -d)

# Nothing else of the environment reaches Wine: no WINEPATH, and none of GLib's variables.
# GTK draws without OpenGL, which here would be done in software.
wine_environment=(env -i "PATH=$PATH" "DISPLAY=$DISPLAY" "HOME=$scratch" "USER=$user" LC_ALL=C.UTF-8
  "WINEPREFIX=$wine_prefix" WINEDEBUG=-all GSK_RENDERER=cairo
  'WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=')

# Ends the programs of this prefix, and of no other.
stop_wine() {
  "${wine_environment[@]}" wineserver --kill 2>/dev/null
  "${wine_environment[@]}" wineserver --wait
}

trap 'stop_wine; rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# windows PROGRAM [ARGUMENT...]: runs it to its end. Wine's own processes would hold a pipe open,
# so the output goes through files. The input is a new terminal: without one, Wine gives the program a
# console that has no code page, and GLib aborts at its first message.
windows() {
  local status=0

  timeout $((180 * ${PATIENCE:-1})) "${wine_environment[@]}" wine "$@" >"$scratch/out" 2>"$scratch/err" </dev/ptmx || status=$?
  tr -d '\r' <"$scratch/out"
  tr -d '\r' <"$scratch/err" >&2
  return $status
}

cli() {
  windows "$bin/lifebridge-cli.exe" "$@"
}

windows_path() {
  local path=C:${1#"$drive"}

  echo "${path//\//\\}"
}

# registry KEY: all below it, as the text of a .reg file without its escapes.
registry() {
  rm -f "$drive/key.reg"
  windows reg export "$1" 'C:\key.reg' /y >/dev/null 2>&1 &&
    iconv -f UTF-16 -t UTF-8 "$drive/key.reg" | tr -d '\r' | sed 's/\\\(["\\]\)/\1/g'
}

# has_value KEY TEXT
has_value() {
  registry "$1" | grep -F "$2"
}

# set_value KEY NAME TEXT: an empty NAME is the key's default value.
set_value() {
  local which=(/v "$2")

  [[ $2 ]] || which=(/ve)
  windows reg add "$1" "${which[@]}" /d "$3" /f >/dev/null
}

# eventually COMMAND...: repeats it until it succeeds. The limit only turns a hang into a failure.
eventually() {
  local deadline=$((SECONDS + 90 * ${PATIENCE:-1}))

  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || {
      "$@"
      return
    }
    sleep 0.2
  done
}

# must COMMAND...: a step without which the part cannot go on.
must() {
  "$@" && return
  echo "Bail out! This failed: $*"
  exit 1
}

# ends_with STATUS COMMAND...
ends_with() {
  "${@:2}"
  same "$1" $?
}

fails() {
  ! "$@"
}

# Drive Z: would lead to all of Linux, and here leads only to the fonts and other shared data.
# Wine lacks the font that GTK asks for, and the DLL from which GTK learns the keys.
make_wine_prefix() {
  local layout

  stop_wine
  rm -rf "$wine_prefix"
  mkdir -p "$drive" "$wine_prefix/dosdevices"
  ln -s ../drive_c "$wine_prefix/dosdevices/c:"
  ln -s /usr/share "$wine_prefix/dosdevices/z:"
  cd "$drive" || exit
  must windows wineboot --init 2>/dev/null
  must windows winecfg /v win10
  must x86_64-w64-mingw32-gcc-posix -shared -o "$drive/windows/system32/kbdus.dll" "$here"/{keyboard,early-svg}-windows.c
  for layout in 00000409 00000407; do # English and German
    must set_value "HKLM\\System\\CurrentControlSet\\Control\\Keyboard Layouts\\$layout" 'Layout File' kbdus.dll
  done
  stop_wine
  find "$drive/users" -type l -delete -exec mkdir {} \;
  mkdir -p "$app_data/gtk-4.0"
  echo '* { font-family: "DejaVu Sans"; }' >"$app_data/gtk-4.0/gtk.css"
}

# Wine keeps running until the part ends, which saves its start for each program.
restart_wine() {
  stop_wine
  "${wine_environment[@]}" wineserver --persistent
  must windows cmd /c exit 2>/dev/null
} 3>&- 4<&-

start_wine() {
  [[ -d $app_data/gtk-4.0 ]] || make_wine_prefix
  rm -rf "$documents"
  mkdir "$documents"
  cd "$documents" || exit
  cp "$LB_RESULTS"/packages/*-setup.exe "$drive/setup.exe" 2>/dev/null
  restart_wine
}

# run_installer [OPTION...]
run_installer() {
  windows "$drive/setup.exe" /S "$@" && cp "$drive/setup.exe" "$drive/installed.exe"
}

# As when Windows starts it, it goes on from a copy of itself, which cannot be waited for.
run_uninstaller() {
  windows "$installed/uninstall.exe" /S && eventually test ! -e "$installed/uninstall.exe"
}

forget_user_data() {
  rm -rf "$state"
  windows reg delete "$run_key" /v 'Lifebridge Exhibition' /f >/dev/null 2>&1
  windows reg delete 'HKCU\Software\GSettings' /f >/dev/null 2>&1 || :
}

# Lifebridge as it is just after installing.
start_with_lifebridge() {
  start_wine
  if [[ ! -f $bin/lifebridge.exe ]] || ! cmp -s "$drive/setup.exe" "$drive/installed.exe"; then
    must run_installer
  fi
  forget_user_data
}

# says PATTERN COMMAND...: the command succeeds, and prints a line that matches.
says() {
  local said status=0

  said=$("${@:2}" 2>&1) || status=$?
  echo "$said"
  ((status == 0)) && grep -qE "$1" <<<"$said"
}
