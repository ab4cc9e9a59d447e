# shellcheck shell=bash
# What the scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
venv=$root/build-venv
# shellcheck disable=SC2034
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$root/meson.build")

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# build FOLDER [MESON OPTION...]: off a terminal, quiet unless it fails. The options count only
# the first time.
build() {
  local folder=$1 log
  shift

  if [[ ! -f $folder/build.ninja ]] && ! log=$(meson setup "$@" "$folder" "$root" 2>&1); then
    echo "$log" >&2
    name_packages "${build_packages[@]}" "${desktop_packages[@]}"
    return 1
  fi
  if [[ -t 2 ]]; then
    ninja -C "$folder" -j "$(nproc)" >&2
  elif ! log=$(ninja -C "$folder" -j "$(nproc)" -k 10 --quiet 2>&1); then
    echo "$log" >&2
    return 1
  fi
}

# fill_venv FOLDER REQUIREMENTS PYTHON [VENV OPTION...]
fill_venv() {
  local folder=$1 wanted=$2 python=$3

  cmp -s "$wanted" "$folder/requirements.txt" && "$folder/bin/pip" --version &>/dev/null && return
  echo "Installing the Python tools into $folder" >&2
  "$python" -m venv "${@:4}" "$folder" &&
    "$folder/bin/pip" install --quiet --disable-pip-version-check -r "$wanted" >&2 &&
    cp "$wanted" "$folder/requirements.txt"
}

# The window tests need pyatspi, which pip does not have. So the environment is made from the
# system's Python, whichever one is first on PATH, and sees its packages.
make_venv() {
  local python=/usr/bin/python3

  [[ -x $python ]] || python=python3
  fill_venv "$venv" "$root/tests/requirements.txt" "$python" --system-site-packages
}

# Blender's module is built for one version of Python. Without that, what needs it is skipped.
make_blender_venv() {
  command -v python3.11 >/dev/null || return 0
  install_packages "${blender_packages[@]}" &&
    fill_venv "$root/build-blender" "$root/tests/requirements-blender.txt" python3.11
}

# test_window [PYTEST ARGUMENT...], from the root. A desktop has one pointer and one focus, so each
# worker gets its own. The tests often wait, and so there is one more than there are cores.
test_window() {
  local n_desktops=$(($(nproc) < 6 ? $(nproc) + 1 : 6))
  local worker='popen//python=tests/window/headless.sh build-venv/bin/python'

  [[ " $* " != *" -k "* ]] || n_desktops=1
  "$venv/bin/pytest" -q --dist=worksteal --tx "$n_desktops*$worker" tests/window "$@"
}
