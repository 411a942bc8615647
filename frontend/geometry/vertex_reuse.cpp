#include "frontend/geometry/vertex_reuse.h"

#include <algorithm>
#include <array>
#include <bitset>

namespace tilecast::frontend {

void Renumbering::renumber(std::span<uint32_t> values) {
  if (distinct_.size() <= values.size()) distinct_.resize(values.size() + 1);
  uint32_t* distinct = distinct_.data();
  uint16_t* table = table_.data();
  uint32_t count = 0;
  // An entry left by an earlier call cannot pass for a hit, so the table is never cleared.
  for (uint32_t& value : values) {
    uint16_t& entry = table[value % kTableSize];
    distinct[count] = value;
    const uint32_t known = std::min<uint32_t>(entry, count);
    // As a mask, because the compiler would make a branch of a condition, and half would miss.
    const uint32_t found = -static_cast<uint32_t>(distinct[known] == value);
    const uint32_t number = count - ((count - known) & found);
    count += number == count ? 1 : 0;
    entry = static_cast<uint16_t>(number);
    value = number;
  }
  count_ = count;
}

ReuseFactors measure_reuse(std::span<const uint32_t> corners, std::span<const uint32_t> distinct) {
  constexpr size_t kMeasuredCorners = 1536;
  constexpr int32_t kFifoEntries = 32;
  corners = corners.first(std::min(corners.size(), kMeasuredCorners));
  std::array<int32_t, kMeasuredCorners> leaves_at;
  std::fill_n(leaves_at.begin(), corners.size(), 0);
  int32_t misses = 0;
  uint32_t highest = 0;
  for (const uint32_t corner : corners) {
    const bool missed = leaves_at[corner] <= misses;
    misses += missed ? 1 : 0;
    leaves_at[corner] = missed ? misses + kFifoEntries : leaves_at[corner];
    highest = std::max(highest, corner);
  }
  constexpr size_t kGroupBits = 1 << 14;
  std::bitset<kGroupBits> groups;
  for (const uint32_t index : distinct) groups.set(index / 4 % kGroupBits);
  return {static_cast<float>(misses) / static_cast<float>(highest + 1),
          std::max(4.0F * groups.count() / distinct.size(), 1.0F)};
}

}  // namespace tilecast::frontend
