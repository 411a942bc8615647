// Frame times against the published glmark2 runs of grades A and B.
#pragma once

#include <string>
#include <vector>

#include "bench/accuracy/boards.h"
#include "bench/accuracy/captures.h"
#include "report/fit/fit.h"

namespace tilecast::bench {

// All predictions include a floor, fitted to the run's other scenes.
struct ScoredScene {
  std::string scene;
  double measured_ms = 0;
  double scene_left_out_ms = 0;  // with a scale; nothing was fitted on this scene
  double gpu_left_out_ms = 0;    // with no scale; no value was fitted on this GPU
  double preset_ms = 0;          // with a scale, from the preset as it ships
  double unscaled_preset_ms = 0;
};

struct RunScore {
  Board board;
  Gpu gpu;  // as it ships
  report::RunTerms terms;
  std::vector<ScoredScene> scenes;  // those that take at least 1.5 times the run's lightest
};

struct FittedValue {
  std::string group;
  std::string key;
  double start = 0;
  double fitted = 0;
  double in_preset = 0;  // of the group's first board
};

struct Glmark2Score {
  std::vector<RunScore> runs;
  std::vector<FittedValue> values;
};

// Leaves each group's measurements in the capture folder as GROUP.csv, for `tilecast fit`.
Glmark2Score score_glmark2(Captures& captures);

}  // namespace tilecast::bench
