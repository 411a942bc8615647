// Finds a job's distinct vertices, and how hardware would reuse them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tilecast::frontend {

// Numbers values in order of first appearance. A collision in its table numbers a value twice,
// which costs only a second run of the shader.
class Renumbering {
 public:
  // Replaces each value by its number.
  void renumber(std::span<uint32_t> values);

  // The value of each number.
  std::span<const uint32_t> distinct() const { return {distinct_.data(), count_}; }

 private:
  static constexpr uint32_t kTableSize = 1 << 14;

  std::vector<uint16_t> table_ = std::vector<uint16_t>(kTableSize);
  std::vector<uint32_t> distinct_;
  uint32_t count_ = 0;
};

// Vertex shader runs for each distinct vertex.
struct ReuseFactors {
  float fifo32 = 1;
  float groups_of_4 = 1;
};

// Measured on the first corners, which are numbers of the `distinct` indices.
ReuseFactors measure_reuse(std::span<const uint32_t> corners, std::span<const uint32_t> distinct);

}  // namespace tilecast::frontend
