// Which branches a compiler keeps, and the blocks that are left.
#pragma once

#include <cstdint>
#include <vector>

#include "shader_model/cost/lowering/slice.h"
#include "shader_model/cost/machine_code.h"

namespace tilecast::shader::lowering {

struct ControlFlow {
  std::vector<MachineBlock> blocks;   // with no instructions yet
  std::vector<uint32_t> block_of;     // by block of the Module
  std::vector<uint8_t> keeps_branch;  // by block of the Module
  std::vector<uint32_t> loop_of;      // by machine block: the header of the innermost loop, if any
};

// Removes branches around dead code, turns short ones into selects, and joins straight runs.
ControlFlow plan_control_flow(const Module& module, const Slice& slice, const CoreRules& rules);

}  // namespace tilecast::shader::lowering
