#!/usr/bin/env bash
# The tables of every subcommand.
# shellcheck disable=SC2154

command_row() { printf '%-34s %12s %12s %13s\n' "$@"; }

# time_command LABEL RUNS LAVAPIPE_MS ARGUMENT...; LAVAPIPE_MS is empty where it has no like job.
time_command() {
  local command_ms
  command_ms=$(median_ms "$2" tilecast "${@:4}")
  command_row "$1" "${3:+$(calculate %.1f "$3")}" "$(calculate %.1f "$command_ms")" \
    "${3:+$(calculate %.2f "$3 / $command_ms")}"
}

time_commands_on_frame() {
  prepare "$1"
  local name=$1 input=$1.tcap frame_ms=${lavapipe_ms[$1]}
  on_frame() { time_command "$name: $1" 5 "$frame_ms" "${@:2}"; }
  on_frame 'estimate --json' estimate "$input" --json
  on_frame 'estimate --html' estimate "$input" --html report.html
  on_frame 'estimate, half size' estimate "$input" --what-if resolution=0.5
  on_frame advise advise "$input"
  on_frame 'compare, all GPUs' compare "$input" --gpu all
  on_frame 'sweep of 100' sweep "$input" --vary cores=1..10 --vary clock_mhz=100..1000:100 --csv
  on_frame check check "$input" --budget budget.toml
  on_frame shader shader "$input"
  on_frame 'view --screenshot' view "$input" --screenshot window.png
  time_command "$name: diff" 5 "$(calculate %f "2 * $frame_ms")" diff "$input" "$input"
}

time_fit() {
  local name frames_ms=0
  echo capture,time_ms >measured.csv
  for name in "$@"; do
    prepare "$name"
    echo "$name.tcap,${lavapipe_ms[$name]}" >>measured.csv
    frames_ms+=" + ${lavapipe_ms[$name]}"
  done
  time_command "fit, $# frames" 3 "$(calculate %f "$frames_ms")" fit measured.csv -o fitted.toml
}

# Lavapipe's time is that of the same process with no capture.
time_ways_in() {
  local name size scene cube=("$shared/run-program" vkcube)
  time_command 'capture vkcube' 3 "$(median_ms 3 "${cube[@]}")" \
    capture -o out.tcap --frame 10 -- "${cube[@]}"
  for size in 320x180 1920x1080; do
    scene=(game --size "$size")
    time_command "scene game, $size" 3 "$(median_ms 3 tilecast-scene "${scene[@]}")" \
      scene "${scene[@]}" -o out.tcap
  done
  for name in triangle triangle-with-ui; do
    time_command "import $name" 3 '' import "$shared/samples/android-captures/$name.gfxr" -o out.tcap
  done
}

time_compute() {
  local side kernel kernel_ms examples=$root/examples
  for side in 128 1024; do
    kernel=(kernel "$examples/kernels/gemm.comp" --groups "$side/64,$side/64" --push "$side,2,2")
    kernel_ms=$(tilecast "${kernel[@]}" --measure --json | jq .measured_ms)
    time_command "kernel, $side-cubed product" 5 "$kernel_ms" "${kernel[@]}"
  done
  time_command 'kernel, histogram operation' 5 '' kernel "$examples/operations/histogram.toml"
  time_command 'shader, GLSL' 5 '' shader "$examples/kernels/gemm.comp"
  time_command 'project, sparse gather' 3 '' project "$examples/skeletons/sparse_gather.skel"
  time_command 'project, matrix product' 3 '' project "$examples/skeletons/matrix_multiply.skel"
  time_command calibrate 1 '' calibrate -o calibrated.toml
}

time_commands() {
  command_row command 'lavapipe ms' 'tilecast ms' 'times faster'
  echo 'time_ms = 100000' >budget.toml
  local name
  for name in vkcube openarena-later game; do time_commands_on_frame "$name"; done
  time_fit terrain refract mpv openarena-later game
  time_ways_in
  time_compute
  time_command gpus 11 '' gpus
  time_command 'view --screenshot, no input' 5 '' view --screenshot window.png
  echo
}
