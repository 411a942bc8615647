#include <algorithm>
#include <cmath>

#include "base/memory_line.h"
#include "shader_model/cost/engine/latencies.h"
#include "shader_model/cost/machine_code.h"

namespace tilecast::shader {
namespace {

// Between barriers, this share of the work at the other units does not overlap the busiest's.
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

// The warps of a workgroup leave a barrier together, so nothing of their own hides its latency or
// that of the first loads behind it.
double exposed_cycles(const WarpSummary& summary, const ShaderCore& core,
                      const ByUnit<double>& latencies) {
  double cycles = core.launch_cycles + summary.path.barriers * core.barrier_cycles;
  for (const Unit unit : {Unit::kLoadStore, Unit::kTexture, Unit::kShared}) {
    cycles += std::min(summary.path.latencies[unit], summary.path.barriers + 1) * latencies[unit];
  }
  return cycles;
}

// The largest bound, rounded off where others come near it, because warps then queue now and then.
// It is a 32-norm, or a 16-norm where there are few warps to fill the gaps.
double smooth_maximum(const std::array<double, 5>& bounds, uint32_t warps) {
  constexpr uint32_t kFewWarps = 32;
  const int squarings = warps <= kFewWarps ? 4 : 5;
  const double largest = std::ranges::max(bounds);
  if (largest == 0) return 0;
  double sum = 0;
  for (const double bound : bounds) {
    double power = bound / largest;
    for (int step = 0; step < squarings; ++step) power *= power;
    sum += power;
  }
  for (int step = 0; step < squarings; ++step) sum = std::sqrt(sum);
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
  const double others =
      pipes.arithmetic + pipes.load_store + pipes.varying + pipes.texture - busiest;
  // In company, a warp also waits about one turn of another at each unit that is not the busiest.
  const double warps = summary.resident_warps;
  double life_cycles = time.latency_cycles + others * (1 - 0.5 / warps);
  if (summary.barrier_warps > 1) {
    life_cycles = std::max(life_cycles,
                           exposed_cycles(summary, core, latencies) +
                               summary.barrier_warps * (busiest + kSerialShareAtBarriers * others));
  }
  time.cycles_per_warp = smooth_maximum(
      {pipes.arithmetic, pipes.load_store, pipes.varying, pipes.texture, life_cycles / warps},
      summary.resident_warps);
  time.latency_bound = time.latency_cycles > busiest * summary.resident_warps;
  time.limit = largest_of(time.latency_bound ? waits : time.busy_cycles);
  return time;
}

}  // namespace tilecast::shader
