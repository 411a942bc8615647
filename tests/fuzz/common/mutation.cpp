#include "tests/fuzz/common/mutation.h"

#include <bit>
#include <cstring>
#include <limits>

namespace tilecast::fuzz {

uint32_t changed_integer(uint32_t value, Random& random) {
  const uint32_t power = 1U << random.below(32);
  const uint32_t choices[] = {
      value + 1,           value - 1, value ^ power, random.bits() % 4,   random.bits() % 16,
      random.bits() % 256, power,     power - 1,     ~(random.bits() % 4)};
  return random.pick(choices);
}

uint32_t changed_float_bits(uint32_t bits, Random& random) {
  using Limits = std::numeric_limits<float>;
  const auto value = std::bit_cast<float>(bits);
  const float small = static_cast<float>(random.below(65)) / 16;
  const auto power = static_cast<float>(uint64_t{1} << random.below(40));
  const float choices[] = {value + small,
                           value * power,
                           small,
                           power,
                           0,
                           1 / power,
                           Limits::max(),
                           Limits::min(),
                           Limits::infinity(),
                           Limits::quiet_NaN()};
  const float chosen = random.pick(choices);
  return std::bit_cast<uint32_t>(random.one_in(4) ? -chosen : chosen);
}

void change_word(std::span<std::byte> bytes, uint32_t (*changed)(uint32_t, Random&),
                 Random& random) {
  if (bytes.empty()) return;
  uint32_t word = 0;
  const size_t size = bytes.size() < sizeof word ? 1 : sizeof word;
  std::byte* place = &bytes[random.below(bytes.size() / size) * size];
  std::memcpy(&word, place, size);
  word = changed(word, random);
  std::memcpy(place, &word, size);
}

void change_bytes(Bytes& bytes, Random& random) {
  if (random.one_in(8)) {
    bytes.resize(random.below(bytes.size() + 1));
  } else {
    change_word(bytes, random.one_in(2) ? changed_integer : changed_float_bits, random);
  }
}

}  // namespace tilecast::fuzz
