// The algebraic rules that every GPU compiler applies.

#include <bit>

#include "shader_model/ir/build/builder.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

Value operand_of(Builder& builder, Value value, size_t index) {
  return builder.module().operands_of(builder[value])[index];
}

bool equals_float(const Builder& builder, Value value, float expected) {
  const std::optional<uint32_t> bits = builder.constant_bits(value);
  return bits && std::bit_cast<float>(*bits) == expected;
}

Value simplify_fma(Builder& builder, Type type, Value a, Value b, Value c) {
  if (equals_float(builder, c, 0)) return builder.arithmetic(Op::kFMul, type, a, b);
  const bool product_simplifies = builder.constant_bits(a) || equals_float(builder, b, 0) ||
                                  equals_float(builder, b, 1) || equals_float(builder, b, -1);
  if (!product_simplifies) return kNone;
  return builder.arithmetic(Op::kFAdd, type, builder.arithmetic(Op::kFMul, type, a, b), c);
}

Value simplify_float(Builder& builder, Op op, Type type, Value a, Value b, Value c) {
  const Op inner = builder[a].op;
  const bool exact = builder.origin().precise;
  switch (op) {
    case Op::kFAdd:
    case Op::kFSub: return !exact && equals_float(builder, b, 0) ? a : kNone;
    case Op::kFMul:
      if (!exact && equals_float(builder, b, 0)) return b;
      [[fallthrough]];
    case Op::kFDiv:
      if (equals_float(builder, b, 1)) return a;
      if (equals_float(builder, b, -1)) return builder.arithmetic(Op::kFNeg, type, a);
      return op == Op::kFDiv && equals_float(builder, a, 1) ? builder.arithmetic(Op::kRcp, type, b)
                                                            : kNone;
    case Op::kFma: return exact ? kNone : simplify_fma(builder, type, a, b, c);
    case Op::kFNeg: return inner == Op::kFNeg ? operand_of(builder, a, 0) : kNone;
    case Op::kFAbs:
    case Op::kSaturate: return inner == op || inner == Op::kSaturate ? a : kNone;
    case Op::kFMin:
    case Op::kFMax: {
      // min(max(x, 0), 1), either way round.
      const float limit = op == Op::kFMin ? 1 : 0;
      const bool saturates = inner == (op == Op::kFMin ? Op::kFMax : Op::kFMin) &&
                             equals_float(builder, b, limit) &&
                             equals_float(builder, operand_of(builder, a, 1), 1 - limit);
      if (saturates) return builder.arithmetic(Op::kSaturate, type, operand_of(builder, a, 0));
      return a == b ? a : kNone;
    }
    default: return kNone;
  }
}

// The constant c of x + c.
std::optional<uint32_t> addend_of(Builder& builder, Value value) {
  if (builder[value].op != Op::kIAdd) return std::nullopt;
  return builder.constant_bits(operand_of(builder, value, 1));
}

// Moves constants to the outside of sums and products, where an address takes them for free.
Value move_addend_out(Builder& builder, Op op, Type type, Value a, Value b) {
  if (op == Op::kIAdd && addend_of(builder, b)) std::swap(a, b);
  if (!addend_of(builder, a) || (op != Op::kIAdd && !builder.constant_bits(b))) return kNone;
  const Value term = operand_of(builder, a, 0);
  const Value addend = operand_of(builder, a, 1);
  if (!builder.constant_bits(b)) {
    return builder.arithmetic(op, type, builder.arithmetic(op, type, term, b), addend);
  }
  const Value scaled = op == Op::kIAdd ? term : builder.arithmetic(op, type, term, b);
  return builder.arithmetic(Op::kIAdd, type, scaled, builder.arithmetic(op, type, addend, b));
}

// (condition ? x : y) == z with constants, which translated shaders use to carry booleans.
Value simplify_equality(Builder& builder, Op op, Value a, uint32_t bits) {
  if (builder[a].op != Op::kSelect) return kNone;
  const std::optional<uint32_t> if_true = builder.constant_bits(operand_of(builder, a, 1));
  const std::optional<uint32_t> if_false = builder.constant_bits(operand_of(builder, a, 2));
  if (!if_true || !if_false || (*if_true == bits) == (*if_false == bits)) return kNone;
  const Value condition = operand_of(builder, a, 0);
  const bool same = (*if_true == bits) == (op == Op::kIEqual);
  return same ? condition : builder.arithmetic(Op::kNot, Type::kBool, condition);
}

