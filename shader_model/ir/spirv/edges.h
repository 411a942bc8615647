// Each edge of control flow carries a copy of the promoted variables. Where edges meet, the words
// that differ become phis.
#pragma once

#include <span>
#include <vector>

#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {

struct Edge {
  uint32_t block = 0;      // of the IR
  uint32_t successor = 0;  // which of that block's
  // The promoted variables, then the words of the target's OpPhis or of the function's result.
  std::vector<Value> state;
};

// Leaves the current block, for a successor that is named later.
Edge jump_from_here(Translation& t);

// Starts a block where the edges meet.
void begin_merged_block(Translation& t, std::span<Edge> edges);

// The same, except that a lone jump from the current block only continues that block.
void resume(Translation& t, std::span<Edge> edges);

}  // namespace tilecast::shader
