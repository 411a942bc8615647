// What a time depends on, found by improving one latency or rate at a time and pricing again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tile_model/price.h"

namespace tilecast {

struct Lever {
  std::string name;      // such as "texture latency" or "DRAM bandwidth"
  bool latency = false;  // a wait, not a rate
  double saved_ms = 0;   // by 10% more of the rate, or 1/1.1 of the wait
};

struct SensitivityScope {
  std::optional<uint32_t> pass;     // the frame interval if absent
  std::optional<uint32_t> command;  // a draw, dispatch or transfer of that pass
};

// Those that save something, largest saving first.
std::vector<Lever> sensitivity(const Workload& workload, const Gpu& gpu, PricingCache& cache,
                               const SensitivityScope& scope = {});

}  // namespace tilecast
