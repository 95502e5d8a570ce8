# shellcheck shell=bash disable=SC2154
# Adds to $tree the licences of all that is in it, and a list that says where the sources are.

# add_licence NAME FILE...
add_licence() {
  mkdir -p "$tree/licenses/$1"
  cp -RL --backup=numbered "${@:2}" "$tree/licenses/$1/"
}

# Of crt, avr-libc and nsis there is code in the programs, the firmware and the installer.
add_licences_from_pacman() {
  local packages package name texts others

  pacman --query --list >"$work/owners"
  packages=$({
    printf '%s\n' "${origins[@]}" | awk 'NR == FNR { ours[$0]; next } $2 in ours { print $1 }' - "$work/owners"
    pacman --query --quiet "$msys2_prefix"{crt,avr-libc,nsis}
  } | sort -u)
  echo "These are packages of MSYS2. Their recipes, which name the sources and hold the patches, are at"
  echo "https://github.com/msys2/MINGW-packages."
  for package in $packages; do
    name=${package#"$msys2_prefix"}
    echo
    LC_ALL=C pacman --query --info "$package" | grep -E '^(Name|Version|URL|Licenses) '
    mapfile -t texts < <(awk -v package="$package" \
      '$1 == package && $2 ~ /\/share\/licenses\/.*[^\/]$|\/(LICENSE|COPYING)[^\/]*$/ { print $2 }' "$work/owners")
    if ((${#texts[@]})); then
      add_licence "$name" "${texts[@]}"
    elif [[ ! -d $prefix/share/licenses/$name ]]; then
      warn "MSYS2 has no licence text for $name. Before you pass the packages on, put it into $prefix/share/licenses/$name."
    fi
  done
  # What the user has added: the texts that MSYS2 lacks, and that of a simavr of their own.
  for others in "$prefix"/share/licenses/*/; do
    grep -qF " $others" "$work/owners" || add_licence "$(basename "$others")" "$others"*
  done
}

# Nothing says which file of such a prefix belongs to which project, so all its licences are taken.
add_licences_from_prefix() {
  local licences=("$prefix"/share/licenses/*) package file packages=(mingw-w64-common avr-libc nsis-common)

  ((${#licences[@]})) || fail "$prefix/share/licenses holds no licences. It needs a folder for each library."
  add_licence . "${licences[@]}"
  echo "The libraries and avrdude were built by whoever made this package, who has their sources."
  if ! command -v dpkg-query >/dev/null; then
    warn "The licences of the compiler's libraries, avr-libc and NSIS are only those in $prefix/share/licenses."
    return
  fi

  for file in "${origins[@]}"; do
    [[ $file == "$prefix"/* ]] || packages+=("$(dpkg-query --search "$file" | cut -d: -f1)")
  done
  printf '\n%s\n\n' "These come from Debian, where \"apt-get source NAME=VERSION\" fetches their sources:"
  for package in $(printf '%s\n' "${packages[@]}" | sort -u); do
    add_licence "$package" "/usr/share/doc/$package/copyright"
    dpkg-query --show --showformat '${source:Package}=${source:Version}\n' "$package"
  done | sort -u
}

add_licences() {
  add_licence lifebridge LICENSE
  {
    echo "Lifebridge $version is free software under the GNU GPL, version 3 or later. Whoever gave you this"
    echo "package owes you its source. Each folder here holds the licence of one part of the package."
    echo
    if in_msys2; then
      add_licences_from_pacman
    else
      add_licences_from_prefix
    fi
  } >"$work/sources"
  add_text "$work/sources" licenses/SOURCES.txt
}
