#!/usr/bin/env bash
# The tables of how time and memory grow with a frame's size and with the length of a range.
# shellcheck disable=SC2154

scale_row() { printf '%-14s %8s %12s %12s %12s %12s %9s\n' "$@"; }

time_sizes() {
  local name work
  scale_row frame draws primitives samples 'lavapipe ms' 'estimate ms' 'peak MiB'
  for name in game game-x10; do
    prepare "$name"
    read -ra work < <(tilecast estimate "$name.tcap" --json | jq -r '[.frames[].passes[].draws[]?] |
      [length, (map(.primitives) | add), (map(.samples_passed) | add)] | @tsv')
    scale_row "$name" "${work[@]}" "$(calculate %.0f "${lavapipe_ms[$name]}")" \
      "$(calculate %.0f "$(median_ms 5 tilecast estimate "$name.tcap")")" \
      "$(peak_mib tilecast estimate "$name.tcap")"
  done
  echo
}

range_row() { printf '%-20s %9s %12s %13s %14s\n' "$@"; }

time_ranges() {
  local frames
  range_row range 'file MiB' 'ms a frame' 'estimate MiB' 'with --json MiB'
  for frames in 10 100; do
    RUN_FRAMES=$((frames + 5)) quietly tilecast capture -o range.tcap --frames "3-$((frames + 2))" \
      --exit -- "$shared/run-program" glmark2:terrain
    range_row "terrain, $frames frames" $(($(stat -c %s range.tcap) >> 20)) \
      "$(calculate %.1f "$(median_ms 3 tilecast estimate range.tcap) / $frames")" \
      "$(peak_mib tilecast estimate range.tcap)" "$(peak_mib tilecast estimate range.tcap --json)"
  done
  echo
}

time_scale() {
  time_sizes
  time_ranges
}
