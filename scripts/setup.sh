# shellcheck shell=bash
# Set-up for scripts/run, scripts/test and .ci/run, which source this from the top of the checkout.

# shellcheck source=scripts/setup-msys2.sh
source scripts/setup-msys2.sh

# Debian 12 and 13 and Ubuntu 24.04 share these names. After the colon stands what to look for on
# other systems: a program, pkg-config's name for a library, or nothing.
build_packages=(
  gcc:cc libc6-dev: meson:meson ninja-build:ninja pkgconf:pkg-config gettext:msgfmt
  libgtk-4-dev:gtk4.pc libadwaita-1-dev:libadwaita-1.pc libjson-glib-dev:json-glib-1.0.pc
  libserialport-dev:libserialport.pc libpng-dev:libpng.pc libgif-dev: libicu-dev:icu-i18n.pc
  gcc-avr:avr-gcc avr-libc: libsimavr-dev:simavr.pc libelf-dev:libelf.pc avrdude:avrdude
  adwaita-icon-theme: librsvg2-common: fonts-cantarell:
)
test_packages=(
  golly:bgolly ngspice:ngspice arduino-core-avr: umockdev:umockdev-wrapper
  libumockdev-dev:umockdev-1.0.pc xvfb:Xvfb xdotool:xdotool imagemagick:import
  librsvg2-bin:rsvg-convert poppler-utils:pdftotext locales: dbus:dbus-run-session
  at-spi2-core: libatspi2.0-dev:atspi-2.pc weston:weston desktop-file-utils:desktop-file-validate
  appstream:appstreamcli shared-mime-info:update-mime-database mandoc:mandoc libglib2.0-bin:gio time:time
  git:git
)

is_present() {
  case $1 in
  '') true ;;
  *.pc) pkg-config --exists "${1%.pc}" 2>/dev/null ;;
  *) command -v "$1" >/dev/null ;;
  esac
}

install_with_apt() {
  local entry missing=() as_root=()

  for entry; do
    dpkg-query -W -f '${db:Status-Status}\n' "${entry%:*}" 2>/dev/null | grep -qx installed ||
      missing+=("${entry%:*}")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      printf 'Run this as root first:\n    apt-get install %s\n' "${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source should not keep the others from being used.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Installs packages, or lists those that are missing; Meson then says whether it can do without.
need() {
  local entry

  if command -v apt-get >/dev/null; then
    install_with_apt "$@"
    return
  fi
  for entry; do
    is_present "${entry#*:}" || echo "Missing: ${entry#*:} (Debian calls it ${entry%:*})" >&2
  done
}

need_for_building() {
  if in_msys2; then
    need_for_building_in_msys2
  else
    need "${build_packages[@]}"
  fi
}

# The tests that run on Windows need nothing more than the build.
need_for_testing() {
  if in_msys2; then
    need_for_building_in_msys2
  else
    need "${build_packages[@]}" "${test_packages[@]}"
  fi
}

# Under sudo only the packages need root: the script goes on as the checkout's owner, so that the
# build folder and the window are theirs.
leave_root() {
  if ((EUID == 0)) && [[ ${SUDO_USER:-root} != root && $(stat -c %U .) == "$SUDO_USER" ]]; then
    [[ -d /run/user/$SUDO_UID ]] && export XDG_RUNTIME_DIR=/run/user/$SUDO_UID
    HOME=$(getent passwd "$SUDO_USER" | cut -d: -f6)
    exec setpriv --reuid "$SUDO_UID" --regid "$SUDO_GID" --init-groups \
      env USER="$SUDO_USER" LOGNAME="$SUDO_USER" "$@"
  fi
}

# configure FOLDER [MESON-OPTION...]: again whenever packages or options have changed.
configure() {
  local folder=$1 stamp output again=() installed=/var/lib/dpkg/status

  in_msys2 && installed=/var/lib/pacman/local
  stamp="$* $(stat -c %Y "$installed" 2>/dev/null || true)"
  [[ -f $folder/build.ninja && $(cat "$folder/stamp" 2>/dev/null) == "$stamp" ]] && return
  [[ -f $folder/build.ninja ]] && again=(--reconfigure)
  if ! output=$(meson setup "${again[@]}" "$@" 2>&1); then
    echo "$output" >&2
    exit 1
  fi
  grep 'left out' <<<"$output" >&2 || true
  echo "$stamp" >"$folder/stamp"
}

# build FOLDER [TARGET...]: shows progress on a terminal, and otherwise only what went wrong.
build() {
  if [[ -t 2 ]]; then
    ninja -C "$@" >&2
  elif ! ninja -C "$@" >"$1/ninja.log"; then
    grep -v '^\[[0-9]*/[0-9]*\]' "$1/ninja.log" >&2
    return 1
  fi
}
