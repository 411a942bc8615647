// From the nodes of a Graph to machine instructions in the order of issue.
#pragma once

#include <span>

#include "shader_model/cost/lowering/graph.h"

namespace tilecast::shader::lowering {

struct Allocation {
  uint32_t warp_width = 1;
  std::vector<uint32_t> spilled_words;  // by block
};

// Fills the MachineCode's blocks with instructions in the order of the source.
MachineCode select_instructions(const LoweringInput& input, const Graph& graph,
                                const Allocation& allocation);

// Orders each block's instructions so that latencies overlap, and sums up each block.
void schedule(MachineCode& code, const CoreRules& rules, uint32_t warp_width);

}  // namespace tilecast::shader::lowering
