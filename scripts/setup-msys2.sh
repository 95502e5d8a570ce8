# shellcheck shell=bash
# The part of scripts/setup.sh that installs MSYS2's packages on Windows.

msys2_prefix=mingw-w64-ucrt-x86_64-
msys2_build_packages=(
  gcc meson ninja pkgconf gettext-tools gtk4 libadwaita json-glib libserialport libpng giflib icu
  avr-gcc avr-libc avrdude adwaita-icon-theme librsvg icoutils
)

in_msys2() {
  [[ $(uname -s) =~ ^(MSYS|MINGW[A-Z0-9]*|UCRT64|CLANG[A-Z0-9]*)_NT ]]
}

# install_with_pacman NAME...: whole names. Each shell of MSYS2 has packages of its own.
install_with_pacman() {
  local missing

  if ! command -v pacman >/dev/null; then
    echo "This shell has no pacman. Install MSYS2, and run this in \"MSYS2 UCRT64\" from the Start menu." >&2
    exit 1
  fi
  if [[ ${MSYSTEM:-} != UCRT64 ]]; then
    echo "This is MSYS2's ${MSYSTEM:-plain} shell. Run this in \"MSYS2 UCRT64\" from the Start menu." >&2
    exit 1
  fi
  mapfile -t missing < <(pacman --deptest "$@")
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  # The lists are not refreshed here: new packages beside old ones may not work together.
  if ! pacman --sync --needed --noconfirm "${missing[@]}" </dev/null >&2; then
    echo "pacman could not install them. Update MSYS2 with \"pacman -Suy\", and try again." >&2
    exit 1
  fi
}

need_for_building_in_msys2() {
  install_with_pacman "${msys2_build_packages[@]/#/$msys2_prefix}"
  pkg-config --exists simavr ||
    echo "MSYS2 has no package of simavr, so this build has no simulated installation. See docs/windows.md." >&2
}

need_for_packaging_in_msys2() {
  install_with_pacman "${msys2_prefix}nsis" zip
}
