#!/usr/bin/env bash
# The frames that are timed: their captures, and what lavapipe takes to render them.
# shellcheck disable=SC2034,SC2154

# Each is a program of run-program after its frame's number, or a scene. Arguments may follow.
declare -A sources=(
  [supertuxkart]='40 supertuxkart-vulkan'
  [openarena]='100 openarena'
  [terrain]='3 glmark2:terrain'
  [refract]='3 glmark2:refract'
  [mpv]='10 mpv'
  [game]='scene game'
  [vkcube]='10 vkcube'
  [jellyfish]='3 glmark2:jellyfish'
  [shadow]='3 glmark2:shadow'
  [desktop-blur]='3 glmark2:desktop:effect=blur'
  [supertuxkart-forest]='40 supertuxkart-vulkan --track=black_forest'
  [openarena-later]='300 openarena'
  [five-faults]='scene five-faults'
  [gltf-sample]="scene $shared/samples/gltf/subpass_scene_opaque.gltf"
  [game-x10]='scene game --detail 10 --size 3840x2160'
)
declare -A lavapipe_ms=()

# The median of the frame and the four after it, in a run without the capture layer.
time_program() {
  local frame=$1 last=$(($1 + 4)) program
  rm -f times.csv
  RUN_FRAMES=$((last + 5)) RUN_SECONDS=600 \
    "$shared/oracle/oracle" times times.csv "$shared/run-program" "${@:2}" &>log &
  program=$!
  # Some programs cannot count frames.
  while kill -0 "$program" 2>/dev/null && ! grep -qs "^$last," times.csv; do sleep 0.5; done
  kill "$program" 2>/dev/null || true
  wait "$program" || true
  grep -qs "^$last," times.csv || fail "$2 ended before frame $last: $(tail -n 3 log)"
  awk -F, -v first="$frame" -v last="$last" '$1 >= first && $1 <= last { print $2 }' times.csv |
    median
}

# Leaves NAME.tcap and lavapipe_ms[NAME].
prepare() {
  [[ ! -f $1.tcap ]] || return 0
  local words
  read -ra words <<<"${sources[$1]}"
  if [[ ${words[0]} == scene ]]; then
    quietly tilecast "${words[@]}" -o "$1.tcap"
    sync
    lavapipe_ms[$1]=$(tilecast-scene "${words[@]:1}" --time 5)
  else
    RUN_FRAMES=$((words[0] + 5)) RUN_SECONDS=600 quietly tilecast capture -o "$1.tcap" \
      --frame "${words[0]}" --exit -- "$shared/run-program" "${words[@]:1}"
    sync
    lavapipe_ms[$1]=$(time_program "${words[@]}")
  fi
}
