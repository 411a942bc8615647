// How the lanes of a batch fall into warps of each width, and their addresses into lines and banks.
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/exec/run/lanes.h"
#include "shader_model/profile/shader_profile.h"

namespace tilecast::shader {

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

// An access of `size_bytes` at `base_bytes + offsets_bytes[lane]` by some lanes.
struct LaneAccesses {
  LaneSet lanes = 0;
  uint64_t base_bytes = 0;
  const uint32_t* offsets_bytes = nullptr;  // for all kBatchLanes
  uint32_t size_bytes = 0;

  uint64_t address(uint32_t lane) const { return base_bytes + offsets_bytes[lane]; }
};

WarpPatterns find_patterns(const LaneAccesses& accesses);

// The lanes that may touch a line that the lane before them does not.
LaneSet lanes_on_new_lines(const LaneAccesses& accesses);

}  // namespace tilecast::shader
