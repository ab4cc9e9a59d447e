# shellcheck shell=bash disable=SC2154
# Cross-builds the rows of packaging/windows/libraries.txt from Debian's sources.

windows=$root/build-windows
libraries=$windows/libraries
recipes=$root/packaging/windows
mingw=x86_64-w64-mingw32
cross_options=(--cross-file "$windows/libraries.ini" --cross-file "$recipes/cross.ini")

# Prints each row of the table on one line.
list_libraries() {
  sed '/^#/d' "$recipes/libraries.txt" | sed -z 's/\n \+/ /g'
}

# apt with lists of its own, which name only the sources on this machine's Debian mirror.
source_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$windows/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o "Dir::State::Lists=$windows/apt/lists" -o "Dir::Cache=$windows/apt/cache" \
    -o "APT::Sandbox::User=$(id -un)" "$@"
}

# shellcheck disable=SC2016
find_mirror() {
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main' | sed -n 1p
}

list_sources() {
  local mirror release

  [[ -z ${has_source_lists-} ]] || return 0
  mirror=$(find_mirror)
  if [[ -z $mirror ]]; then
    echo "apt knows no Debian mirror. On Debian, run apt-get update and try again." >&2
    return 1
  fi
  mkdir -p "$windows/apt/lists/partial" "$windows/apt/cache"
  for release in $(list_libraries | awk '$2 != "system" { print $2 }' | sort -u); do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main"
  done >"$windows/apt/sources.list"
  source_apt update
  has_source_lists=1
}

unpack() {
  local name=$1 release=$2 download=$windows/downloads/$1

  rm -rf "$download" "$windows/sources/$name"
  mkdir -p "$download" "$windows/sources"
  (cd "$download" && source_apt source --download-only --only-source "$name/$release")
  # apt has checked the files against the mirror's signed list.
  dpkg-source --no-check --no-copy -x "$download"/*.dsc "$windows/sources/$name"
  [[ ! -f $recipes/patches/$name.patch ]] ||
    patch -d "$windows/sources/$name" -p1 <"$recipes/patches/$name.patch"
}

# Each build_with_ function runs in an empty folder, and takes the source and the row's options.
build_with_meson() {
  local meson=$windows/sources/meson/meson.py

  "$meson" setup . "$@" "${cross_options[@]}" --prefix "$libraries" --libdir lib \
    -Doptimization=2 -Ddebug=false --wrap-mode nodownload --auto-features disabled
  ninja -j "$(nproc)"
  "$meson" install --no-rebuild
}

build_with_cmake() {
  CFLAGS=-O2 CXXFLAGS="-O2 -I$libraries/include" LDFLAGS='-static-libgcc -static-libstdc++' \
    cmake -G Ninja -B . -S "$@" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_C_COMPILER=$mingw-gcc-win32 -DCMAKE_CXX_COMPILER=$mingw-g++-win32 \
    -DCMAKE_RC_COMPILER=$mingw-windres "-DCMAKE_FIND_ROOT_PATH=$libraries;/usr/$mingw" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
    "-DCMAKE_INSTALL_PREFIX=$libraries" -DCMAKE_INSTALL_LIBDIR:STRING=lib \
    -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON
  ninja -j "$(nproc)" install
}

configure() {
  "$1/configure" --host=$mingw "--prefix=$libraries" --disable-static "${@:2}" \
    CC="$mingw-gcc-win32 -static-libgcc" CFLAGS=-O2
}

build_with_configure() {
  configure "$@"
  make -j "$(nproc)" install
}

# Of all gettext, Windows needs one small library.
build_with_libintl() {
  configure "$1/gettext-runtime" "${@:2}"
  make -j "$(nproc)" -C intl install
}

build_with_none() {
  :
}

take_from_system() {
  mkdir -p "$libraries"/{bin,include,lib/pkgconfig}
  cp -pu /usr/$mingw/lib/{zlib1,libwinpthread-1}.dll "$libraries/bin"
  cp -pu /usr/$mingw/lib/pkgconfig/zlib.pc /usr/lib/*/pkgconfig/cglm.pc "$libraries/lib/pkgconfig"
  cp -rpu /usr/include/cglm /usr/include/utf8cpp/* "$libraries/include"
}

build_library() {
  local name=$1 release=$2 builder=$3 folder=$windows/work/$1

  unpack "$name" "$release"
  rm -rf "$folder"
  mkdir -p "$folder"
  cd "$folder" || return
  PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig "build_with_$builder" "$windows/sources/$name" "${@:5}"
  rm -rf "$folder"
}

# A library is built again only when its row or its patch has changed.
build_libraries() {
  local rows row words stamp wanted log

  mkdir -p "$windows/built"
  printf "[constants]\nlibraries = '%s'\n" "$libraries" >"$windows/libraries.ini.new"
  cmp -s "$windows"/libraries.ini{.new,} || cp "$windows"/libraries.ini{.new,}
  take_from_system
  mapfile -t rows < <(list_libraries)
  for row in "${rows[@]}"; do
    read -ra words <<<"$row"
    stamp=$windows/built/${words[0]} log=$windows/built/${words[0]}.log
    wanted=${words[*]}$(cat "$recipes/patches/${words[0]}.patch" 2>/dev/null || true)
    [[ ${words[1]} != system && ! (-f $stamp && $(<"$stamp") == "$wanted") ]] || continue

    list_sources
    echo "Building ${words[0]}" >&2
    # In the background, since a command whose status is tested would run on past its failures.
    (set -e && build_library "${words[@]}") >"$log" 2>&1 &
    wait $! || { tail -n 30 "$log" >&2 && echo "The whole log is $log" >&2 && return 1; }
    echo "$wanted" >"$stamp"
  done
}
