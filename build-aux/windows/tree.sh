# shellcheck shell=bash disable=SC2154
# Puts files into $tree, the folder that scripts/package-windows packs.

# The files that are not Lifebridge's own, by the paths that they came from.
origins=()

warn() {
  echo "Warning: $1" >&2
}

fail() {
  echo "$1" >&2
  exit 1
}

# add FILE FOLDER: another project's file, into that folder of the tree.
add() {
  [[ -f $1 ]] || fail "$1 is missing."
  mkdir -p "$tree/$2"
  cp "$1" "$tree/$2/"
  chmod u+w "$tree/$2/${1##*/}"
  origins+=("$1")
}

# add_from_prefix PATH: to the same place in the tree.
add_from_prefix() {
  add "$prefix/$1" "${1%/*}"
}

# add_text FILE PATH: with Windows' line endings.
add_text() {
  sed 's/$/\r/' "$1" >"$tree/$2"
}
