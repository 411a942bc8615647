// Random changes that favour the values at which code tends to break.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <span>
#include <vector>

namespace tilecast::fuzz {

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

template <typename List>
Bytes bytes_of(const List& list) {
  const ByteSpan bytes = std::as_bytes(std::span(list));
  return {bytes.begin(), bytes.end()};
}

// The same sequence with any standard library, which its distributions would not give.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  uint32_t bits() { return engine_(); }
  size_t below(size_t count) { return engine_() % count; }
  bool one_in(size_t count) { return below(count) == 0; }
  auto& pick(auto& list) { return list[below(std::size(list))]; }

 private:
  std::mt19937 engine_;
};

uint32_t changed_integer(uint32_t value, Random& random);
uint32_t changed_float_bits(uint32_t bits, Random& random);

// Replaces one of the aligned 32-bit words, or a byte where there is no whole word.
void change_word(std::span<std::byte> bytes, uint32_t (*changed)(uint32_t, Random&),
                 Random& random);

// Changes a word, or cuts the end off.
void change_bytes(Bytes& bytes, Random& random);

// Adds, removes, repeats or moves one element.
template <typename Element>
void change_list(std::vector<Element>& list, Random& random) {
  if (list.empty()) {
    list.emplace_back();
    return;
  }
  const auto place = list.begin() + random.below(list.size());
  switch (random.below(3)) {
    case 0:
      list.erase(place);
      break;
    case 1:
      list.insert(place, Element(random.one_in(2) ? *place : random.pick(list)));
      break;
    default:
      std::swap(*place, random.pick(list));
  }
}

}  // namespace tilecast::fuzz
