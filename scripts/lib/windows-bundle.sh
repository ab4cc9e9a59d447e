# shellcheck shell=bash disable=SC2154
# Gathers what Footing needs on Windows into one folder, and packs that.

bundle=$windows/Footing
icon_sizes=(16 32 64 128)

# Copies the DLLs that a program needs, and theirs. One that we did not build is Windows' own.
add_dlls() {
  local name

  for name in $("$mingw-objdump" -p "$1" | sed -n 's/^\tDLL Name: //p'); do
    if [[ -f $libraries/bin/$name && ! -f $bundle/bin/$name ]]; then
      cp "$libraries/bin/$name" "$bundle/bin"
      add_dlls "$bundle/bin/$name"
    elif [[ $name == lib* && ! -f $libraries/bin/$name ]]; then
      echo "$1 needs $name, which is not among the libraries" >&2
      return 1
    fi
  done
}

add_programs() {
  local program

  DESTDIR=$windows meson install -C "$windows/footing" --no-rebuild --quiet
  rm "$bundle"/bin/*.dll.a
  # GLib starts other programs through these.
  cp "$libraries"/bin/gspawn-win64-helper{,-console}.exe "$bundle/bin"
  for program in "$bundle"/bin/*; do
    add_dlls "$program"
  done
  "$mingw-strip" "$bundle"/bin/*
}

add_data() {
  local schemas=share/glib-2.0/schemas language domain

  cp "$libraries/$schemas"/org.gtk.gtk4.Settings.*.xml "$bundle/$schemas"
  glib-compile-schemas --strict "$bundle/$schemas"
  rm "$bundle/$schemas"/*.xml
  for language in "$bundle"/share/locale/*; do
    for domain in glib20 gtk40 libadwaita; do
      cp "$libraries/share/locale/${language##*/}/LC_MESSAGES/$domain.mo" "$language/LC_MESSAGES"
    done
  done
}

# Those that Footing names, and those that GTK and libadwaita hold only as SVG.
list_symbolic_icons() {
  local name

  grep -rhoE '[a-z-]+-symbolic' "$root/src" "$root/ui" | sort -u | while read -r name; do
    find "$root/data/icons" /usr/share/icons/Adwaita -name "$name.svg" -print -quit | grep . ||
      { echo "There is no icon $name" >&2 && return 1; }
  done
  find "$windows"/sources/{gtk4/gtk,libadwaita-1/src}/icons -name '*-symbolic*.svg'
}

# There is no reader of SVG, since that one needs Rust.
add_icons() {
  local theme=$bundle/share/icons/hicolor cache=$windows/icons list size icon picture folder

  list=$(list_symbolic_icons)
  mkdir -p "$theme"
  printf '[Icon Theme]\nName=Hicolor\nDirectories=%s\n' "$(printf '%s,' "${icon_sizes[@]}")" \
    >"$theme/index.theme"
  for size in "${icon_sizes[@]}"; do
    folder=$theme/$size
    mkdir -p "$folder" "$cache/$size"
    printf '\n[%s]\nSize=%s\nType=Fixed\n' "$size" "$size" >>"$theme/index.theme"
    while read -r icon; do
      picture=${icon##*/} && picture=$cache/$size/${picture%.svg}.symbolic.png
      [[ $picture -nt $icon ]] || gtk4-encode-symbolic-svg "$icon" "${size}x$size" -o "$cache/$size"
      cp "$picture" "$folder"
    done <<<"$list"
    rsvg-convert -w "$size" -h "$size" -o "$folder/app.footing.Footing.png" \
      "$root/data/icons/app.footing.Footing.svg"
  done
}

add_licences() {
  local folder=$bundle/licences name release licence notice its_version

  mkdir "$folder"
  cp "$root/LICENSE" "$folder/footing.txt"
  sed "s/@VERSION@/$version/g" "$recipes/README.txt" >"$bundle/README.txt"
  while read -r name release _ licence _; do
    [[ $licence != - ]] || continue
    if [[ $release == system ]]; then
      notice=/usr/share/doc/$name/copyright
      its_version=$(dpkg-query -W -f '${Version}' "$name")
    else
      notice=$windows/sources/$name/debian/copyright
      its_version=$(dpkg-parsechangelog -l "${notice%/*}/changelog" -S Version)
    fi
    cp "$notice" "$folder/$name.txt"
    printf '  %-20s %-28s %s\n' "$name" "$its_version" "$licence" >>"$bundle/README.txt"
  done < <(list_libraries)
  # Debian's notices refer to these for the full texts.
  for name in /usr/share/common-licenses/*-*; do
    ! grep -rqF "$name" "$folder" || cp "$name" "$folder/${name##*/}.txt"
  done
  sed -i 's/$/\r/' "$bundle/README.txt"
}

make_bundle() {
  rm -rf "$bundle"
  add_programs
  add_data
  add_icons
  add_licences
}

make_zip() {
  rm -f "$1"
  (cd "$windows" && zip -qr9 "$1" Footing)
}

make_installer() {
  find "$bundle" -mindepth 1 -depth \( -type d -printf RMDir -o -printf Delete \) \
    -printf " \"\$INSTDIR/%P\"\n" | tr / "\\\\" >"$windows/removals.nsh"
  makensis -V2 -WX "-DVERSION=$version" "-DBUNDLE=$bundle" "-DREMOVALS=$windows/removals.nsh" \
    "-DICON=$windows/footing/packaging/windows/footing.ico" "-DOUTPUT=$1" "$recipes/footing.nsi" >&2
}

make_source_archive() {
  local names
  mapfile -t names < <(list_libraries | awk '$4 ~ /GPL/ { print "downloads/" $1 }')

  tar -cf "$1" --owner=0 --group=0 --transform "s|^|$(basename "$1" .tar)/|" \
    -C "$windows" "${names[@]}" -C "$root" LICENSE packaging/windows scripts/lib scripts/make-windows
}
