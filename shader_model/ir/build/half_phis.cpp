// Zink carries halves through branches and loops as 16-bit integers. A GPU's casts are free, so
// phis that only ever hold halves are made to hold them as such, and the casts fall away.

#include <algorithm>
#include <bit>

#include "shader_model/ir/build/builder.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

// Returns whether any phi was ruled out.
bool rule_out_integer_phis(const Module& module, std::vector<uint8_t>& is_half) {
  bool changed = false;
  const auto rule_out = [&](Value value) {
    changed |= is_half[value] != 0;
    is_half[value] = 0;
  };
  for (Value value = 0; value < is_half.size(); ++value) {
    const Instruction& user = module.instructions[value];
    for (const Value operand : module.operands_of(user)) {
      const Instruction& source = module.instructions[operand];
      const bool gives_half =
          is_half[operand] != 0 || source.op == Op::kConstant ||
          (source.op == Op::kHalfBits &&
           module.instructions[module.operands_of(source)[0]].type == Type::kFloat16);
      if (!gives_half) rule_out(value);
      if (is_half[value] == 0 && user.op != Op::kBitsToHalf) rule_out(operand);
    }
  }
  return changed;
}

std::vector<uint8_t> find_half_phis(const Module& module) {
  constexpr int kMaxRounds = 16;
  std::vector<uint8_t> is_half;
  is_half.reserve(module.instructions.size());
  for (const Instruction& instruction : module.instructions) {
    is_half.push_back(instruction.op == Op::kPhi && instruction.type == Type::kInt16 ? 1 : 0);
  }
  for (int round = 0; round < kMaxRounds && std::ranges::count(is_half, 1) > 0; ++round) {
    if (!rule_out_integer_phis(module, is_half)) return is_half;
  }
  return {};
}

}  // namespace

bool retype_half_phis(Module& module) {
  const std::vector<uint8_t> is_half = find_half_phis(module);
  if (is_half.empty()) return false;
  const auto as_half = [&](Value bits) -> Value {
    Instruction source = module.instructions[bits];
    if (source.op == Op::kHalfBits) return module.operands_of(source)[0];
    if (source.op != Op::kConstant) return bits;
    source.type = Type::kFloat16;
    source.immediate = std::bit_cast<uint32_t>(decode_half(source.immediate));
    module.instructions.push_back(source);
    return module.instructions.size() - 1;
  };
  for (Value value = 0; value < is_half.size(); ++value) {
    if (is_half[value] == 0) continue;
    module.instructions[value].type = Type::kFloat16;
    const Instruction phi = module.instructions[value];
    for (Value& operand :
         std::span(module.operands).subspan(phi.first_operand, phi.operand_count)) {
      operand = as_half(operand);
    }
  }
  for (Value& operand : module.operands) {
    const Instruction& cast = module.instructions[operand];
    if (cast.op != Op::kBitsToHalf) continue;
    const Value source = module.operands_of(cast)[0];
    if (source < is_half.size() && is_half[source] != 0) operand = source;
  }
  return true;
}

}  // namespace tilecast::shader
