// The part of a shader that a Demand depends on.
#pragma once

#include <vector>

#include "shader_model/exec/executor.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader {

enum class Need : uint8_t {
  kNone,
  kAddress,  // of an access, for a profile
  kAll,
};

struct Slice {
  std::vector<Need> instructions;
  std::vector<uint8_t> branches;  // by block; one that is not needed leads straight to its rejoin
};

Slice slice(const Module& module, const Demand& demand);

// The operands of an access that say where it goes.
std::span<const Value> address_operands(const Module& module, const Instruction& instruction);

}  // namespace tilecast::shader
