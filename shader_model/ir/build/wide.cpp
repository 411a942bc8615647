// 64-bit arithmetic on pairs of words.

#include <string>

#include "shader_model/ir/build/number.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kWordSign = 0x80000000;

Number low_word(const Number& number) { return {number.builder, kInt, number.low}; }
Number high_word(const Number& number) { return {number.builder, kInt, number.high}; }

Number joined(NumberType type, const Number& low, const Number& high) {
  return {low.builder, type, low.low, high.low};
}

[[noreturn]] void unsupported_wide(Op op) {
  unsupported(std::string(name_of(op)) + " on 64-bit values");
}

Number compute_double(Op op, const Number& a, const Number& b, const Number& c) {
  const auto zero = [&] { return like(a, 0); };
  switch (op) {
    case Op::kFAdd: return wide_instruction(WideOp::kAdd, kDouble, a, b);
    case Op::kFSub: return a + compute_double(Op::kFNeg, b, {}, {});
    case Op::kFMul: return wide_instruction(WideOp::kMul, kDouble, a, b);
    case Op::kFma: return a * b + c;
    case Op::kFDiv: return wide_instruction(WideOp::kDiv, kDouble, a, b);
    case Op::kFNeg: return joined(kDouble, a, high_word(a) ^ like(high_word(a), kWordSign));
    case Op::kFAbs: return joined(kDouble, a, high_word(a) & ~kWordSign);
    case Op::kFMin: return select(less(a, b) | ~equal(b, b), a, b);
    case Op::kFMax: return select(less(b, a) | ~equal(b, b), a, b);
    case Op::kSaturate: return compute(Op::kFMin, compute(Op::kFMax, a, zero()), like(a, 1));
    case Op::kFloor: return wide_instruction(WideOp::kFloor, kDouble, a);
    case Op::kCeil: return -compute(Op::kFloor, -a);
    case Op::kTrunc: return select(less(a, zero()), compute(Op::kCeil, a), compute(Op::kFloor, a));
    case Op::kRoundEven: return wide_instruction(WideOp::kRoundEven, kDouble, a);
    case Op::kFract: return a - compute(Op::kFloor, a);
    case Op::kRcp: return like(a, 1) / a;
    case Op::kSqrt: return wide_instruction(WideOp::kSqrt, kDouble, a);
    case Op::kRsqrt: return like(a, 1) / compute(Op::kSqrt, a);
    case Op::kFEqual: return wide_instruction(WideOp::kEqual, kBool, a, b);
    case Op::kFLess: return wide_instruction(WideOp::kLess, kBool, a, b);
    case Op::kFLessEqual: return less(a, b) | equal(a, b);
    case Op::kFNotEqual: return ~equal(a, b);
    default: unsupported_wide(op);
  }
}

Number shift_long(Op op, const Number& a, const Number& count) {
  const bool left = op == Op::kShiftLeft;
  const Number from = left ? low_word(a) : high_word(a);
  const Number into = left ? high_word(a) : low_word(a);
  const Number within_word = equal(count & 32U, like(count, 0));
  const Number shifted = compute(op, from, count);
  // Two shifts, because one by 32 would count as none.
  const Number mixed =
      left ? (into << count) | (from >> 1U >> ~count) : (into >> count) | (from << 1U << ~count);
  const Number fill =
      op == Op::kShiftRightSigned ? compute(op, from, like(from, 31)) : like(from, 0);
  const Number near = select(within_word, shifted, fill);
  const Number far = select(within_word, mixed, shifted);
  return left ? joined(kLong, near, far) : joined(kLong, far, near);
}

Number compute_long(Op op, const Number& a, const Number& b) {
  const Number a0 = low_word(a);
  const Number a1 = high_word(a);
  const Number b0{a.builder, kInt, b.low};
  const Number b1{a.builder, kInt, b.high};
  const auto carry = [&](const Number& when) { return select(when, like(a0, 1), like(a0, 0)); };
  switch (op) {
    case Op::kIEqual: return equal(a0, b0) & equal(a1, b1);
    case Op::kINotEqual: return ~compute_long(Op::kIEqual, a, b);
    case Op::kSLess:
    case Op::kULess: return compute(op, a1, b1) | (equal(a1, b1) & less(a0, b0));
    case Op::kSLessEqual: return ~compute_long(Op::kSLess, b, a);
    case Op::kULessEqual: return ~compute_long(Op::kULess, b, a);
    case Op::kIAdd: return joined(kLong, a0 + b0, a1 + b1 + carry(less(a0 + b0, a0)));
    case Op::kISub: return joined(kLong, a0 - b0, a1 - b1 - carry(less(a0, b0)));
    case Op::kIMul:
      return joined(kLong, a0 * b0, compute(Op::kUMulHigh, a0, b0) + a0 * b1 + a1 * b0);
    case Op::kUDiv: return wide_instruction(WideOp::kUDiv, kLong, a, b);
    case Op::kSDiv: return wide_instruction(WideOp::kSDiv, kLong, a, b);
    case Op::kURem: return a - compute(Op::kUDiv, a, b) * b;
    case Op::kSRem: return a - compute(Op::kSDiv, a, b) * b;
    case Op::kSMin: return select(compute(Op::kSLess, a, b), a, b);
    case Op::kSMax: return select(compute(Op::kSLess, a, b), b, a);
    case Op::kUMin: return select(compute(Op::kULess, a, b), a, b);
    case Op::kUMax: return select(compute(Op::kULess, a, b), b, a);
    case Op::kSAbs: return compute(Op::kSMax, a, -a);
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor:
    case Op::kNot: return joined(kLong, compute(op, a0, b0), compute(op, a1, b1));
    case Op::kShiftLeft:
    case Op::kShiftRight:
    case Op::kShiftRightSigned: return shift_long(op, a, b0);
    case Op::kBitCount: return compute(op, a0) + compute(op, a1);
    case Op::kBitReverse: return joined(kLong, compute(op, a1), compute(op, a0));
    case Op::kFindMsb: return select(equal(a1, like(a1, 0)), compute(op, a0), compute(op, a1) + 32);
    default: unsupported_wide(op);
  }
}

}  // namespace

Number wide_instruction(WideOp op, NumberType type, const Number& a, const Number& b) {
  Builder& builder = *a.builder;
  std::array operands{a.low, a.high, b.low, b.high};
  std::array<uint32_t, 4> bits{};
  bool constant = true;
  for (size_t index = 0; index < operands.size(); ++index) {
    if (operands[index] == kNone) operands[index] = builder.integer(0);
    const std::optional<uint32_t> known = builder.constant_bits(operands[index]);
    constant &= known.has_value();
    bits[index] = known.value_or(0);
  }
  const auto word = [&](uint32_t index) {
    if (constant) return builder.constant(type.word, evaluate(op, bits)[index]);
    const Value results =
        builder.reusable(Op::kWide, type.word, operands, static_cast<uint32_t>(op));
    return builder.extract(type.word, results, index);
  };
  return {&builder, type, word(0), type.wide ? word(1) : kNone};
}

Number compute_wide(Op op, const Number& a, const Number& b, const Number& c) {
  const bool on_floats = op <= Op::kFNotEqual;
  const size_t count = operand_count(op);
  const bool shifts = op >= Op::kShiftLeft && op <= Op::kShiftRightSigned;
  if (on_floats != (a.type == kDouble) || (count > 1 && !shifts && b.type != a.type) ||
      (count > 2 && c.type != a.type)) {
    malformed("an instruction's operands do not match");
  }
  return on_floats ? compute_double(op, a, b, c) : compute_long(op, a, b);
}

}  // namespace tilecast::shader
