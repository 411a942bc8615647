#include "report/study/headroom.h"

#include <cmath>

#include "gpu/schema.h"

namespace tilecast::report {

Headroom headroom(const PricedFrame& frame, PricingCache& cache, double fps) {
  constexpr double kTolerance = 1.001;
  Headroom result{.fps = fps, .dram_gb_per_s = gb_per_s_at(frame.estimate.dram, fps)};
  Gpu gpu = frame.gpu;
  const auto is_enough = [&](double clock_mhz) {
    gpu.clock_mhz = clock_mhz;
    return price(frame.workload, gpu, cache).time_ms <= budget_ms(fps);
  };
  const KeyInfo& clock = gpu_keys()[find_key("clock_mhz")];
  double slow = clock.min;
  double fast = clock.max;
  if (!is_enough(fast)) return result;
  while (fast > slow * kTolerance) {
    const double middle = std::sqrt(slow * fast);
    (is_enough(middle) ? fast : slow) = middle;
  }
  result.lowest_clock_mhz = fast;
  return result;
}

}  // namespace tilecast::report
