#include "shader_model/ir/build/number.h"

#include <bit>

#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

bool is_narrow_integer(NumberType type) {
  return type.word == Type::kInt8 || type.word == Type::kInt16;
}

Number word_instruction(Op op, NumberType type, const Number& a, Value b = kNone, Value c = kNone) {
  return {a.builder, type, a.builder->arithmetic(op, type.word, a.low, b, c)};
}

Number extended(Op op, const Number& number) {
  if (!is_narrow_integer(number.type)) return number;
  return word_instruction(op, number.type, number, number.builder->integer(number.type.bits()));
}

bool reads_sign(Op op) {
  return op == Op::kSDiv || op == Op::kSRem || op == Op::kSMin || op == Op::kSMax ||
         op == Op::kSAbs || op == Op::kSLess || op == Op::kSLessEqual ||
         op == Op::kShiftRightSigned;
}

bool sets_upper_bits(Op op) {
  return reads_sign(op) || op == Op::kIAdd || op == Op::kISub || op == Op::kIMul ||
         op == Op::kNot || op == Op::kShiftLeft;
}

Number convert_integer(const Number& number, NumberType type, Sign sign) {
  Builder& builder = *number.builder;
  if (type.bits() == number.type.bits()) return {&builder, type, number.low, number.high};
  const bool extends_sign = sign == Sign::kSigned && type.bits() > number.type.bits();
  const Value low = extends_sign ? extended(Op::kSignExtend, number).low : number.low;
  if (!type.wide) return extended(Op::kZeroExtend, {&builder, type, low});
  if (!extends_sign) return {&builder, type, low, builder.integer(0)};
  return {&builder, type, low,
          builder.arithmetic(Op::kShiftRightSigned, Type::kInt32, low, builder.integer(31))};
}

Number convert_float(const Number& number, NumberType type) {
  if (type == number.type) return number;
  if (type.wide) return wide_instruction(WideOp::kFromFloat, type, number);
  if (number.type.wide) {
    return convert_float(wide_instruction(WideOp::kToFloat, kFloat, number), type);
  }
  return word_instruction(type == kHalf ? Op::kFToHalf : Op::kHalfToF, type, number);
}

}  // namespace

Number from_bits(Builder& builder, NumberType type, uint64_t bits) {
  auto low = static_cast<uint32_t>(bits);
  if (type == kHalf) low = std::bit_cast<uint32_t>(decode_half(low));
  if (is_narrow_integer(type)) low &= (1U << type.bits()) - 1;
  return {&builder, type, builder.constant(type.word, low),
          type.wide ? builder.constant(type.word, bits >> 32) : kNone};
}

Number like(const Number& other, double value) {
  const auto single = static_cast<float>(value);
  Builder& builder = *other.builder;
  if (other.type == kDouble) return from_bits(builder, kDouble, std::bit_cast<uint64_t>(value));
  if (other.type == kFloat) return from_bits(builder, kFloat, std::bit_cast<uint32_t>(single));
  if (other.type == kHalf) return from_bits(builder, kHalf, encode_half(single));
  constexpr double kLargestInteger = 0x1p62;
  if (!(value > -kLargestInteger && value < kLargestInteger))
    malformed("an operand is not a float");
  return from_bits(builder, other.type, static_cast<int64_t>(value));
}

Number compute(Op op, const Number& a, const Number& b, const Number& c) {
  if (a.type.wide) return compute_wide(op, a, b, c);
  const bool compares = op >= Op::kFEqual && op <= Op::kULessEqual;
  const NumberType type = compares ? kBool : a.type;
  if (!is_narrow_integer(a.type)) return word_instruction(op, type, a, b.low, c.low);
  const Number result = reads_sign(op) ? word_instruction(op, type, extended(Op::kSignExtend, a),
                                                          extended(Op::kSignExtend, b).low)
                                       : word_instruction(op, type, a, b.low, c.low);
  return sets_upper_bits(op) ? extended(Op::kZeroExtend, result) : result;
}

Number select(const Number& condition, const Number& if_true, const Number& if_false) {
  Number result = word_instruction(Op::kSelect, if_true.type, condition, if_true.low, if_false.low);
  if (result.type.wide) {
    result.high =
        word_instruction(Op::kSelect, if_true.type, condition, if_true.high, if_false.high).low;
  }
  return result;
}

Number convert(const Number& number, NumberType type, Sign sign) {
  const bool from_float = is_float(number.type.word);
  if (from_float == is_float(type.word)) {
    return from_float ? convert_float(number, type) : convert_integer(number, type, sign);
  }
  const bool is_signed = sign == Sign::kSigned;
  if (type.wide || number.type.wide) {
    const Number result =
        from_float ? wide_instruction(is_signed ? WideOp::kToSigned : WideOp::kToUnsigned, kLong,
                                      convert_float(number, kDouble))
                   : wide_instruction(is_signed ? WideOp::kFromSigned : WideOp::kFromUnsigned,
                                      kDouble, convert_integer(number, kLong, sign));
    return convert(result, type, sign);
  }
  if (from_float) {
    return extended(Op::kZeroExtend,
                    word_instruction(is_signed ? Op::kFToS : Op::kFToU, type, number));
  }
  return is_signed ? word_instruction(Op::kSToF, type, extended(Op::kSignExtend, number))
                   : word_instruction(Op::kUToF, type, number);
}

Number reinterpret(const Number& number, NumberType type) {
  if ((number.type == kHalf) == (type == kHalf)) {
    return {number.builder, type, number.low, number.high};
  }
  return word_instruction(type == kHalf ? Op::kBitsToHalf : Op::kHalfBits, type, number);
}

Number operator+(const Number& a, const Number& b) {
  return compute(is_float(a.type.word) ? Op::kFAdd : Op::kIAdd, a, b);
}

Number operator-(const Number& a, const Number& b) {
  return compute(is_float(a.type.word) ? Op::kFSub : Op::kISub, a, b);
}

Number operator*(const Number& a, const Number& b) {
  return compute(is_float(a.type.word) ? Op::kFMul : Op::kIMul, a, b);
}

Number operator-(const Number& a) {
  return is_float(a.type.word) ? compute(Op::kFNeg, a) : like(a, 0) - a;
}

Number less(const Number& a, const Number& b) {
  return compute(is_float(a.type.word) ? Op::kFLess : Op::kULess, a, b);
}

Number equal(const Number& a, const Number& b) {
  return compute(is_float(a.type.word) ? Op::kFEqual : Op::kIEqual, a, b);
}

}  // namespace tilecast::shader
