#!/usr/bin/env bash
# Sourced by the benchmark scripts, whose first argument is the folder of shared material.
# shellcheck disable=SC2034
set -euo pipefail

[[ -x ${1:-}/run-program ]] || { echo "usage: $0 SHARED_FOLDER [WHAT...]" >&2; exit 2; }
[[ ${DISPLAY:-} ]] || exec xvfb-run -a -s '-screen 0 1920x1080x24' "$0" "$@"

shared=$(cd "$1" && pwd)
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bin=$root/build/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
export VK_ICD_FILENAMES

# capture_under_oracle counts|times NAME: leaves $scratch/NAME.tcap and the driver's NAME.csv.
capture_under_oracle() {
  local frame choice=()
  frame=$("$shared/run-program" --frame "$2")
  ((frame == 0)) || choice=(--frame "$frame" --exit)
  "$shared/oracle/oracle" "$1" "$scratch/$2.csv" \
    "$bin/tilecast" capture -o "$scratch/$2.tcap" "${choice[@]}" -- "$shared/run-program" "$2" \
    >"$scratch/log" 2>&1 || { tail "$scratch/log" >&2; exit 2; }
}
