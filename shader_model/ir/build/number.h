// Scalars of any width, with operators that append the IR for them. Narrow and 64-bit types are
// lowered here, so that formulas are written once for all widths.
#pragma once

#include <cstdint>

#include "shader_model/ir/build/builder.h"

namespace tilecast::shader {

struct NumberType {
  Type word = Type::kInt32;
  bool wide = false;  // 64 bits, in two words

  uint32_t bits() const { return wide ? 64 : 8 * size_bytes(word); }
  uint32_t words() const { return wide ? 2 : 1; }
  bool operator==(const NumberType&) const = default;
};

inline constexpr NumberType kBool{Type::kBool};
inline constexpr NumberType kInt{Type::kInt32};
inline constexpr NumberType kLong{Type::kInt32, true};
inline constexpr NumberType kHalf{Type::kFloat16};
inline constexpr NumberType kFloat{Type::kFloat32};
inline constexpr NumberType kDouble{Type::kFloat32, true};

struct Number {
  Builder* builder = nullptr;
  NumberType type;
  Value low = kNone;
  Value high = kNone;
};

enum class Sign : bool { kUnsigned, kSigned };

Number from_bits(Builder& builder, NumberType type, uint64_t bits);

// A constant of the same type as `other`.
Number like(const Number& other, double value);

// Any instruction for which is_arithmetic holds, except the conversions and kSelect.
Number compute(Op op, const Number& a, const Number& b = {}, const Number& c = {});
Number select(const Number& condition, const Number& if_true, const Number& if_false);

// `sign` is that of the source if it is an integer, else that of the result.
Number convert(const Number& number, NumberType type, Sign sign = Sign::kUnsigned);

// The same bits as another type of the same width.
Number reinterpret(const Number& number, NumberType type);

// compute for 64-bit operands.
Number compute_wide(Op op, const Number& a, const Number& b, const Number& c);
Number wide_instruction(WideOp op, NumberType type, const Number& a, const Number& b = {});

// Division is for floats, and integers compare and shift as unsigned.
Number operator+(const Number& a, const Number& b);
Number operator-(const Number& a, const Number& b);
Number operator*(const Number& a, const Number& b);
Number operator-(const Number& a);
Number less(const Number& a, const Number& b);
Number equal(const Number& a, const Number& b);

inline Number operator/(const Number& a, const Number& b) { return compute(Op::kFDiv, a, b); }
inline Number operator&(const Number& a, const Number& b) { return compute(Op::kAnd, a, b); }
inline Number operator|(const Number& a, const Number& b) { return compute(Op::kOr, a, b); }
inline Number operator^(const Number& a, const Number& b) { return compute(Op::kXor, a, b); }
inline Number operator~(const Number& a) { return compute(Op::kNot, a); }
inline Number operator<<(const Number& a, const Number& b) { return compute(Op::kShiftLeft, a, b); }
inline Number operator>>(const Number& a, const Number& b) {
  return compute(Op::kShiftRight, a, b);
}
inline Number operator+(const Number& a, double b) { return a + like(a, b); }
inline Number operator*(const Number& a, double b) { return a * like(a, b); }
inline Number operator&(const Number& a, uint32_t b) { return a & like(a, b); }
inline Number operator<<(const Number& a, uint32_t b) { return a << like(a, b); }
inline Number operator>>(const Number& a, uint32_t b) { return a >> like(a, b); }
inline Number fma(const Number& a, const Number& b, const Number& c) {
  return compute(Op::kFma, a, b, c);
}

}  // namespace tilecast::shader
