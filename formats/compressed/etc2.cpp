// ETC2 and EAC. A block is a big-endian word with its texels in columns.
#include <algorithm>

#include "formats/compressed/blocks.h"

namespace tilecast {
namespace {

class EtcWord {
 public:
  explicit EtcWord(const std::byte* block) {
    for (size_t i = 0; i < 8; ++i) word_ = (word_ << 8) | std::to_integer<uint64_t>(block[i]);
  }

  int bits(int high, int low) const {
    return static_cast<int>((word_ >> low) & ((1U << (high - low + 1)) - 1));
  }
  int bit(int position) const { return bits(position, position); }
  int colour_index(int texel) const { return 2 * bit(16 + stored(texel)) + bit(stored(texel)); }
  int eac_index(int texel) const { return bits(47 - 3 * stored(texel), 45 - 3 * stored(texel)); }

 private:
  static int stored(int texel) { return texel % 4 * 4 + texel / 4; }

  uint64_t word_ = 0;
};

using EtcColour = std::array<int, 3>;
using EtcPalette = std::array<Rgba8, 4>;

constexpr int kEtcDistances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

uint8_t clamp_to_byte(int value) { return static_cast<uint8_t>(std::clamp(value, 0, 255)); }

EtcColour widened(const EtcColour& colour, uint32_t bits) {
  return {widen_to_8(colour[0], bits), widen_to_8(colour[1], bits), widen_to_8(colour[2], bits)};
}

Rgba8 brightened(const EtcColour& colour, int amount) {
  return {clamp_to_byte(colour[0] + amount), clamp_to_byte(colour[1] + amount),
          clamp_to_byte(colour[2] + amount), 255};
}

// The block's two halves lie side by side, or one above the other if it is flipped.
Block<Rgba8> paint(const EtcWord& word, std::array<EtcPalette, 2> halves, bool opaque) {
  if (!opaque) halves[0][2] = halves[1][2] = {};
  Block<Rgba8> texels;
  for (int i = 0; i < int{kBlockTexels}; ++i) {
    texels[i] = halves[(word.bit(32) != 0 ? i / 4 : i % 4) / 2][word.colour_index(i)];
  }
  return texels;
}

Block<Rgba8> decode_halves(const EtcWord& word, const EtcColour& first, const EtcColour& second,
                           bool opaque) {
  const auto palette = [&](const EtcColour& base, int table) {
    constexpr int kSmall[8] = {2, 5, 9, 13, 18, 24, 33, 47};
    constexpr int kLarge[8] = {8, 17, 29, 42, 60, 80, 106, 183};
    const int small = opaque ? kSmall[table] : 0;
    return EtcPalette{brightened(base, small), brightened(base, kLarge[table]),
                      brightened(base, -small), brightened(base, -kLarge[table])};
  };
  return paint(word, {palette(first, word.bits(39, 37)), palette(second, word.bits(36, 34))},
               opaque);
}

Block<Rgba8> decode_t_mode(const EtcWord& word, bool opaque) {
  const EtcColour lone = widened(
      {word.bits(60, 59) << 2 | word.bits(57, 56), word.bits(55, 52), word.bits(51, 48)}, 4);
  const EtcColour base = widened({word.bits(47, 44), word.bits(43, 40), word.bits(39, 36)}, 4);
  const int distance = kEtcDistances[word.bits(35, 34) << 1 | word.bit(32)];
  const EtcPalette palette{brightened(lone, 0), brightened(base, distance), brightened(base, 0),
                           brightened(base, -distance)};
  return paint(word, {palette, palette}, opaque);
}

Block<Rgba8> decode_h_mode(const EtcWord& word, bool opaque) {
  const EtcColour first = widened({word.bits(62, 59), word.bits(58, 56) << 1 | word.bit(52),
                                   word.bit(51) << 3 | word.bits(49, 47)},
                                  4);
  const EtcColour second = widened({word.bits(46, 43), word.bits(42, 39), word.bits(38, 35)}, 4);
  // The order of the two colours carries the distance's last bit.
  const int distance = kEtcDistances[word.bit(34) << 2 | word.bit(32) << 1 | int{first >= second}];
  const EtcPalette palette{brightened(first, distance), brightened(first, -distance),
                           brightened(second, distance), brightened(second, -distance)};
  return paint(word, {palette, palette}, opaque);
}

Block<Rgba8> decode_planar_mode(const EtcWord& word) {
  const auto colour = [](int red, int green, int blue) {
    return EtcColour{widen_to_8(red, 6), widen_to_8(green, 7), widen_to_8(blue, 6)};
  };
  const EtcColour origin = colour(word.bits(62, 57), word.bit(56) << 6 | word.bits(54, 49),
                                  word.bit(48) << 5 | word.bits(44, 43) << 3 | word.bits(41, 39));
  const EtcColour right =
      colour(word.bits(38, 34) << 1 | word.bit(32), word.bits(31, 25), word.bits(24, 19));
  const EtcColour below = colour(word.bits(18, 13), word.bits(12, 6), word.bits(5, 0));
  Block<Rgba8> texels;
  for (int i = 0; i < int{kBlockTexels}; ++i) {
    for (size_t c = 0; c < 3; ++c) {
      const int slope = i % 4 * (right[c] - origin[c]) + i / 4 * (below[c] - origin[c]);
      texels[i][c] = clamp_to_byte((slope + 4 * origin[c] + 2) >> 2);
    }
    texels[i][3] = 255;
  }
  return texels;
}

int eac_modifier(const EtcWord& word, int texel) {
  // Indices 4 to 7 have the complements of these.
  constexpr int kModifiers[16][4] = {
      {-3, -6, -9, -15}, {-3, -7, -10, -13}, {-2, -5, -8, -13}, {-2, -4, -6, -13},
      {-3, -6, -8, -12}, {-3, -7, -9, -11},  {-4, -7, -8, -11}, {-3, -5, -8, -11},
      {-2, -6, -8, -10}, {-2, -5, -8, -10},  {-2, -4, -8, -10}, {-2, -5, -7, -10},
      {-3, -4, -7, -10}, {-1, -2, -3, -10},  {-4, -6, -8, -9},  {-3, -5, -7, -9}};
  const int index = word.eac_index(texel);
  const int modifier = kModifiers[word.bits(51, 48)][index % 4];
  return index < 4 ? modifier : ~modifier;
}

}  // namespace

Block<Rgba8> decode_etc2_rgb(const std::byte* block, bool punch_through) {
  const EtcWord word(block);
  const bool differential = punch_through || word.bit(33) != 0;
  const bool opaque = !punch_through || word.bit(33) != 0;
  if (!differential) {
    return decode_halves(
        word, widened({word.bits(63, 60), word.bits(55, 52), word.bits(47, 44)}, 4),
        widened({word.bits(59, 56), word.bits(51, 48), word.bits(43, 40)}, 4), opaque);
  }
  EtcColour first;
  EtcColour second;
  for (int c = 0; c < 3; ++c) {
    first[c] = word.bits(63 - 8 * c, 59 - 8 * c);
    second[c] = first[c] + sign_extend(word.bits(58 - 8 * c, 56 - 8 * c), 3);
  }
  const auto overflows = [&](size_t c) { return second[c] < 0 || second[c] > 31; };
  if (overflows(0)) return decode_t_mode(word, opaque);
  if (overflows(1)) return decode_h_mode(word, opaque);
  if (overflows(2)) return decode_planar_mode(word);
  return decode_halves(word, widened(first, 5), widened(second, 5), opaque);
}

Block<Rgba8> decode_etc2_rgba(const std::byte* block) {
  Block<Rgba8> texels = decode_etc2_rgb(block + 8, false);
  const EtcWord word(block);
  for (int i = 0; i < int{kBlockTexels}; ++i) {
    texels[i][3] = clamp_to_byte(word.bits(63, 56) + word.bits(55, 52) * eac_modifier(word, i));
  }
  return texels;
}

Block<uint16_t> decode_eac(const std::byte* block, bool is_signed) {
  const EtcWord word(block);
  const int multiplier = std::max(8 * word.bits(55, 52), 1);
  const int base =
      is_signed ? 8 * std::max(sign_extend(word.bits(63, 56), 8), -127) : 8 * word.bits(63, 56) + 4;
  Block<uint16_t> texels;
  for (int i = 0; i < int{kBlockTexels}; ++i) {
    const int value = base + multiplier * eac_modifier(word, i);
    if (is_signed) {
      const int size = std::min(std::max(value, -value), 1023);
      const int wide = size << 5 | size >> 5;
      texels[i] = static_cast<uint16_t>(value < 0 ? -wide : wide);
    } else {
      const int narrow = std::clamp(value, 0, 2047);
      texels[i] = static_cast<uint16_t>(narrow << 5 | narrow >> 6);
    }
  }
  return texels;
}

}  // namespace tilecast
