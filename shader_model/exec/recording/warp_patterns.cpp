#include "shader_model/exec/recording/warp_patterns.h"

#include <bit>
#include <utility>

#include "base/memory_line.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kBanks = 32;
constexpr uint32_t kBankBytes = 4;
constexpr uint8_t kNoLane = kBatchLanes;

// A small count for each warp width, all kept up in one pass over the lanes.
using ByLevel [[gnu::vector_size(kWarpWidths)]] = uint8_t;

// All ones for the widths at which two lanes are in the same warp.
ByLevel together(uint32_t lane, uint32_t other) {
  static constexpr auto kMasks = [] {
    std::array<uint64_t, 2 * kBatchLanes> masks{};
    for (uint32_t bits = 0; bits < kBatchLanes; ++bits)
      masks[bits] = ~uint64_t{0} << 8 * std::bit_width(bits);
    return masks;
  }();
  return std::bit_cast<ByLevel>(kMasks[lane ^ other]);
}

// Finds the latest lane that had the same key.
class LastLanes {
 public:
  LastLanes() { lanes_.fill(kNoLane); }

  uint32_t exchange(uint32_t key, uint32_t lane) {
    constexpr uint32_t kGoldenRatio = 0x9E3779B9;
    uint32_t slot = key * kGoldenRatio >> (32 - kSlotBits);
    while (lanes_[slot] != kNoLane && keys_[slot] != key) slot = (slot + 1) % lanes_.size();
    keys_[slot] = key;
    return std::exchange(lanes_[slot], lane);
  }

 private:
  static constexpr uint32_t kSlotBits = 10;

  std::array<uint8_t, 1 << kSlotBits> lanes_;
  std::array<uint32_t, 1 << kSlotBits> keys_;
};

// The sum over warps of the largest count in each.
class WarpMaxima {
 public:
  void begin_lane(ByLevel same_warp) {
    sum_ += largest_ & ~same_warp;
    largest_ &= same_warp;
  }
  void add(ByLevel count) { largest_ = count > largest_ ? count : largest_; }
  uint32_t sum(size_t level) const { return sum_[level] + largest_[level]; }

 private:
  ByLevel sum_{};
  ByLevel largest_{};
};

// Counts how often each lane's key has come up in its warps.
WarpMaxima find_repeats(const LaneAccesses& accesses) {
  LastLanes addresses;
  std::array<ByLevel, kBatchLanes + 1> repeats{};
  WarpMaxima maxima;
  uint32_t previous = kNoLane;
  for_each_lane(accesses.lanes, [&](uint32_t lane) {
    const uint32_t earlier = addresses.exchange(accesses.offsets_bytes[lane], lane);
    repeats[lane] = (repeats[earlier] & together(lane, earlier)) + 1;
    maxima.begin_lane(together(lane, std::exchange(previous, lane)));
    maxima.add(repeats[lane]);
  });
  return maxima;
}

// Accesses that start in different words are taken not to overlap.
WarpMaxima find_bank_conflicts(const LaneAccesses& accesses) {
  LastLanes words;
  std::array<ByLevel, kBanks> banks{};
  std::array<uint8_t, kBanks> last_in_bank{};
  WarpMaxima maxima;
  uint32_t previous = kNoLane;
  for_each_lane(accesses.lanes, [&](uint32_t lane) {
    const uint32_t word = accesses.offsets_bytes[lane] / kBankBytes;
    const ByLevel is_new = ~together(lane, words.exchange(word, lane)) & 1;
    maxima.begin_lane(together(lane, std::exchange(previous, lane)));
    for (uint32_t part = 0; part * kBankBytes < accesses.size_bytes; ++part) {
      const uint32_t bank = (word + part) % kBanks;
      banks[bank] =
          (banks[bank] & together(lane, std::exchange(last_in_bank[bank], lane))) + is_new;
      maxima.add(banks[bank]);
    }
  });
  return maxima;
}

WarpCounts count_lines(const LaneAccesses& accesses) {
  LastLanes lines;
  std::array<ByLevel, 2> counts{};  // apart, because together they could pass 255
  for_each_lane(accesses.lanes, [&](uint32_t lane) {
    const uint32_t first = accesses.address(lane) / kLineBytes;
    const uint32_t last = (accesses.address(lane) + accesses.size_bytes - 1) / kLineBytes;
    counts[0] += ~together(lane, lines.exchange(first, lane)) & 1;
    if (last != first) counts[1] += ~together(lane, lines.exchange(last, lane)) & 1;
  });
  WarpCounts sums{};
  for (size_t level = 0; level < kWarpWidths; ++level)
    sums[level] = counts[0][level] + counts[1][level];
  return sums;
}

bool has_one_address(const LaneAccesses& accesses) {
  const uint32_t first = accesses.offsets_bytes[lowest_lane(accesses.lanes)];
  uint32_t differences = 0;
  for_each_lane(accesses.lanes,
                [&](uint32_t lane) { differences |= accesses.offsets_bytes[lane] ^ first; });
  return differences == 0;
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

WarpPatterns find_patterns(const LaneAccesses& accesses) {
  WarpPatterns patterns;
  if (has_one_address(accesses)) {
    const uint64_t start = accesses.address(lowest_lane(accesses.lanes)) % kLineBytes;
    patterns.lines = patterns.bank_conflicts = count_warps(accesses.lanes);
    for (uint32_t& lines : patterns.lines)
      lines *= start + accesses.size_bytes > kLineBytes ? 2 : 1;
    patterns.same_address.fill(count_lanes(accesses.lanes));
    return patterns;
  }
  patterns.lines = count_lines(accesses);
  const WarpMaxima conflicts = find_bank_conflicts(accesses);
  const WarpMaxima repeats = find_repeats(accesses);
  for (size_t level = 0; level < kWarpWidths; ++level) {
    patterns.bank_conflicts[level] = conflicts.sum(level);
    patterns.same_address[level] = repeats.sum(level);
  }
  return patterns;
}

LaneSet lanes_on_new_lines(const LaneAccesses& accesses) {
  const auto start = static_cast<uint32_t>(accesses.base_bytes % kLineBytes);
  const uint32_t end = start + accesses.size_bytes - 1;
  const uint32_t* offsets = accesses.offsets_bytes;
  std::array<uint8_t, kBatchLanes> differs{1};
  for (uint32_t lane = 1; lane < kBatchLanes; ++lane) {
    const uint32_t before = offsets[lane - 1] + start;
    differs[lane] =
        (((offsets[lane] + start) ^ before) | ((offsets[lane] + end) ^ before)) >= kLineBytes;
  }
  // The product gathers the low bits of eight bytes in its top byte.
  constexpr uint64_t kGatherBits = 0x0102040810204080;
  std::array<uint8_t, sizeof(LaneSet)> bits{};
  const auto eights = std::bit_cast<std::array<uint64_t, bits.size()>>(differs);
  for (size_t index = 0; index < bits.size(); ++index)
    bits[index] = eights[index] * kGatherBits >> 56;
  return accesses.lanes & (std::bit_cast<LaneSet>(bits) | ~(accesses.lanes << 1));
}

}  // namespace tilecast::shader
