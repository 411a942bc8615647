#pragma once

#include "gpu/core/shader_core.h"
#include "shader_model/ir/op.h"

namespace tilecast::shader::lowering {

// The cost of an arithmetic operation: `first`, then `second` if it is not null.
struct Recipe {
  const Expansion* first = nullptr;
  const Expansion* second = nullptr;
};

// Empty for an operation that needs no instruction.
Recipe recipe_for(Op op, const CoreRules& rules);

}  // namespace tilecast::shader::lowering
