#include "shader_model/exec/recording/warp_patterns.h"

#include <algorithm>
#include <span>

namespace tilecast::shader {
namespace {

constexpr uint32_t kBanks = 32;
constexpr uint32_t kBankBytes = 4;

// Counts the units that sorted ranges cover, none twice.
class Coverage {
 public:
  explicit Coverage(uint32_t unit_bytes) : unit_bytes_(unit_bytes) {}

  template <class Visit>
  void add(uint64_t address, uint32_t size_bytes, Visit visit) {
    const uint64_t end = (address + size_bytes - 1) / unit_bytes_ + 1;
    for (next_ = std::max(next_, address / unit_bytes_); next_ < end; ++next_) visit(next_);
  }

 private:
  uint32_t unit_bytes_;
  uint64_t next_ = 0;
};

void add_warp(std::span<const uint64_t> sorted, uint32_t size_bytes, size_t level,
              WarpPatterns& patterns) {
  Coverage lines(kMemoryLineBytes);
  Coverage words(kBankBytes);
  std::array<uint16_t, kBanks> banks{};
  uint16_t fullest_bank = 0;
  uint32_t repeats = 0;
  uint32_t most_repeats = 0;
  for (size_t index = 0; index < sorted.size(); ++index) {
    repeats = index > 0 && sorted[index] == sorted[index - 1] ? repeats + 1 : 1;
    most_repeats = std::max(most_repeats, repeats);
    if (repeats > 1) continue;
    lines.add(sorted[index], size_bytes, [&](uint64_t) { ++patterns.lines[level]; });
    words.add(sorted[index], size_bytes, [&](uint64_t word) {
      fullest_bank = std::max(fullest_bank, ++banks[word % kBanks]);
    });
  }
  patterns.bank_conflicts[level] += fullest_bank;
  patterns.same_address[level] += most_repeats;
}

}  // namespace

WarpCounts count_warps(LaneSet lanes) {
  static constexpr auto kLeaders = [] {
    std::array<LaneSet, kWarpWidths> leaders{};
    for (uint32_t level = 0; level < kWarpWidths; ++level) leaders[level] = warp_leaders(level);
    return leaders;
  }();
  WarpCounts warps{};
#pragma unroll
  for (uint32_t level = 0; level < kWarpWidths; ++level) {
    if (level > 0) lanes |= lanes >> (1U << (level - 1));
    warps[level] = count_lanes(lanes & kLeaders[level]);
  }
  return warps;
}

// A merge sort from the bottom up, whose runs are the warps of each width in turn.
WarpPatterns find_patterns(LaneSet lanes, const LaneAddresses& addresses, uint32_t size_bytes) {
  std::array<LaneAddresses, 2> sorted;
  std::array<uint8_t, kBatchLanes + 1> before{};  // the active lanes below each lane
  for (uint32_t lane = 0; lane < kBatchLanes; ++lane) {
    before[lane + 1] = before[lane];
    if (contains(lanes, lane)) sorted[0][before[lane + 1]++] = addresses[lane];
  }
  WarpPatterns patterns;
  for (size_t level = 0; level < kWarpWidths; ++level) {
    const uint32_t width = 1U << level;
    uint64_t* to = sorted[level % 2].data();
    const uint64_t* from = sorted[1 - level % 2].data();
    for (uint32_t lane = 0; lane < kBatchLanes; lane += width) {
      const uint32_t first = before[lane];
      const uint32_t middle = before[lane + width / 2];
      const uint32_t end = before[lane + width];
      if (first == end) continue;
      if (level > 0) std::merge(from + first, from + middle, from + middle, from + end, to + first);
      add_warp({to + first, to + end}, size_bytes, level, patterns);
    }
  }
  return patterns;
}

}  // namespace tilecast::shader
