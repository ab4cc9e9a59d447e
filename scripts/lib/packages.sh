# shellcheck shell=bash disable=SC2034
# What Footing needs from Debian or Ubuntu. "a|b" means a, or b where the release has no a.

build_packages=(
  gcc libc6-dev meson ninja-build "pkgconf|pkg-config" gettext libxml2-utils
  libglib2.0-dev libglib2.0-bin libjson-glib-dev libgdk-pixbuf-2.0-dev
  libgtk-4-dev libadwaita-1-dev libepoxy-dev libcglm-dev libarchive-dev libhdf5-dev
  libassimp-dev shared-mime-info cmark-gfm
)

# Loaded at run time, so nothing above depends on them.
desktop_packages=(
  libgl1-mesa-dri libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgles2 libopengl0
  adwaita-icon-theme librsvg2-common fonts-cantarell shared-mime-info
)

test_packages=(
  check git locales python3 python3-venv shellcheck
  "clang-format-14|clang-format" "clang-tidy-14|clang-tidy"
  bash-completion man-db flatpak-builder librsvg2-bin build-essential debhelper lintian
  desktop-file-utils appstream assimp-utils
  xvfb xauth openbox x11-utils xdotool imagemagick dbus at-spi2-core python3-gi python3-pyatspi
  weston
)

blender_packages=(libxi6 libxxf86vm1 libxfixes3 libxrender1 libxkbcommon0 libsm6)

deb_packages=(build-essential debhelper)

windows_packages=(
  gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev build-essential
  meson ninja-build cmake pkgconf python3 "python3-distutils|python3-setuptools" sassc gettext
  libxml2-utils cmark-gfm debian-archive-keyring icoutils nsis zip
  libglib2.0-bin libglib2.0-dev-bin libgdk-pixbuf2.0-bin libgtk-4-bin librsvg2-bin librsvg2-common
)
wine_packages=(wine wine64 wine64-preloader fonts-wine fonts-dejavu-core unzip)

bench_packages=(
  python3 python3-venv time assimp-utils xvfb xauth openbox x11-utils dbus at-spi2-core
)
fuzz_packages=(check clang "libclang-rt-dev|libclang-rt-14-dev")

is_installed() {
  local name
  for name in ${1//|/ }; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] && return
  done
  return 1
}

first_available() {
  local name
  for name in ${1//|/ }; do
    [[ $(LC_ALL=C apt-cache policy "$name") == *"Candidate: "[0-9]* ]] && break
  done
  echo "$name"
}

# Installs those of its arguments that are missing. Fails, naming them, where it cannot.
install_packages() {
  local package missing=() chosen=() as_root=()

  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    as_root=(sudo)
    if ! command -v sudo >/dev/null; then
      echo "As root, run this and then try again: apt-get install ${missing[*]##*|}" >&2
      return 1
    fi
  fi
  echo "Installing ${missing[*]%%|*}" >&2
  # One broken third-party source fails the update, though the rest can still serve.
  "${as_root[@]}" apt-get update -qq >&2 || true
  for package in "${missing[@]}"; do
    chosen+=("$(first_available "$package")")
  done
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "${chosen[@]}" >&2 || {
    echo "Could not install: ${chosen[*]}" >&2
    return 1
  }
}

# For a failure that a missing package may explain, on a system where we install none.
name_packages() {
  command -v apt-get >/dev/null && return
  echo "Install this system's equivalents of these Debian packages, then try again:" >&2
  echo "${*##*|}" | fold -s -w 96 | sed 's/^/  /' >&2
}
