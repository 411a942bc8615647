// Places the passes' phases on the hardware's queues, in order, under the program's barriers.
#pragma once

#include <span>

#include "frontend/workload/workload.h"
#include "tile_model/estimate.h"

namespace tilecast {

// Both as if phases on different queues did not slow each other.
struct TimelineLengths {
  double latency_ms = 0;
  double interval_ms = 0;
};

// Sets each phase's start, end and bubble.
TimelineLengths lay_out_timeline(std::span<const PassWork> work, std::span<PassEstimate> passes);

}  // namespace tilecast
