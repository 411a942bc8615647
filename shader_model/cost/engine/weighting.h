// A MachineCode under the facts of one draw: how often its blocks run, and what its accesses cost.
#pragma once

#include <vector>

#include "shader_model/cost/machine_code.h"

namespace tilecast::shader {

struct WeightedAccess {
  const ProfiledAccess* access = nullptr;
  float work = 0;  // of its instruction in one run of a warp; unused if it has none
  const MissCurve* miss_bytes = nullptr;  // for each thread that runs it
  float miss_weight = 0;                  // what turns those into bytes for a warp
};

struct Weighting {
  std::vector<float> runs;  // of each block, by one warp
  std::vector<WeightedAccess> accesses;
  bool sampled = false;
};

Weighting weigh(const Variant& variant, const CoreRules& rules, const RunFacts& facts);

// The work of each instruction in one run of a warp.
std::vector<float> instruction_work(const MachineCode& code, const Weighting& weighting);

enum class Route : uint8_t { kShortest, kLongest };

// One for the blocks on the route through the shader, by a cost for each block, and zero for the
// others. A route goes through a loop at most once.
std::vector<float> route_runs(const MachineCode& code, std::span<const float> costs, Route route);

}  // namespace tilecast::shader
