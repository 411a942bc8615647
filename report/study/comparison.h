// One frame on several GPUs.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/study/priced_frame.h"
#include "tile_model/price.h"

namespace tilecast::report {

struct Difference {
  uint32_t pass = 0;
  std::optional<uint32_t> draw;  // or dispatch; without one, the rest of the pass
  double reference_ms = 0;
  double time_ms = 0;
  std::string reason;
};

struct ComparedGpu {
  Gpu gpu;
  Estimate estimate;
  // Both are against the first GPU, and empty for that one.
  std::string reason;
  std::vector<Difference> differences;  // the largest few
};

std::vector<ComparedGpu> compare_gpus(const Workload& workload, std::span<const Gpu> gpus,
                                      PricingCache& cache, const PricingOptions& options = {});

}  // namespace tilecast::report
