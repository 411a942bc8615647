// What BC6H and BC7 share (BPTC).
#pragma once

#include <cstddef>
#include <cstdint>

#include "formats/compressed/blocks.h"

namespace tilecast {

// Reads a block from its least significant bit.
class BptcBits {
 public:
  explicit BptcBits(const std::byte* block);

  // Up to 31 bits.
  uint32_t take(uint32_t count) {
    const auto value = static_cast<uint32_t>(low_) & ((1U << count) - 1);
    low_ = (low_ >> count) | (high_ << 1 << (63 - count));
    high_ >>= count;
    return value;
  }

 private:
  uint64_t low_ = 0;
  uint64_t high_ = 0;
};

// How a block's texels are split into subsets, each with its own pair of end points.
class BptcPartition {
 public:
  BptcPartition(uint32_t subsets, uint32_t number);

  uint32_t subset(uint32_t texel) const { return (subset_pairs_ >> (2 * texel)) & 3; }

  // Reads every texel's index, and gives its weight for the second end point.
  Block<uint8_t> take_weights(BptcBits& bits, uint32_t index_bits) const;

 private:
  uint32_t subset_pairs_ = 0;
  uint32_t anchors_ = 1;  // texels whose index is one bit shorter
};

constexpr int32_t bptc_blend(int32_t first, int32_t second, int32_t weight) {
  return ((64 - weight) * first + weight * second + 32) >> 6;
}

}  // namespace tilecast
