#include <algorithm>
#include <cmath>

#include "shader_model/cost/engine/latencies.h"
#include "shader_model/cost/machine_code.h"

namespace tilecast::shader {
namespace {

// Chosen to match the detailed mode on reductions, tiled products and tiled filters.
constexpr double kSerialShareAtBarriers = 0.25;

MissBytes misses_of(const MissCurve& curve, double cache_bytes, double l2_bytes) {
  if (curve[0] == 0) return {};
  return {miss_bytes(curve, cache_bytes), miss_bytes(curve, std::max(cache_bytes, l2_bytes))};
}

// An instruction waits for its slowest line, so one miss among them costs the whole latency.
double miss_latency(const MissBytes& misses, double streamed_lines, double instructions,
                    const MemoryConditions& memory) {
  if (instructions == 0) return 0;
  const auto chance = [&](double bytes) {
    return std::min((bytes / kLineBytes + streamed_lines) / instructions, 1.);
  };
  return chance(misses.l2) * memory.l2_latency_cycles +
         chance(misses.dram) * memory.dram_latency_cycles;
}

// The largest bound, rounded off where others come near it, because warps then queue now and then.
double smooth_maximum(const std::array<double, 5>& bounds) {
  constexpr int kSquarings = 5;
  const double largest = std::ranges::max(bounds);
  if (largest == 0) return 0;
  double sum = 0;
  for (const double bound : bounds) {
    double power = bound / largest;
    for (int step = 0; step < kSquarings; ++step) power *= power;
    sum += power;
  }
  for (int step = 0; step < kSquarings; ++step) sum = std::sqrt(sum);
  return largest * sum;
}

Unit largest_of(const ByUnit<double>& figures) {
  // The issue port comes first, so a tie with the unit behind it goes to that unit.
  Unit largest = Unit::kFma;
  for (const Unit unit : kUnits) {
    if (figures[unit] > figures[largest]) largest = unit;
  }
  return largest;
}

}  // namespace

PipeCycles by_pipe(const ByUnit<double>& cycles) {
  return {.arithmetic = std::max({cycles[Unit::kIssue], cycles[Unit::kFma], cycles[Unit::kConvert],
                                  cycles[Unit::kSpecial]}),
          .load_store = cycles[Unit::kLoadStore] + cycles[Unit::kShared] + cycles[Unit::kAtomic],
          .varying = cycles[Unit::kVarying],
          .texture = cycles[Unit::kTexture]};
}

ByUnit<double> mean_latencies(const WarpSummary& summary, const ShaderCore& core,
                              const MemoryConditions& memory, const CoreTime& time) {
  ByUnit<double> latencies;
  for (const Unit unit : kUnits) latencies[unit] = (core.*kUnitTimings[unit]).latency_cycles;
  latencies[Unit::kTexture] +=
      miss_latency(time.texture, 0, summary.instructions[Unit::kTexture], memory);
  latencies[Unit::kLoadStore] += miss_latency(time.loads, summary.attribute_lines,
                                              summary.instructions[Unit::kLoadStore], memory);
  return latencies;
}

CoreTime core_time(const WarpSummary& summary, const ShaderCore& core,
                   const MemoryConditions& memory) {
  CoreTime time;
  time.texture = misses_of(summary.texture_miss_bytes, memory.texture_cache_bytes, memory.l2_bytes);
  time.loads = misses_of(summary.load_miss_bytes, memory.load_store_cache_bytes, memory.l2_bytes);
  time.stores = misses_of(summary.store_miss_bytes, memory.load_store_cache_bytes, memory.l2_bytes);

  const ByUnit<double> latencies = mean_latencies(summary, core, memory, time);
  ByUnit<double> waits;
  time.latency_cycles = core.launch_cycles + summary.path.barriers * core.barrier_cycles;
  for (const Unit unit : kUnits) {
    time.busy_cycles[unit] = summary.work[unit] / (core.*kUnitTimings[unit]).per_cycle;
    if (summary.path.latencies[unit] == 0) continue;
    const double turn =
        is_arithmetic(unit) ? 0 : time.busy_cycles[unit] / summary.instructions[unit];
    waits[unit] = summary.path.latencies[unit] * (latencies[unit] + turn);
    time.latency_cycles += waits[unit];
  }

  const PipeCycles pipes = by_pipe(time.busy_cycles);
  const double busiest = pipes.busiest();
  // Warps that meet at barriers move as one, so they cannot hide each other's latency, and some of
  // their work at the other units does not overlap that at the busiest.
  const double others =
      pipes.arithmetic + pipes.load_store + pipes.varying + pipes.texture - busiest;
  const double in_step = busiest + kSerialShareAtBarriers * others;
  const double latency_bound =
      (time.latency_cycles + (summary.barrier_warps - 1) * in_step) / summary.resident_warps;
  time.cycles_per_warp = smooth_maximum(
      {pipes.arithmetic, pipes.load_store, pipes.varying, pipes.texture, latency_bound});
  time.latency_bound = time.latency_cycles > busiest * summary.resident_warps;
  time.limit = largest_of(time.latency_bound ? waits : time.busy_cycles);
  return time;
}

}  // namespace tilecast::shader