Value simplify_with_constant(Builder& builder, Op op, Type type, Value a, Value b) {
  const uint32_t bits = builder[b].immediate;
  const auto with = [&](Op other, uint32_t constant) {
    return builder.arithmetic(other, type, a, builder.integer(constant));
  };
  const bool power_of_two = std::has_single_bit(bits);
  switch (op) {
    case Op::kIAdd:
    case Op::kShiftLeft: return bits == 0 ? a : move_addend_out(builder, op, type, a, b);
    case Op::kISub: return with(Op::kIAdd, -bits);
    case Op::kIMul:
      if (power_of_two) return with(Op::kShiftLeft, std::countr_zero(bits));
      return bits == 0 ? b : move_addend_out(builder, op, type, a, b);
    case Op::kUDiv: return power_of_two ? with(Op::kShiftRight, std::countr_zero(bits)) : kNone;
    case Op::kURem: return power_of_two ? with(Op::kAnd, bits - 1) : kNone;
    case Op::kSDiv: return bits == 1 ? a : kNone;
    case Op::kUMulHigh: return bits <= 1 ? builder.constant(type, 0) : kNone;
    case Op::kShiftRight:
    case Op::kShiftRightSigned:
    case Op::kXor: return bits == 0 ? a : kNone;
    case Op::kAnd:
    case Op::kOr:
      if (bits != 0 && bits != kTrue) return kNone;
      return (bits == 0) == (op == Op::kOr) ? a : b;
    case Op::kIEqual:
    case Op::kINotEqual: return simplify_equality(builder, op, a, bits);
    case Op::kULess: return bits == 0 ? builder.constant(type, 0) : kNone;
    default: return kNone;
  }
}

Value simplify_select(Builder& builder, Type type, Value condition, Value a, Value b) {
  if (const auto bits = builder.constant_bits(condition)) return *bits != 0 ? a : b;
  if (builder[condition].op == Op::kNot) {
    return builder.arithmetic(Op::kSelect, type, operand_of(builder, condition, 0), b, a);
  }
  if (a == b) return a;
  if (type != Type::kInt16 || (builder[a].op != Op::kHalfBits && builder[b].op != Op::kHalfBits)) {
    return kNone;
  }
  // Choosing between the halves themselves lets the casts on either side cancel.
  const Value first = builder.arithmetic(Op::kBitsToHalf, Type::kFloat16, a);
  const Value second = builder.arithmetic(Op::kBitsToHalf, Type::kFloat16, b);
  const bool holds_halves =
      builder[first].op != Op::kBitsToHalf && builder[second].op != Op::kBitsToHalf;
  if (!holds_halves) return kNone;
  return builder.arithmetic(
      Op::kHalfBits, type,
      builder.arithmetic(Op::kSelect, Type::kFloat16, condition, first, second));
}

// Zink keeps every half as an integer, and casts it there and back around each instruction.
Value simplify_half_cast(Builder& builder, Op op, Type type, Value a) {
  const Op inner = builder[a].op;
  if (op == Op::kHalfBits && inner == Op::kBitsToHalf) {
    const Value bits = operand_of(builder, a, 0);
    return builder[bits].type == Type::kInt16 ? bits : kNone;
  }
  if (op == Op::kBitsToHalf && inner == Op::kSelect &&
      builder.constant_bits(operand_of(builder, a, 1)) &&
      builder.constant_bits(operand_of(builder, a, 2))) {
    const Value if_true = builder.arithmetic(op, type, operand_of(builder, a, 1));
    const Value if_false = builder.arithmetic(op, type, operand_of(builder, a, 2));
    return builder.arithmetic(Op::kSelect, type, operand_of(builder, a, 0), if_true, if_false);
  }
  if (op != Op::kBitsToHalf || inner != Op::kHalfBits) return kNone;
  Value half = operand_of(builder, a, 0);
  if (builder[half].type != Type::kFloat16)
    half = builder.arithmetic(Op::kFToHalf, Type::kFloat16, half);
  return type == Type::kFloat16 ? half : builder.arithmetic(Op::kHalfToF, type, half);
}

}  // namespace

Value simplify(Builder& builder, Op op, Type type, Value a, Value b, Value c) {
  if (op <= Op::kCos) return simplify_float(builder, op, type, a, b, c);
  const Op inner = builder[a].op;
  if (op == Op::kSelect) return simplify_select(builder, type, a, b, c);
  if ((op == Op::kNot && inner == Op::kNot) || (op == Op::kFToHalf && inner == Op::kHalfToF)) {
    return operand_of(builder, a, 0);
  }
  if (operand_count(op) == 1) return simplify_half_cast(builder, op, type, a);
  if (builder.constant_bits(b)) return simplify_with_constant(builder, op, type, a, b);
  if (op == Op::kIAdd) return move_addend_out(builder, op, type, a, b);
  if (a != b) return kNone;
  if (op == Op::kAnd || op == Op::kOr) return a;
  return op == Op::kULess || op == Op::kISub ? builder.constant(type, 0) : kNone;
}

}  // namespace tilecast::shader
