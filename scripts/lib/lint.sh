# shellcheck shell=bash disable=SC2154
# The stages of scripts/test that read the source. Each takes files, and by default all of its kind.

# The windows stage has their headers, and runs clang-tidy on them.
only_for_windows='-windows\.c$\|^tests/windows/'

# Build folders are ignored by git, but a source archive has no git to ask.
find_sources() {
  find . -path './build*' -prune -o -path './.git' -prune -o -type f \( "$@" \) -print |
    sed 's|^\./||' | sort
}

find_scripts() {
  grep -rlE "^#!.*$1" .ci scripts --exclude='*.*' --exclude-dir=__pycache__
}

# LLVM's tools change their verdicts between versions, and the source follows version 14.
find_llvm_tool() {
  command -v "$1-14" || echo "$1"
}

stage_format() {
  local files=("$@") tool
  (($# > 0)) || mapfile -t files < <(find_sources -name '*.[ch]')

  tool=$(find_llvm_tool clang-format)
  "$tool" --version >/dev/null || return
  if [[ $("$tool" --version) != *" version 14."* ]]; then
    skip "the layout is that of clang-format 14, which this system lacks"
    return
  fi
  "$tool" --dry-run --Werror "${files[@]}"
}

# The window tests mostly wait, so clang-tidy starts early and takes the time that they leave.
start_tidy_early() {
  (
    renice -n 19 -p "$BASHPID" >/dev/null
    run_tidy
  ) >"$FOOTING_BUILD/tidy.log" 2>&1 &
  early_tidy=$!
}

stage_tidy() {
  local status=0

  if [[ -z ${early_tidy-} ]]; then
    run_tidy "$@"
    return
  fi
  wait "$early_tidy" || status=1
  cat "$FOOTING_BUILD/tidy.log"
  return $status
}

# Those C files that have not passed since they were last compiled, or the checks changed. The largest
# come first, so that no core is left with a long one at the end.
list_untidied() {
  local file object stamp
  local -A objects

  while read -r file object; do
    objects[${file#../}]=$FOOTING_BUILD/$object
  done < <(awk -F '"' '$2 == "file" { file = $4 } $2 == "output" { print file, $4 }' \
    "$FOOTING_BUILD/compile_commands.json")
  for file in $(find_sources -name '*.c' | grep -v -e "$only_for_windows" | xargs ls -S); do
    stamp=$FOOTING_BUILD/tidied/$file object=${objects[$file]-}
    [[ -f $object && $stamp -nt $object && $stamp -nt .clang-tidy ]] || echo "$file"
  done
}

run_tidy() {
  local files=("$@")
  (($# > 0)) || mapfile -t files < <(list_untidied)

  # shellcheck disable=SC2016
  printf '%s\n' "${files[@]}" |
    xargs -r -P "$(nproc)" -n 1 sh -c \
      '"$1" --quiet -p "$2" "$3" && mkdir -p "$2/tidied/${3%/*}" && touch "$2/tidied/$3"' - \
      "$(find_llvm_tool clang-tidy)" "$FOOTING_BUILD" 2>&1 |
    sed -E '/^[0-9 ]* warnings? generated\.$/d'
}

stage_python() {
  local files=("$@") typed=() file status=0
  (($# > 0)) || mapfile -t files < <(find_sources -name '*.py' && find_scripts python)

  for file in "${files[@]}"; do
    [[ $file == tests/* ]] || typed+=("$file")
  done
  "$venv/bin/ruff" check --quiet "${files[@]}" || status=1
  "$venv/bin/ruff" format --quiet --diff "${files[@]}" || status=1
  ((${#typed[@]} == 0)) || "$venv/bin/mypy" --strict "${typed[@]}" || status=1
  return $status
}

stage_shell() {
  local files=("$@")
  (($# > 0)) || mapfile -t files < <(find_sources -name '*.sh' && find_scripts 'sh$')

  shellcheck --external-sources "${files[@]}"
}

stage_potfiles() {
  local marks='\b(N?C?_|ngettext|g_dngettext)\(|translatable="(yes|true|1)"' listed file status=0

  if [[ ! -f po/POTFILES ]]; then
    skip "there is no po/POTFILES"
    return
  fi
  listed=$(grep -vE '^(#|$)' po/POTFILES)
  for file in $(find_sources -name '*.[ch]' -o -name '*.ui' | xargs grep -lE "$marks"); do
    [[ $file == tests/* ]] || grep -qxF "$file" <<<"$listed" ||
      { echo "po/POTFILES lacks $file" && status=1; }
  done
  for file in $listed; do
    [[ -f $file ]] || { echo "po/POTFILES lists $file, which is gone" && status=1; }
  done
  return $status
}
