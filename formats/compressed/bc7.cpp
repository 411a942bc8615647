#include <bit>
#include <utility>

#include "formats/compressed/bptc.h"

namespace tilecast {
namespace {

// Widths of fields, in bits.
struct Bc7Mode {
  uint32_t subsets;
  uint32_t partition;
  uint32_t rotation;
  uint32_t index_selection;
  uint32_t colour;
  uint32_t alpha;
  uint32_t end_parity;     // a last bit for each end point
  uint32_t subset_parity;  // or for both of a subset's
  uint32_t index;
  uint32_t second_index;
};

constexpr Bc7Mode kBc7Modes[] = {{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                 {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                 {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                 {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};

std::array<Rgba8, 6> take_bc7_ends(BptcBits& bits, const Bc7Mode& mode) {
  const std::array<uint32_t, 4> widths{mode.colour, mode.colour, mode.colour, mode.alpha};
  std::array<Rgba8, 6> ends{};
  for (size_t c = 0; c < 4; ++c) {
    for (size_t end = 0; end < 2 * mode.subsets; ++end) ends[end][c] = bits.take(widths[c]);
  }
  const uint32_t parity_bits = mode.end_parity | mode.subset_parity;
  uint32_t parity = 0;
  for (size_t end = 0; end < 2 * mode.subsets; ++end) {
    if (mode.end_parity != 0 || end % 2 == 0) parity = bits.take(parity_bits);
    for (size_t c = 0; c < 4; ++c) {
      ends[end][c] = widths[c] == 0 ? 255
                                    : widen_to_8(ends[end][c] << parity_bits | parity,
                                                 widths[c] + parity_bits);
    }
  }
  return ends;
}

}  // namespace

Block<Rgba8> decode_bc7(const std::byte* block) {
  const size_t number = std::countr_zero(std::to_integer<uint8_t>(block[0]));
  if (number >= std::size(kBc7Modes)) return {};
  const Bc7Mode& mode = kBc7Modes[number];
  BptcBits bits(block);
  bits.take(number + 1);
  const BptcPartition partition(mode.subsets, bits.take(mode.partition));
  const uint32_t rotation = bits.take(mode.rotation);
  const bool swap_indices = bits.take(mode.index_selection) != 0;
  const std::array<Rgba8, 6> ends = take_bc7_ends(bits, mode);
  Block<uint8_t> colour_weights = partition.take_weights(bits, mode.index);
  Block<uint8_t> alpha_weights =
      mode.second_index == 0 ? colour_weights : partition.take_weights(bits, mode.second_index);
  if (swap_indices) std::swap(colour_weights, alpha_weights);

  Block<Rgba8> texels;
  for (uint32_t i = 0; i < kBlockTexels; ++i) {
    const uint32_t end = 2 * partition.subset(i);
    for (size_t c = 0; c < 4; ++c) {
      texels[i][c] =
          bptc_blend(ends[end][c], ends[end + 1][c], c < 3 ? colour_weights[i] : alpha_weights[i]);
    }
    if (rotation != 0) std::swap(texels[i][rotation - 1], texels[i][3]);
  }
  return texels;
}

}  // namespace tilecast
