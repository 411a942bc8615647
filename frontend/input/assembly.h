// Input assembly: from a draw's indices and topology to the vertices of each primitive.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "capture/frame/frame.h"

namespace tilecast::frontend {

// One instance of one range of a draw.
class Assembly {
 public:
  Assembly(const Frame& frame, const Draw& draw, const DrawRange& range);

  uint64_t vertices() const { return vertices_; }
  uint32_t primitives() const { return primitives_; }

  // 1 for points, 2 for lines, 3 for triangles. Adjacent vertices are left out.
  uint32_t corners() const { return rule_.corners; }

  // Whether the corners are consecutive vertices, each used once.
  bool is_sequence() const { return index_size_bytes_ == 0 && rule_.step == rule_.corners; }

  // Writes corners() vertex indices for each primitive from `first` on, until `out` is full. The
  // provoking vertex is first or last, as the draw's state says.
  void gather(uint32_t first, std::span<uint32_t> out) const;

 private:
  enum class Order : uint8_t { kInSequence, kAlternating, kFan };

  struct Rule {
    uint32_t first_size = 1;  // elements that the first primitive takes
    uint32_t step = 1;        // and each further one
    uint32_t corners = 1;
    uint32_t first_corner = 0;
    uint32_t corner_step = 1;
    Order order = Order::kInSequence;
  };

  // Elements between two restarts.
  struct Run {
    uint32_t first_element = 0;
    uint32_t first_primitive = 0;
  };

  static Rule rule_for(const DrawState& state);
  void add_run(uint32_t first_element, uint32_t element_count);
  uint32_t index_at(uint32_t element) const;
  void gather_elements(Run run, uint32_t first, std::span<uint32_t> out) const;

  Rule rule_;
  bool provoking_last_ = false;
  uint32_t index_size_bytes_ = 0;
  uint32_t base_vertex_ = 0;
  std::span<const std::byte> indices_;
  std::vector<Run> runs_;
  uint64_t vertices_ = 0;
  uint32_t primitives_ = 0;
};

}  // namespace tilecast::frontend
