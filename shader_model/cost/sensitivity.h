// What a time depends on, found by changing one latency or gap of the core at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "shader_model/cost/timing.h"

namespace tilecast::shader {

inline constexpr double kPerturbation = 1.1;
inline constexpr double kLeastShare = 1e-4;  // smaller changes are not listed

enum class Aspect : uint8_t { kThroughput, kLatency };

struct Sensitivity {
  Unit unit = Unit::kIssue;
  Aspect aspect = Aspect::kThroughput;
  double saved_share = 0;  // of the time, with 10% more throughput or 1/1.1 of the latency
  double lost_share = 0;   // added to it by as large a change for the worse
};

// Such as "texture latency".
std::string describe(const Sensitivity& sensitivity);

// Every latency and gap that matters, the most important first. `time_on` prices a draw, a dispatch
// or a whole frame on a changed core, whose rules are always those of `core`.
std::vector<Sensitivity> rank_sensitivity(const ShaderCore& core,
                                          const std::function<double(const ShaderCore&)>& time_on);

struct OccupancyPoint {
  uint32_t warps = 0;
  double cycles_per_warp = 0;
  bool own = false;  // what the shader's registers and workgroups allow
};

// From one resident warp to the most that the core holds.
std::vector<OccupancyPoint> occupancy_curve(const WarpSummary& summary, const ShaderCore& core,
                                            const MemoryConditions& memory = {});

}  // namespace tilecast::shader
