// What a whole sweep says about one of its GPUs, over all its inputs.
#pragma once

#include <optional>
#include <vector>

#include "report/study/sweep.h"

namespace tilecast::report {

// Gains have flattened where the rest of an axis saves less than this share of the time.
inline constexpr double kFlatGainShare = 0.05;

// One axis, with the others as at the fastest point.
struct Knee {
  size_t point = 0;  // the weakest from which gains are flat; the strongest if they never are
  bool flattens = false;
};

struct SweepSummary {
  std::vector<Knee> knees;  // by axis
  // Points at which every frame meets the target, and one step down on any axis does not.
  std::vector<size_t> smallest;
};

SweepSummary summarise_sweep(const Sweep& sweep, uint32_t gpu, std::optional<double> target_ms);

}  // namespace tilecast::report
