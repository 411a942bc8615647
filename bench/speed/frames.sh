#!/usr/bin/env bash
# The table of first estimates.
# shellcheck disable=SC2154

frame_row() { printf '%-22s %12s %12s %13s %12s %9s\n' "$@"; }

time_frame_group() {
  local name estimate_ms product=1
  for name in "$@"; do
    prepare "$name"
    local estimate=(tilecast estimate "$name.tcap")
    estimate_ms=$(median_ms 11 "${estimate[@]}")
    product+=" * ${lavapipe_ms[$name]} / $estimate_ms"
    frame_row "$name" "$(calculate %.1f "${lavapipe_ms[$name]}")" "$(calculate %.1f "$estimate_ms")" \
      "$(calculate %.2f "${lavapipe_ms[$name]} / $estimate_ms")" \
      "$(gain_of_two_threads "${estimate[@]}")" "$(peak_mib "${estimate[@]}")"
  done
  frame_row 'geometric mean' '' '' "$(calculate %.2f "($product) ^ (1 / $#)")" '' ''
  echo
}

time_frames() {
  frame_row frame 'lavapipe ms' 'estimate ms' 'times faster' '2 threads/1' 'peak MiB'
  time_frame_group supertuxkart openarena terrain refract mpv game
  time_frame_group vkcube jellyfish shadow desktop-blur supertuxkart-forest openarena-later \
    five-faults gltf-sample
}
