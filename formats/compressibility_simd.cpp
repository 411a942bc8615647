// Models a 16x16 superblock of 4x4 blocks. A block stores, for each channel, its least value and
// enough bits for each texel to span its range; one that repeats the last costs nothing. The
// overhead and the rounding reproduce the Mali-G57's measured reads of RGBA8 (azhirnov/as-en,
// ARM_Mali_G57.md): 0.05 if flat, 0.12 and 0.18 for flat squares of 8 and 4, and 1.06 for noise.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/simd.h"
#include "formats/compressibility.h"
#include "formats/format.h"
// After base/simd.h, which configures it. A block is too small for more than the baseline target.
#include <hwy/highway.h>

namespace tilecast {
namespace {

constexpr uint32_t kSide = 4;
constexpr uint32_t kTexels = kSide * kSide;
constexpr uint32_t kSuperblockSide = 16;
constexpr double kOverheadShare = 0.05;
constexpr uint32_t kBodyAlignmentBits = 64 * 8;
constexpr uint32_t kRangeFieldBits = 4;

// Each 32-bit word of a block's texels.
template <size_t kTexelBytes>
using BlockWords = std::array<std::array<uint32_t, kTexels>, (kTexelBytes + 3) / 4>;

template <size_t kTexelBytes>
BlockWords<kTexelBytes> load_words(const std::byte* corner, size_t row_bytes) {
  BlockWords<kTexelBytes> words{};
  for (size_t word = 0; word < words.size(); ++word) {
    for (size_t y = 0; y < kSide; ++y) {
      for (size_t x = 0; x < kSide; ++x) {
        std::memcpy(&words[word][y * kSide + x],
                    corner + y * row_bytes + x * kTexelBytes + word * 4,
                    std::min<size_t>(kTexelBytes, 4));
      }
    }
  }
  return words;
}

template <class Value>
uint32_t range_bits(Value value) {
  int32_t least = value(0);
  int32_t most = least;
  for (size_t i = 0; i < kTexels; ++i) {
    least = std::min(least, value(i));
    most = std::max(most, value(i));
  }
  return std::bit_width(static_cast<uint32_t>(most) - static_cast<uint32_t>(least));
}

template <class Words>
bool same_words(const Words& a, const Words& b) {
  uint32_t difference = 0;
  for (size_t word = 0; word < a.size(); ++word) {
    for (size_t i = 0; i < kTexels; ++i) difference |= a[word][i] ^ b[word][i];
  }
  return difference == 0;
}

// The sum of range_bits() over four 8-bit channels, with the first and third taken from green.
uint32_t rgba8_range_bits(const std::array<uint32_t, kTexels>& texels) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::Full128<uint32_t> words;
  const hn::Full128<uint8_t> bytes;
  auto least = Set(bytes, 255);
  auto most = Zero(bytes);
  for (size_t row = 0; row < kTexels; row += kSide) {
    const auto colour = LoadU(words, &texels[row]);
    const auto green = colour & Set(words, 0xFF00U);
    // Differences wrap, so they are centred on 128.
    const auto base = hn::ShiftRight<8>(green) | hn::ShiftLeft<8>(green);
    const auto value = BitCast(bytes, colour ^ Set(words, 0x800080U)) - BitCast(bytes, base);
    least = Min(least, value);
    most = Max(most, value);
  }
  least = Min(least, hn::CombineShiftRightBytes<8>(bytes, least, least));
  least = Min(least, hn::CombineShiftRightBytes<4>(bytes, least, least));
  most = Max(most, hn::CombineShiftRightBytes<8>(bytes, most, most));
  most = Max(most, hn::CombineShiftRightBytes<4>(bytes, most, most));
  const uint32_t ranges = GetLane(BitCast(words, most - least));
  uint32_t bits = 0;
  for (uint32_t shift = 0; shift < 32; shift += 8) bits += std::bit_width(ranges >> shift & 0xFF);
  return bits;
}

template <class Words>
uint32_t coded_bits(const Words& words, const FormatInfo& info) {
  const uint32_t raw_bits = kTexels * info.block_bytes * 8;
  if (info.bits[3] == 8) {
    return std::min(4 * (8 + kRangeFieldBits) + kTexels * rgba8_range_bits(words[0]), raw_bits);
  }
  const auto channel = [&](size_t c) {
    const uint32_t mask = info.bits[c] >= 32 ? ~0U : (1U << info.bits[c]) - 1;
    return [&word = words[info.offset_bits[c] / 32], shift = info.offset_bits[c] % 32,
            mask](size_t i) { return static_cast<int32_t>((word[i] >> shift) & mask); };
  };
  // Red and blue are coded as differences from green, with which they mostly move.
  const bool from_green = info.kind == NumericKind::kUnorm && info.bits[2] == info.bits[1];
  const auto green = channel(1);
  uint32_t bits = 0;
  for (size_t c = 0; c < 4 && info.bits[c] != 0; ++c) {
    const auto own = channel(c);
    const uint32_t range = from_green && c % 2 == 0
                               ? range_bits([&](size_t i) { return own(i) - green(i); })
                               : range_bits(own);
    bits += info.bits[c] + kRangeFieldBits + kTexels * range;
  }
  return std::min(bits, raw_bits);
}

// `pixels` are whole blocks, in rows `row_bytes` apart.
template <size_t kTexelBytes>
uint32_t superblock_bits(const Pixels& pixels, size_t row_bytes, const FormatInfo& info) {
  auto last = load_words<kTexelBytes>(pixels.bytes.data(), row_bytes);
  bool flat = std::ranges::all_of(
      last, [](const auto& word) { return std::ranges::count(word, word[0]) == kTexels; });
  uint32_t bits = coded_bits(last, info);
  for (size_t y = 0; y < pixels.height; y += kSide) {
    for (size_t x = 0; x < pixels.width; x += kSide) {
      const auto words =
          load_words<kTexelBytes>(pixels.bytes.data() + y * row_bytes + x * kTexelBytes, row_bytes);
      if (same_words(words, last)) continue;
      bits += coded_bits(words, info);
      flat = false;
      last = words;
    }
  }
  if (flat) return 0;
  const uint32_t aligned =
      (bits + kBodyAlignmentBits - 1) / kBodyAlignmentBits * kBodyAlignmentBits;
  return std::min<uint32_t>(aligned, pixels.width * pixels.height * kTexelBytes * 8);
}

template <size_t kTexelBytes>
float share_of_blocks(const Pixels& pixels, const FormatInfo& info) {
  const size_t row_bytes = pixels.width * kTexelBytes;
  const size_t width = pixels.width / kSide * kSide;
  const size_t height =
      std::min<size_t>(pixels.height, pixels.bytes.size() / row_bytes) / kSide * kSide;
  if (width == 0 || height == 0) return 1;
  uint64_t bits = 0;
  for (size_t y = 0; y < height; y += kSuperblockSide) {
    for (size_t x = 0; x < width; x += kSuperblockSide) {
      const Pixels superblock{pixels.bytes.subspan(y * row_bytes + x * kTexelBytes), pixels.format,
                              static_cast<uint32_t>(std::min<size_t>(kSuperblockSide, width - x)),
                              static_cast<uint32_t>(std::min<size_t>(kSuperblockSide, height - y))};
      bits += superblock_bits<kTexelBytes>(superblock, row_bytes, info);
    }
  }
  return static_cast<float>(kOverheadShare +
                            double(bits) / double(width * height * kTexelBytes * 8));
}

}  // namespace

float compressed_share(const Pixels& pixels) {
  const FormatInfo& info = format_info(pixels.format);
  if (info.bits[0] == 0 || pixels.width == 0) return 1;
  switch (info.block_bytes) {
    case 1:
      return share_of_blocks<1>(pixels, info);
    case 2:
      return share_of_blocks<2>(pixels, info);
    case 3:
      return share_of_blocks<3>(pixels, info);
    case 4:
      return share_of_blocks<4>(pixels, info);
    case 8:
      return share_of_blocks<8>(pixels, info);
    case 16:
      return share_of_blocks<16>(pixels, info);
    default:
      return 1;
  }
}

}  // namespace tilecast
