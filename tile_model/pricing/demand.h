// What a piece of work asks of each unit, and the time that follows.
#pragma once

#include "gpu/gpu.h"
#include "tile_model/estimate.h"

namespace tilecast {

// The time of one thing at the GPU's full rate.
struct Rates {
  explicit Rates(const Gpu& gpu);

  double cycle_ms;       // of a unit that the GPU has once
  double core_cycle_ms;  // of a unit that each core has, with all cores sharing the work
  double l2_byte_ms;
  double dram_byte_ms;
  double serial_share;

  // Units that work side by side take as long as the busiest, plus a share of the others.
  double overlapped_ms(double longest_ms, double sum_ms) const {
    return longest_ms + serial_share * (sum_ms - longest_ms);
  }
};

// Work whose units run side by side: one phase of a draw, a dispatch, or a pass's loads.
struct Demand {
  UnitTimes busy;  // without the L2 cache and DRAM, which follow from the bytes
  // All shaders of the work, one after the other. The core's engine has already overlapped their
  // units, so this stands for the first five of `busy`.
  double shader_ms = 0;
  double l2_bytes = 0;  // that cores read and write, whether or not they reach DRAM
  Traffic dram;
};

struct DemandTime {
  double ms = 0;
  Unit limit = Unit::kFixedCost;
};

DemandTime time_of(const Demand& demand, const Rates& rates);

// Each adds work that runs after what `cost` already holds, and leaves Cost::bottleneck to
// finish().
void add_time(Cost& cost, Unit unit, double time_ms);
DemandTime add_demand(Cost& cost, const Demand& demand, const Rates& rates);
void add_cost(Cost& cost, const Cost& more);

void finish(Cost& cost);

// Makes `cost` the pass's work on one queue.
void set_phase(PassEstimate& pass, Queue queue, const Cost& cost, double core_ms, const Gpu& gpu);

}  // namespace tilecast
