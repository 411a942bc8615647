#include "tests/fuzz/spirv/spirv_mutation.h"

#include <cstring>
#include <spirv/unified1/spirv.hpp11>

namespace tilecast::fuzz {
namespace {

constexpr size_t kHeaderWords = 5;
// Both the core's opcodes and the extended instructions come in runs of similar ones.
constexpr uint32_t kNeighbourhood = 16;

using Instruction = std::vector<uint32_t>;

// The header is the first. A broken instruction takes all that follows it.
std::vector<Instruction> split_instructions(std::span<const uint32_t> words) {
  std::vector<Instruction> instructions;
  while (!words.empty()) {
    size_t count = instructions.empty() ? kHeaderWords : words[0] >> spv::WordCountShift;
    if (count == 0 || count > words.size()) count = words.size();
    instructions.emplace_back(words.begin(), words.begin() + count);
    words = words.subspan(count);
  }
  return instructions;
}

uint32_t near(uint32_t value, Random& random) {
  return value + random.bits() % kNeighbourhood - kNeighbourhood / 2;
}

void change_operand(Instruction& instruction, const Instruction& other, Random& random) {
  const size_t place = random.below(instruction.size());
  uint32_t& word = instruction[place];
  const uint32_t choices[] = {near(word, random), random.pick(other),
                              other[std::min(place, other.size() - 1)],
                              changed_integer(word, random), changed_float_bits(word, random)};
  word = random.pick(choices);
}

}  // namespace

Bytes mutate_spirv(ByteSpan spirv, Random& random) {
  std::vector<uint32_t> words(spirv.size() / sizeof(uint32_t));
  if (words.empty()) return bytes_of(spirv);
  std::memcpy(words.data(), spirv.data(), words.size() * sizeof(uint32_t));
  std::vector<Instruction> instructions = split_instructions(words);
  Instruction& instruction = random.pick(instructions);
  if (random.one_in(6)) {
    change_list(instructions, random);
  } else if (random.one_in(8)) {
    change_list(instruction, random);
  } else if (random.one_in(4)) {
    instruction[0] = near(instruction[0], random);
  } else {
    change_operand(instruction, random.pick(instructions), random);
  }
  words.clear();
  for (Instruction& each : instructions) {
    if (!words.empty() && !each.empty()) {
      each[0] = (each[0] & spv::OpCodeMask) | each.size() << spv::WordCountShift;
    }
    words.insert(words.end(), each.begin(), each.end());
  }
  return bytes_of(words);
}

}  // namespace tilecast::fuzz
