// What a time depends on, found by improving one value of the GPU at a time and pricing again.
#pragma once

#include <optional>
#include <vector>

#include "gpu/schema.h"
#include "tile_model/price.h"

namespace tilecast {

inline constexpr double kSensitivityStep = 0.1;

struct KeySensitivity {
  KeyId key = 0;
  double value = 0;  // a step better than the GPU's
  double saved_ms = 0;
  bool latency = false;  // the key is a wait, not a rate
};

struct SensitivityScope {
  std::optional<uint32_t> pass;     // the frame interval if absent
  std::optional<uint32_t> command;  // a draw, dispatch or transfer of that pass
};

// The keys whose step saves something, largest saving first.
std::vector<KeySensitivity> sensitivity(const Workload& workload, const Gpu& gpu,
                                        PricingCache& cache, const SensitivityScope& scope = {});

}  // namespace tilecast
