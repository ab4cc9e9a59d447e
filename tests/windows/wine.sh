#!/usr/bin/env bash
# Runs a command beside a fresh Wine installation, which is removed afterwards. It needs a desktop:
#
#   tests/window/headless.sh tests/windows/wine.sh COMMAND [ARGUMENT...]
#
# FOOTING_BUILD is then a folder whose programs start those of build-windows/Footing.
set -euo pipefail

windows=$(readlink -f "$(dirname "$0")/../../build-windows")

# glibc loads its unwinder when a thread first ends. If Wine stops that thread just then, as the
# program exits, the exit hangs. So this has it loaded at the start.
unwinder=$HEADLESS_DIR/unwinder.so
cc -shared -fPIC -include execinfo.h -o "$unwinder" -x c - <<'END'
__attribute__((constructor)) static void load(void) { void *frame; backtrace(&frame, 1); }
END

# make_starter PATH [PROGRAM]: Debian's own script takes longer than most of our programs do.
make_starter() {
  printf '#!/bin/sh\nLD_PRELOAD=%s exec /usr/lib/wine/wine64 %s "$@"\n' "$unwinder" "${2-}" >"$1"
  chmod +x "$1"
}

export PATH=$HEADLESS_DIR/wine-bin:$PATH FOOTING_BUILD=$HEADLESS_DIR/under-wine FOOTING_WINE=1
mkdir -p "$HEADLESS_DIR/wine-bin" "$FOOTING_BUILD/src/cli"
make_starter "$HEADLESS_DIR/wine-bin/wine"

export WINEPREFIX=$HEADLESS_DIR/wine WINEDEBUG=-all
# No .NET, no browser, and no entries in this machine's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Or the installation's Documents would be a link to this user's own.
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}
export HOME=$HEADLESS_DIR/home
mkdir -p "$HOME" "$WINEPREFIX"
# These are for the Linux programs. Windows has none of them.
unset GDK_BACKEND GSETTINGS_BACKEND XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR

restart() {
  wineserver -k || true
  wineserver -w
}
trap restart EXIT
trap 'echo "wine.sh: failed: $BASH_COMMAND" >&2' ERR

wine wineboot --init >/dev/null 2>&1
wine winecfg -v win10
# Text is blank until the font of messages is one that exists. This is a LOGFONTW.
font=$(python3 -c "import struct
print(struct.pack('<5i8B64s', -13, 0, 0, 0, 400, 0, 0, 0, 1, 0, 0, 0, 0,
                  'DejaVu Sans'.encode('utf-16le')).hex())")
wine reg add 'HKCU\Control Panel\Desktop\WindowMetrics' /v MessageFont /t REG_BINARY /d "$font" /f \
  >/dev/null
cp "$windows/footing/tests/windows/kbdus.dll" "$WINEPREFIX/drive_c/windows/system32"
wine reg add 'HKLM\SYSTEM\CurrentControlSet\Control\Keyboard Layouts\00000409' /v 'Layout File' \
  /d kbdus.dll /f >/dev/null
# A crash must fail a test, and not wait in a dialog.
wine reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f >/dev/null
restart
# Wine's own programs start here and stay, or they would hold the pipes of some test.
wineserver --persistent
wine wineboot </dev/null >/dev/null 2>&1
meddle=$windows/footing/tests/windows/meddle.exe
coproc desktop { wine "$meddle" read "$meddle" 2>/dev/null; }
read -r _ <&"${desktop[0]}"

for name in footing-cli bvh2resize; do
  make_starter "$FOOTING_BUILD/src/cli/$name" "$windows/Footing/bin/$name.exe"
done
ln -s "$windows"/footing/{po,docs} "$FOOTING_BUILD"

"$@"
