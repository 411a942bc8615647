#include "tile_model/frame/frame_totals.h"

#include <algorithm>
#include <functional>

#include "tile_model/frame/timeline.h"

namespace tilecast {
namespace {

void stretch_timeline(std::span<PassEstimate> passes, double factor) {
  for (PassEstimate& pass : passes) {
    for (Phase& phase : pass.phases) {
      phase.start_ms *= factor;
      phase.end_ms *= factor;
      phase.bubble_ms *= factor;
    }
  }
}

// The busiest hardware queue shows in full, and the others as far as it does not hide them.
UnitTimes exposed_times(std::array<UnitTimes, kQueueCount> queues, double interval_ms) {
  std::ranges::sort(queues, std::greater(), &UnitTimes::sum);
  UnitTimes exposed;
  for (const UnitTimes& queue : queues) {
    const double queue_ms = queue.sum();
    if (queue_ms <= 0) break;
    const double share = std::clamp((interval_ms - exposed.sum()) / queue_ms, 0.0, 1.0);
    for (size_t unit = 0; unit < kUnitCount; ++unit) exposed.ms[unit] += share * queue.ms[unit];
  }
  return exposed;
}

}  // namespace

void total_frame(Estimate& estimate, const PricingContext& context) {
  Cost& frame = estimate;
  frame = {};
  double core_ms = 0;
  std::array<UnitTimes, kQueueCount> by_queue;
  for (const PassEstimate& pass : estimate.passes) {
    add_cost(frame, pass);
    for (const Phase& phase : pass.phases) {
      if (phase.work_ms <= 0) continue;
      core_ms += phase.core_ms;
      by_queue[static_cast<size_t>(phase.runs_on)] += phase.limiting;
    }
  }
  // Phases that overlap still share the cores and DRAM.
  const double dram_ms = frame.busy[Unit::kDram];
  const TimelineLengths lengths = lay_out_timeline(context.workload.passes, estimate.passes);
  const double without_dram_ms = std::max(lengths.interval_ms, core_ms);
  frame.time_ms = std::max(without_dram_ms, dram_ms);
  estimate.latency_ms = std::max(lengths.latency_ms, frame.time_ms);
  if (lengths.latency_ms > 0)
    stretch_timeline(estimate.passes, estimate.latency_ms / lengths.latency_ms);

  frame.limiting = {};
  if (dram_ms > without_dram_ms) {
    frame.limiting[Unit::kDram] = dram_ms;
  } else {
    frame.limiting = exposed_times(by_queue, frame.time_ms);
  }
  finish(frame);
}

}  // namespace tilecast
