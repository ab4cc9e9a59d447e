# shellcheck shell=bash
# Bash completion for footing, footing-cli and bvh2resize. Commands, options and most choices are
# read from the program's own help.

_footing_help() {
  LANGUAGE='' LC_ALL=C.UTF-8 "${1/#\~/$HOME}" "${@:2}" --help 2>/dev/null
}

_footing_offer() {
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$*" -- "$cur")
}

_footing_offer_options() {
  _footing_offer "$(sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p' <<<"$1")"
}

_footing_offer_clips() {
  _filedir '@(bvh|anim|animatn|fbx|glb|gltf|vrm|vrma|dae|npy|footing)'
}

_footing_offer_presets() {
  local file name

  _footing_offer petite half giant game-30fps second-life
  for file in "${XDG_CONFIG_HOME:-$HOME/.config}"/footing/presets/*.preset; do
    name=$(basename "$file" .preset)
    if [[ -f $file && $name == "${cur//[\\\"\']/}"* ]]; then
      COMPREPLY+=("$name")
      compopt -o filenames
    fi
  done
  # Folders would bury the names.
  ((${#COMPREPLY[@]} > 0)) || _filedir preset
}

# _footing_offer_values COMMAND OPTION PLACEHOLDER
_footing_offer_values() {
  case $1:$2 in
  convert:-o | convert:--output) _filedir '@(bvh|anim|csv|glb|fbx|vrma|usda|json)' ;;
  render:-o | render:--output) _filedir png ;;
  dataset:-o | dataset:--output) _filedir '@(npz|hdf5|h5)' ;;
  check:--csv) _filedir csv ;;
  *:--format) _footing_offer bvh anim csv glb fbx vrma usda rig2d ;;
  *:--preset) _footing_offer_presets ;;
  *:--retarget) _footing_offer second-life && _footing_offer_clips ;;
  *:--append | *:--partner) _footing_offer_clips ;;
  *:--character) _filedir '@(fbx|glb|gltf|vrm|dae)' ;;
  *:--map) _filedir ;;
  *:--labels) _filedir csv ;;
  *:--unit) _footing_offer auto m dm cm mm in cmu ;;
  *:--up) _footing_offer auto {,-}{x,y,z} ;;
  *:--priority) _footing_offer {0..6} ;;
  *:--hands)
    _footing_offer spread typing {relaxed,point,fist}{,-left,-right} {salute,peace,palm}-right
    ;;
  *:--expression)
    _footing_offer none aaaaah afraid angry big-smile bored cry disdain embarrassed frown kiss \
      laugh plllppt repulsed sad shrug smile surprise wink worry
    ;;
  *:--joint) ;;
  *:--representation) _footing_offer euler quat 6d axisangle ;;
  *:--position-centering) _footing_offer world skeleton first ;;
  *:--target-world-up | *:--target-rest-*) _footing_offer {+,-}{x,y,z} ;;
  *-order) _footing_offer XYZ XZY YXZ YZX ZXY ZYX ;;
  # In "auto|JOINT", capitals stand for something else.
  *) [[ $3 != *'|'* ]] || _footing_offer "$(tr '|' '\n' <<<"$3" | grep -v '^[[:upper:]]')" ;;
  esac
}

_footing_cli() {
  # shellcheck disable=SC2034
  local cur prev words cword split help
  _init_completion -s || return

  if ((cword == 1)); then
    _footing_offer "$(_footing_help "$1" | sed -nE 's/^  ([a-z-]+) .*/\1/p')"
    [[ $cur != -* ]] || _footing_offer --help --version
    return
  fi
  help=$(_footing_help "$1" "${words[1]}")
  if [[ $prev == -* && $help =~ \ \ (-.,\ )?"$prev"(,\ --[a-z-]+)?=([^ ]+) ]]; then
    _footing_offer_values "${words[1]}" "$prev" "${BASH_REMATCH[3]}"
  elif [[ $cur == -* ]]; then
    _footing_offer_options "$help"
  else
    _footing_offer_clips
  fi
}

_footing() {
  local cur prev words cword
  _init_completion || return

  if [[ $cur == -* ]]; then
    _footing_offer_options "$(_footing_help "$1")"
  else
    _footing_offer_clips
  fi
}

_bvh2resize() {
  # shellcheck disable=SC2034
  local cur prev words cword
  _init_completion -i bvh -o bvh || return

  [[ $prev == -f || $prev == --fraction ]] || _footing_offer_options "$(_footing_help "$1")"
}

complete -F _footing footing
complete -F _footing_cli footing-cli
complete -F _bvh2resize bvh2resize
