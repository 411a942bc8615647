#include "shader_model/cost/sensitivity.h"

#include <algorithm>

namespace tilecast::shader {
namespace {

ShaderCore improved(ShaderCore core, Unit unit, Aspect aspect, double factor) {
  UnitTiming& timing = core.*kUnitTimings[unit];
  if (aspect == Aspect::kLatency) {
    timing.latency_cycles /= factor;
    return core;
  }
  // A wider pipe comes with the issue slots to feed it.
  if (unit != Unit::kIssue && is_arithmetic(unit) && timing.per_cycle >= core.issue.per_cycle) {
    core.issue.per_cycle *= std::max(factor, 1.);
  }
  timing.per_cycle *= factor;
  return core;
}

}  // namespace

std::string describe(const Sensitivity& sensitivity) {
  return std::string(kUnitNames[sensitivity.unit]) +
         (sensitivity.aspect == Aspect::kLatency ? " latency" : " throughput");
}

std::vector<Sensitivity> rank_sensitivity(const ShaderCore& core,
                                          const std::function<double(const ShaderCore&)>& time_on) {
  std::vector<Sensitivity> ranking;
  const double base = time_on(core);
  if (base <= 0) return ranking;
  for (const Unit unit : kUnits) {
    for (const Aspect aspect : {Aspect::kThroughput, Aspect::kLatency}) {
      const double lost = time_on(improved(core, unit, aspect, 1 / kPerturbation)) / base - 1;
      if (lost < kLeastShare) continue;
      const double saved = 1 - time_on(improved(core, unit, aspect, kPerturbation)) / base;
      ranking.push_back({unit, aspect, saved, lost});
    }
  }
  // Reversed, so that a tie between a pipe and the issue port goes to the pipe.
  std::ranges::reverse(ranking);
  std::ranges::stable_sort(ranking, std::greater{}, [](const Sensitivity& sensitivity) {
    return static_cast<float>(sensitivity.saved_share + sensitivity.lost_share);
  });
  return ranking;
}

std::vector<OccupancyPoint> occupancy_curve(const WarpSummary& summary, const ShaderCore& core,
                                            const MemoryConditions& memory) {
  const uint32_t most = std::max(most_warps(core.rules), summary.resident_warps);
  std::vector<OccupancyPoint> curve;
  WarpSummary changed = summary;
  for (uint32_t warps = summary.barrier_warps; warps <= most; warps += summary.barrier_warps) {
    changed.resident_warps = warps;
    curve.push_back(
        {warps, core_time(changed, core, memory).cycles_per_warp, warps == summary.resident_warps});
  }
  return curve;
}

}  // namespace tilecast::shader
