#include <algorithm>

#include "shader_model/cost/lowering/slice.h"

namespace tilecast::shader::lowering {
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

// Texture coordinates are interpolated in 32 bits whatever they were declared as, and so are the
// varyings that an offset is added to on the way.
std::vector<uint8_t> find_coordinates(const Module& module) {
  std::vector<uint8_t> is_coordinate(module.instructions.size());
  for (const Instruction& instruction : module.instructions) {
    for (const Value value : coordinates_of(module, instruction)) {
      is_coordinate[value] = true;
      const Instruction& offset = module.instructions[value];
      if (offset.op < Op::kFAdd || offset.op > Op::kFma) continue;
      for (const Value term : module.operands_of(offset)) is_coordinate[term] = true;
    }
  }
  return is_coordinate;
}

// An input or a sample that is only ever narrowed can arrive in 16 bits.
std::vector<uint8_t> find_wide_uses(const Module& module, const Slice& slice) {
  std::vector<uint8_t> used_wide(module.instructions.size());
  for (Value value = used_wide.size(); value-- > 0;) {
    const Instruction& instruction = module.instructions[value];
    if (!slice.live(value) || instruction.op == Op::kFToHalf) continue;
    if (instruction.op == Op::kExtract && !used_wide[value]) continue;
    for (const Value operand : module.operands_of(instruction)) used_wide[operand] = true;
  }
  return used_wide;
}

struct PrecisionChooser {
  const Module& module;
  const Slice& slice;
  const CoreRules& rules;
  std::vector<uint8_t> is_coordinate;
  std::vector<uint8_t> used_wide;
  std::vector<uint8_t> must_be_full;  // empty unless 16 bits are forced on all else
  std::vector<uint8_t> half;

  // Uniforms are converted beforehand, so they count for neither width.
  bool are_half(std::span<const Value> operands) const {
    bool any = false;
    for (const Value operand : operands) {
      if (slice.uniform(operand)) continue;
      if (!half[operand]) return false;
      any = true;
    }
    return any;
  }

  bool is_half(Value value) const {
    const Instruction& instruction = module.instructions[value];
    const Op op = instruction.op;
    const auto operands = module.operands_of(instruction);
    const bool allowed =
        is_half_precision(instruction) || (!must_be_full.empty() && !must_be_full[value]);
    if (is_float_comparison(op)) return are_half(operands);
    if (op == Op::kOutput) {
      return allowed || module.interface.outputs[instruction.immediate].half_precision;
    }
    if (!is_float(instruction.type)) return false;
    if (op == Op::kInput) {
      const Slot& input = module.interface.inputs[instruction.immediate];
      return (allowed || input.half_precision || !used_wide[value]) && !is_coordinate[value];
    }
    if (is_image_access(op)) return allowed || !used_wide[value];
    if (op == Op::kExtract) return half[operands[0]];
    if (copies_value(op)) return allowed || are_half(operands.subspan(op == Op::kSelect ? 1 : 0));
    // Cores that pair 16-bit values have only 32-bit tables for these.
    return allowed && !(is_transcendental(op) && rules.half_arithmetic == HalfArithmetic::kPaired);
  }
};

}  // namespace

std::vector<uint8_t> choose_precision(const Module& module, const Slice& slice,
                                      const CoreRules& rules, const LoweringOptions& options) {
  const size_t count = module.instructions.size();
  if (rules.half_arithmetic == HalfArithmetic::kNone) return std::vector<uint8_t>(count);
  PrecisionChooser chooser{
      module,
      slice,
      rules,
      find_coordinates(module),
      find_wide_uses(module, slice),
      options.force_half_precision ? needs_full_precision(module) : std::vector<uint8_t>(),
      std::vector<uint8_t>(count, true)};
  // The first pass takes what comes round a loop for 16 bits, and the second knows.
  for (int pass = module.loops.empty() ? 1 : 0; pass < 2; ++pass) {
    for (Value value = 0; value < count; ++value) {
      chooser.half[value] = slice.live(value) && chooser.is_half(value);
    }
  }
  return std::move(chooser.half);
}

}  // namespace tilecast::shader::lowering
