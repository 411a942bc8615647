#!/usr/bin/env bash
# Times and sizes whole processes, in the current folder.

fail() {
  echo "$*" >&2
  exit 2
}

quietly() { "$@" &>log || fail "$* failed: $(tail -n 3 log)"; }

# calculate FORMAT EXPRESSION
calculate() { awk "BEGIN { printf \"$1\", $2 }"; }

median() { sort -g | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'; }

# median_ms RUNS COMMAND...
median_ms() {
  local command=("${@:2}")
  quietly hyperfine --shell=none --runs "$1" --export-csv runs.csv --command-name timed \
    "${command[*]@Q}"
  awk -F, 'NR == 2 { print $4 * 1000 }' runs.csv
}

peak_mib() {
  quietly /usr/bin/time -f %M -o peak "$@"
  echo $(($(<peak) / 1024))
}

# The best of each, in turns: a shared machine often gives less than two whole cores.
gain_of_two_threads() {
  for _ in {1..21}; do
    echo "$(median_ms 1 "$@" --threads 1) $(median_ms 1 "$@" --threads 2)"
  done | awk 'NR == 1 || $1 < one { one = $1 }
              NR == 1 || $2 < two { two = $2 }
              END { printf "%.2f", one / two }'
}
