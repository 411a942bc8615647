#include "tile_model/pricing/demand.h"

#include <algorithm>

namespace tilecast {
namespace {

constexpr size_t kShaderUnits = static_cast<size_t>(Unit::kLatency) + 1;

Queue hardware_queue(Queue queue, const Scheduling& schedule) {
  const Queue geometry = schedule.geometry_overlaps ? Queue::kGeometry : Queue::kFragment;
  if (queue == Queue::kGeometry) return geometry;
  if (queue == Queue::kFragment || schedule.compute_queue == ComputeQueue::kFragment) {
    return Queue::kFragment;
  }
  return schedule.compute_queue == ComputeQueue::kGeometry ? geometry : Queue::kCompute;
}

}  // namespace

Rates::Rates(const Gpu& gpu)
    : cycle_ms(tilecast::cycle_ms(gpu)),
      core_cycle_ms(cycle_ms / gpu.cores),
      l2_byte_ms(core_cycle_ms / gpu.memory.l2_bytes_per_cycle),
      dram_byte_ms(1 / dram_bytes_per_ms(gpu)),
      serial_share(gpu.schedule.serial_share) {}

DemandTime time_of(const Demand& demand, const Rates& rates) {
  const auto& busy = demand.busy.ms;
  const auto* busiest_in_core = std::max_element(busy.begin(), busy.begin() + kShaderUnits);
  DemandTime longest = {demand.shader_ms, static_cast<Unit>(busiest_in_core - busy.begin())};
  double sum_ms = demand.shader_ms;
  const auto add = [&](Unit unit, double ms) {
    sum_ms += ms;
    if (ms > longest.ms) longest = {ms, unit};
  };
  for (size_t unit = kShaderUnits; unit < kUnitCount; ++unit) {
    add(static_cast<Unit>(unit), busy[unit]);
  }
  add(Unit::kL2Cache, demand.l2_bytes * rates.l2_byte_ms);
  add(Unit::kDram, demand.dram.total_bytes() * rates.dram_byte_ms);
  return {rates.overlapped_ms(longest.ms, sum_ms), longest.limit};
}

void add_time(Cost& cost, Unit unit, double time_ms) {
  cost.time_ms += time_ms;
  cost.busy[unit] += time_ms;
  cost.limiting[unit] += time_ms;
}

DemandTime add_demand(Cost& cost, const Demand& demand, const Rates& rates) {
  const DemandTime time = time_of(demand, rates);
  cost.time_ms += time.ms;
  cost.limiting[time.limit] += time.ms;
  cost.busy += demand.busy;
  cost.busy[Unit::kL2Cache] += demand.l2_bytes * rates.l2_byte_ms;
  cost.busy[Unit::kDram] += demand.dram.total_bytes() * rates.dram_byte_ms;
  cost.dram += demand.dram;
  return time;
}

void add_cost(Cost& cost, const Cost& more) {
  cost.time_ms += more.time_ms;
  cost.busy += more.busy;
  cost.limiting += more.limiting;
  cost.dram += more.dram;
}

void finish(Cost& cost) { cost.bottleneck = cost.limiting.largest(); }

void set_phase(PassEstimate& pass, Queue queue, const Cost& cost, double core_ms, const Gpu& gpu) {
  pass.phase(queue) = {.work_ms = cost.time_ms,
                       .core_ms = core_ms,
                       .limiting = cost.limiting,
                       .dram = cost.dram,
                       .runs_on = hardware_queue(queue, gpu.schedule)};
  add_cost(pass, cost);
  finish(pass);
  finish(pass.overhead);
}

}  // namespace tilecast
