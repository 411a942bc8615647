#pragma once

#include <bit>
#include <cstdint>

#include "shader_model/exec/executor.h"

namespace tilecast::shader {

// A LaneMask that can be computed with.
using LaneSet = unsigned __int128;
static_assert(kBatchLanes == 128);

inline constexpr LaneSet kAllLanes = ~LaneSet{0};

constexpr LaneSet to_set(const LaneMask& mask) { return mask[0] | LaneSet{mask[1]} << 64; }
constexpr LaneMask to_mask(LaneSet set) {
  return {static_cast<uint64_t>(set), static_cast<uint64_t>(set >> 64)};
}

constexpr LaneSet first_lanes(uint32_t count) {
  return count >= kBatchLanes ? kAllLanes : (LaneSet{1} << count) - 1;
}

constexpr bool contains(LaneSet set, uint32_t lane) { return (set >> lane & 1) != 0; }

constexpr uint32_t count_lanes(LaneSet set) {
  const LaneMask mask = to_mask(set);
  return std::popcount(mask[0]) + std::popcount(mask[1]);
}

constexpr uint32_t lowest_lane(LaneSet set) {
  const LaneMask mask = to_mask(set);
  return mask[0] != 0 ? std::countr_zero(mask[0]) : 64 + std::countr_zero(mask[1]);
}

template <class Visit>
void for_each_lane(LaneSet set, Visit visit) {
  const LaneMask mask = to_mask(set);
  for (uint32_t half = 0; half < mask.size(); ++half) {
    for (uint64_t bits = mask[half]; bits != 0; bits &= bits - 1) {
      visit(64 * half + std::countr_zero(bits));
    }
  }
}

// The first lane of each run of 2^level lanes.
constexpr LaneSet warp_leaders(uint32_t level) {
  return (1U << level) >= kBatchLanes ? 1 : kAllLanes / first_lanes(1U << level);
}

// All the lanes of the quads that have any.
constexpr LaneSet whole_quads(LaneSet set) {
  constexpr LaneSet kLeaders = warp_leaders(2);
  set |= set >> 1;
  return ((set | set >> 2) & kLeaders) * 0xF;
}

}  // namespace tilecast::shader
