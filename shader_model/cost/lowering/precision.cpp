#include <algorithm>

#include "shader_model/cost/lowering/slice.h"

namespace tilecast::shader {
namespace {

bool is_transcendental(Op op) { return op >= Op::kExp2 && op <= Op::kCos; }

bool is_float_comparison(Op op) { return op >= Op::kFEqual && op <= Op::kFNotEqual; }

// These only pass a value on, so they are as wide as what they are given.
bool copies_value(Op op) { return op == Op::kPhi || op == Op::kSelect; }

std::span<const Value> coordinates_of(const Module& module, const Instruction& instruction) {
  if (!is_image_access(instruction.op)) return {};
  const OperandRange range = module.image_accesses[instruction.immediate].coordinates;
  return module.operands_of(instruction).subspan(range.first, range.count);
}

// What a programmer would keep in 32 bits: all that feeds a position, a depth or a coordinate.
std::vector<uint8_t> needs_full_precision(const Module& module) {
  std::vector<uint8_t> full(module.instructions.size());
  for (Value value = module.instructions.size(); value-- > 0;) {
    const Instruction& instruction = module.instructions[value];
    for (const Value coordinate : coordinates_of(module, instruction)) full[coordinate] = true;
    if (instruction.op == Op::kOutput) {
      full[value] = module.interface.outputs[instruction.immediate].built_in != BuiltIn::kNone;
    }
    if (!full[value]) continue;
    for (const Value operand : module.operands_of(instruction)) full[operand] = true;
  }
  return full;
}

bool operands_are_half(std::span<const Value> operands, Value user, const Slice& slice,
                       const std::vector<uint8_t>& half, bool otherwise) {
  bool any = false;
  for (const Value operand : operands) {
    if (operand >= user || slice.uniform(operand)) continue;
    if (!half[operand]) return false;
    any = true;
  }
  return any || otherwise;
}

}  // namespace

std::vector<uint8_t> choose_precision(const Module& module, const Slice& slice,
                                      const CoreRules& rules, const LoweringOptions& options) {
  std::vector<uint8_t> half(module.instructions.size());
  if (rules.half_arithmetic == HalfArithmetic::kNone) return half;
  const std::vector<uint8_t> full =
      options.force_half_precision ? needs_full_precision(module) : std::vector<uint8_t>();

  // Texture coordinates are interpolated in 32 bits, whatever they were declared as.
  std::vector<uint8_t> is_coordinate(half.size());
  for (const Instruction& instruction : module.instructions) {
    for (const Value value : coordinates_of(module, instruction)) {
      is_coordinate[value] = true;
      const Instruction& offset = module.instructions[value];
      if (offset.op < Op::kFAdd || offset.op > Op::kFma) continue;
      for (const Value term : module.operands_of(offset)) is_coordinate[term] = true;
    }
  }

  for (Value value = 0; value < half.size(); ++value) {
    if (!slice.live(value)) continue;
    const Instruction& instruction = module.instructions[value];
    const Op op = instruction.op;
    const auto operands = module.operands_of(instruction);
    const bool allowed = is_half_precision(instruction) || (!full.empty() && !full[value]);
    if (is_float_comparison(op)) {
      half[value] = operands_are_half(operands, value, slice, half, false);
    } else if (op == Op::kOutput) {
      half[value] = allowed || module.interface.outputs[instruction.immediate].half_precision;
    } else if (!is_float(instruction.type)) {
      continue;
    } else if (op == Op::kInput) {
      const Slot& input = module.interface.inputs[instruction.immediate];
      half[value] = (allowed || input.half_precision) && !is_coordinate[value];
    } else if (op == Op::kExtract) {
      half[value] = half[operands[0]];
    } else if (copies_value(op)) {
      const auto sources = operands.subspan(op == Op::kSelect ? 1 : 0);
      half[value] = allowed || operands_are_half(sources, value, slice, half, false);
    } else {
      // Cores that pair 16-bit values have only 32-bit tables for these.
      const bool widened =
          is_transcendental(op) && rules.half_arithmetic == HalfArithmetic::kPaired;
      half[value] = allowed && !widened;
    }
  }
  return half;
}

}  // namespace tilecast::shader
