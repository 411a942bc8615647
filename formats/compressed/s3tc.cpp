// BC1 to BC3 (S3TC) and signed BC4 (RGTC).
#include <algorithm>
#include <cstring>

#include "formats/compressed/blocks.h"

namespace tilecast {
namespace {

uint64_t little_endian_word(const std::byte* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

Rgba8 from_565(uint32_t colour) {
  return {widen_to_8(colour >> 11, 5), widen_to_8((colour >> 5) & 63, 6),
          widen_to_8(colour & 31, 5), 255};
}

// BC2 and BC3 always have four colours; in BC1 the order of the end points can choose three.
Block<Rgba8> decode_s3tc_colour(uint64_t word, bool may_have_three, uint8_t fourth_alpha) {
  const uint32_t first = word & 0xFFFF;
  const uint32_t second = (word >> 16) & 0xFFFF;
  const bool three = may_have_three && first <= second;
  std::array<Rgba8, 4> palette{from_565(first), from_565(second), Rgba8{0, 0, 0, 255},
                               Rgba8{0, 0, 0, three ? fourth_alpha : uint8_t{255}}};
  for (size_t channel = 0; channel < 3; ++channel) {
    const int a = palette[0][channel];
    const int b = palette[1][channel];
    palette[2][channel] = three ? (a + b) / 2 : (2 * a + b) / 3;
    palette[3][channel] = three ? 0 : (a + 2 * b) / 3;
  }
  Block<Rgba8> texels;
  for (size_t i = 0; i < kBlockTexels; ++i) texels[i] = palette[(word >> (32 + 2 * i)) & 3];
  return texels;
}

}  // namespace

Block<Rgba8> decode_bc1(const std::byte* block, bool has_alpha) {
  return decode_s3tc_colour(little_endian_word(block), true, has_alpha ? 0 : 255);
}

Block<Rgba8> decode_bc2(const std::byte* block) {
  Block<Rgba8> texels = decode_s3tc_colour(little_endian_word(block + 8), false, 255);
  const uint64_t alphas = little_endian_word(block);
  for (size_t i = 0; i < kBlockTexels; ++i) texels[i][3] = widen_to_8((alphas >> (4 * i)) & 15, 4);
  return texels;
}

Block<Rgba8> decode_bc3(const std::byte* block) {
  Block<Rgba8> texels = decode_s3tc_colour(little_endian_word(block + 8), false, 255);
  const Block<uint8_t> alphas = decode_bc4_unsigned(block);
  for (size_t i = 0; i < kBlockTexels; ++i) texels[i][3] = alphas[i];
  return texels;
}

Block<int8_t> decode_bc4_signed(const std::byte* block) {
  const uint64_t word = little_endian_word(block);
  const int first = sign_extend(word, 8);
  const int second = sign_extend(word >> 8, 8);
  std::array<int, 8> palette{std::max(first, -127), std::max(second, -127), 0, 0, 0, 0, -127, 127};
  const int steps = first > second ? 7 : 5;
  for (int step = 1; step < steps; ++step) {
    palette[step + 1] = ((steps - step) * palette[0] + step * palette[1]) / steps;
  }
  Block<int8_t> texels;
  for (size_t i = 0; i < kBlockTexels; ++i) {
    texels[i] = static_cast<int8_t>(palette[(word >> (16 + 3 * i)) & 7]);
  }
  return texels;
}

}  // namespace tilecast
