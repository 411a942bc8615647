// How the lanes of a batch fall into warps of each width, and their addresses into lines and banks.
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/exec/run/lanes.h"
#include "shader_model/profile/shader_profile.h"

namespace tilecast::shader {

inline constexpr uint32_t kMemoryLineBytes = 64;
inline constexpr size_t kWarpWidths = std::tuple_size_v<ByWarpWidth>;

using WarpCounts = std::array<uint32_t, kWarpWidths>;
using WarpSums = std::array<double, kWarpWidths>;

// The warps that have any of the lanes.
WarpCounts count_warps(LaneSet lanes);

// Each figure is summed over the warps.
struct WarpPatterns {
  WarpCounts lines{};
  WarpCounts bank_conflicts{};
  WarpCounts same_address{};
};

using LaneAddresses = std::array<uint64_t, kBatchLanes>;

WarpPatterns find_patterns(LaneSet lanes, const LaneAddresses& addresses, uint32_t size_bytes);

}  // namespace tilecast::shader
