// How far a frame is from a target rate.
#pragma once

#include <optional>

#include "report/study/priced_frame.h"
#include "tile_model/price.h"

namespace tilecast::report {

struct Headroom {
  double fps = 0;
  // To within 0.1%; above the GPU's own if the frame is too slow. None if no clock is enough,
  // because of DRAM or fixed costs.
  std::optional<double> lowest_clock_mhz;
  double dram_gb_per_s = 0;
};

inline double budget_ms(double fps) { return 1000 / fps; }

inline double gb_per_s_at(const Traffic& dram, double fps) {
  return dram.total_bytes() * fps / 1e9;
}

Headroom headroom(const PricedFrame& frame, PricingCache& cache, double fps);

}  // namespace tilecast::report
