# shellcheck shell=bash disable=SC2154
# Adds the DLLs that the programs and modules in $tree import, and those that these import.

# The DLLs that every Windows 10 has. Those of Visual C++ and Vulkan are not among them.
windows_libraries=(
  advapi32 avrt bcrypt bcryptprimitives cfgmgr32 combase comctl32 comdlg32 crypt32 d2d1 d3d11 d3d12 d3d9
  dbghelp dcomp dnsapi dwmapi dwrite dxgi gdi32 gdiplus hid imm32 iphlpapi kernel32 mpr msimg32 msvcrt
  ncrypt netapi32 normaliz ntdll ole32 oleaut32 opengl32 powrprof propsys psapi rpcrt4 secur32 setupapi
  shcore shell32 shlwapi ucrtbase user32 userenv usp10 uxtheme version winhttp wininet winmm winspool
  winusb wldap32 ws2_32 wsock32 wtsapi32
)

is_part_of_windows() {
  local name=${1,,}

  [[ $name == api-ms-win-* || " ${windows_libraries[*]} " == *" ${name%.*} "* ]]
}

imports_of() {
  LC_ALL=C "${binutils}objdump" --private-headers "$1" | tr -d '\r' | sed -n 's/^[[:space:]]*DLL Name: //p'
}

# add_library NAME IMPORTER: sets $added. A cross compiler keeps its own DLLs outside the prefix.
add_library() {
  local file

  file=$(find -L "$prefix/bin" -maxdepth 1 -iname "$1" -print -quit)
  if [[ $file ]]; then
    add "$file" bin
  else
    file=$("$compiler" -print-file-name="$1")
    [[ $file == /* && -f $file ]] || fail "${2##*/} needs $1, which is neither in $prefix/bin nor part of Windows."
    add "$(realpath "$file")" bin
    "${binutils}strip" --strip-unneeded "$tree/bin/$1"
  fi
  added=$tree/bin/${file##*/}
}

add_libraries() {
  local waiting i imports name added
  local -A seen=()

  mapfile -t waiting < <(find "$tree" -name '*.exe' -o -name '*.dll')
  for ((i = 0; i < ${#waiting[@]}; i++)); do
    imports=$(imports_of "${waiting[i]}") || fail "${waiting[i]##*/} is no Windows program or library."
    for name in $imports; do
      if [[ ! ${seen[${name,,}]:-} ]] && ! is_part_of_windows "$name"; then
        seen[${name,,}]=yes
        add_library "$name" "${waiting[i]}"
        waiting+=("$added")
      fi
    done
  done
}
