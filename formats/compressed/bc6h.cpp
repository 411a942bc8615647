#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "formats/compressed/bptc.h"

namespace tilecast {
namespace {

struct Bc6hMode {
  uint32_t number;
  uint32_t end_bits;
  std::array<uint32_t, 3> delta_bits;  // zero if all end points are stored whole
  // The fields after the mode. Each is a channel, an end point, and in hexadecimal the bits that
  // are read last and first: "g230" is bits 3 to 0 of the third end point's green.
  std::string_view fields;
};

constexpr Bc6hMode kBc6hModes[] = {
    {0,
     10,
     {5, 5, 5},
     "g244 b244 b344 r090 g090 b090 r140 g344 g230 g140 b300 g330 b140 b311 b230 r240 b322 r340 "
     "b333"},
    {1,
     7,
     {6, 6, 6},
     "g255 g344 g355 r060 b300 b311 b244 g060 b255 b322 g244 b060 b333 b355 b344 r150 g230 g150 "
     "g330 b150 b230 r250 r350"},
    {2,
     11,
     {5, 4, 4},
     "r090 g090 b090 r140 r0AA g230 g130 g0AA b300 g330 b130 b0AA b311 b230 r240 b322 r340 b333"},
    {6,
     11,
     {4, 5, 4},
     "r090 g090 b090 r130 r0AA g344 g230 g140 g0AA g330 b130 b0AA b311 b230 r230 b300 b322 r330 "
     "g244 b333"},
    {10,
     11,
     {4, 4, 5},
     "r090 g090 b090 r130 r0AA b244 g230 g130 g0AA b300 g330 b140 b0AA b230 r230 b311 b322 r330 "
     "b344 b333"},
    {14,
     9,
     {5, 5, 5},
     "r080 b244 g080 g244 b080 b344 r140 g344 g230 g140 b300 g330 b140 b311 b230 r240 b322 r340 "
     "b333"},
    {18,
     8,
     {6, 5, 5},
     "r070 g344 b244 g070 b322 g244 b070 b333 b344 r150 g230 g140 b300 g330 b140 b311 b230 r250 "
     "r350"},
    {22,
     8,
     {5, 6, 5},
     "r070 b300 b244 g070 g255 g244 b070 g355 b344 r140 g344 g230 g150 g330 b140 b311 b230 r240 "
     "b322 r340 b333"},
    {26,
     8,
     {5, 5, 6},
     "r070 b311 b244 g070 b255 g244 b070 b355 b344 r140 g344 g230 g140 b300 g330 b150 b230 r240 "
     "b322 r340 b333"},
    {30,
     6,
     {0, 0, 0},
     "r050 g344 b300 b311 b244 g050 g255 b255 b322 g244 b050 g355 b333 b355 b344 r150 g230 g150 "
     "g330 b150 b230 r250 r350"},
    {3, 10, {0, 0, 0}, "r090 g090 b090 r190 g190 b190"},
    {7, 11, {9, 9, 9}, "r090 g090 b090 r180 r0AA g180 g0AA b180 b0AA"},
    {11, 12, {8, 8, 8}, "r090 g090 b090 r170 r0AB g170 g0AB b170 b0AB"},
    {15, 16, {4, 4, 4}, "r090 g090 b090 r130 r0AF g130 g0AF b130 b0AF"},
};

constexpr uint16_t kHalfOne = 0x3C00;
constexpr uint16_t kHalfSign = 0x8000;

using Bc6hEnds = std::array<std::array<int32_t, 3>, 4>;

Bc6hEnds take_bc6h_fields(BptcBits& bits, std::string_view fields) {
  constexpr size_t kFieldLetters = 5;
  const auto hex = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'A' + 10; };
  Bc6hEnds ends{};
  for (size_t at = 0; at < fields.size(); at += kFieldLetters) {
    int32_t& value = ends[hex(fields[at + 1])][std::string_view("rgb").find(fields[at])];
    const int last = hex(fields[at + 2]);
    const int first = hex(fields[at + 3]);
    if (first <= last) {
      value |= static_cast<int32_t>(bits.take(last - first + 1) << first);
    } else {
      for (int bit = first; bit >= last; --bit) value |= static_cast<int32_t>(bits.take(1) << bit);
    }
  }
  return ends;
}

// Spreads an end point over 16 bits.
int32_t unquantise_bc6h(uint32_t stored, uint32_t bits, bool is_signed) {
  const int32_t value =
      is_signed ? sign_extend(stored, bits) : static_cast<int32_t>(stored & ((1U << bits) - 1));
  if (bits == 16 || value == 0) return value;
  const int32_t largest = (1 << (is_signed ? bits - 1 : bits)) - 1;
  const int32_t full = is_signed ? 0x7FFF : 0xFFFF;
  const int32_t size =
      std::abs(value) >= largest ? full : ((std::abs(value) << 15) + 0x4000) >> (bits - 1);
  return value < 0 ? -size : size;
}

uint16_t bc6h_to_half(int32_t value, bool is_signed) {
  const auto size = static_cast<uint16_t>((std::abs(value) * 31) >> (is_signed ? 5 : 6));
  return value < 0 ? size | kHalfSign : size;
}

}  // namespace

Block<Rgba16> decode_bc6h(const std::byte* block, bool is_signed) {
  BptcBits bits(block);
  uint32_t number = bits.take(2);
  if (number >= 2) number |= bits.take(3) << 2;
  Block<Rgba16> texels;
  texels.fill({0, 0, 0, kHalfOne});
  const auto* mode = std::ranges::find(kBc6hModes, number, &Bc6hMode::number);
  if (mode == std::end(kBc6hModes)) return texels;

  Bc6hEnds ends = take_bc6h_fields(bits, mode->fields);
  for (size_t c = 0; c < 3; ++c) {
    const int32_t base = ends[0][c];
    for (size_t end = 0; end < ends.size(); ++end) {
      const bool is_delta = end > 0 && mode->delta_bits[c] != 0;
      ends[end][c] = unquantise_bc6h(
          is_delta ? base + sign_extend(ends[end][c], mode->delta_bits[c]) : ends[end][c],
          mode->end_bits, is_signed);
    }
  }
  const bool whole = number % 4 == 3;
  const BptcPartition partition(whole ? 1 : 2, bits.take(whole ? 0 : 5));
  const Block<uint8_t> weights = partition.take_weights(bits, whole ? 4 : 3);
  for (uint32_t i = 0; i < kBlockTexels; ++i) {
    const uint32_t end = 2 * partition.subset(i);
    for (size_t c = 0; c < 3; ++c) {
      texels[i][c] =
          bc6h_to_half(bptc_blend(ends[end][c], ends[end + 1][c], weights[i]), is_signed);
    }
  }
  return texels;
}

}  // namespace tilecast
