#include "shader_model/ir/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace tilecast::shader {
namespace {

constexpr uint32_t kHalfSign = 0x8000;
constexpr uint32_t kHalfInfinity = 0x7C00;
constexpr uint32_t kHalfNan = 0x7E00;
constexpr int kHalfDroppedBits = 13;

uint32_t as_mask(bool value) { return value ? kTrue : 0; }

template <class Integer, class Real>
Integer saturated(Real value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value >= static_cast<Real>(Limits::max())) return Limits::max();
  return value <= static_cast<Real>(Limits::min()) ? Limits::min() : static_cast<Integer>(value);
}

float evaluate_float(Op op, float a, float b, float c) {
  switch (op) {
    case Op::kFAdd: return a + b;
    case Op::kFSub: return a - b;
    case Op::kFMul: return a * b;
    case Op::kFma: return a * b + c;
    case Op::kFDiv: return a / b;
    case Op::kFNeg: return -a;
    case Op::kFAbs: return std::abs(a);
    case Op::kFMin: return a < b || std::isnan(b) ? a : b;
    case Op::kFMax: return a > b || std::isnan(b) ? a : b;
    case Op::kSaturate: return a > 0 ? std::min(a, 1.0F) : 0;
    case Op::kFloor: return std::floor(a);
    case Op::kCeil: return std::ceil(a);
    case Op::kTrunc: return std::trunc(a);
    case Op::kRoundEven: return std::nearbyint(a);
    case Op::kFract: return a - std::floor(a);
    case Op::kRcp: return 1 / a;
    case Op::kSqrt: return std::sqrt(a);
    case Op::kRsqrt: return 1 / std::sqrt(a);
    case Op::kExp2: return std::exp2(a);
    case Op::kLog2: return std::log2(a);
    case Op::kSin: return std::sin(a);
    default: return std::cos(a);
  }
}

uint32_t evaluate_integer(Op op, uint32_t a, uint32_t b) {
  // In 64 bits no signed operation overflows.
  const int64_t signed_a = static_cast<int32_t>(a);
  const int64_t signed_b = static_cast<int32_t>(b);
  const uint32_t shift = b % 32;
  switch (op) {
    case Op::kIEqual: return as_mask(a == b);
    case Op::kINotEqual: return as_mask(a != b);
    case Op::kSLess: return as_mask(signed_a < signed_b);
    case Op::kSLessEqual: return as_mask(signed_a <= signed_b);
    case Op::kULess: return as_mask(a < b);
    case Op::kULessEqual: return as_mask(a <= b);
    case Op::kIAdd: return a + b;
    case Op::kISub: return a - b;
    case Op::kIMul: return a * b;
    case Op::kUMulHigh: return uint64_t{a} * b >> 32;
    case Op::kSMulHigh: return signed_a * signed_b >> 32;
    case Op::kUDiv: return b == 0 ? UINT32_MAX : a / b;
    case Op::kSDiv: return b == 0 ? 0 : signed_a / signed_b;
    case Op::kURem: return b == 0 ? UINT32_MAX : a % b;
    case Op::kSRem: return b == 0 ? UINT32_MAX : signed_a % signed_b;
    case Op::kSMin: return std::min(signed_a, signed_b);
    case Op::kSMax: return std::max(signed_a, signed_b);
    case Op::kUMin: return std::min(a, b);
    case Op::kUMax: return std::max(a, b);
    case Op::kSAbs: return std::abs(signed_a);
    case Op::kAnd: return a & b;
    case Op::kOr: return a | b;
    case Op::kXor: return a ^ b;
    case Op::kNot: return ~a;
    case Op::kShiftLeft: return a << shift;
    case Op::kShiftRight: return a >> shift;
    case Op::kShiftRightSigned: return signed_a >> shift;
    case Op::kBitCount: return std::popcount(a);
    case Op::kBitReverse: return __builtin_bitreverse32(a);
    case Op::kFindMsb: return std::bit_width(a) - 1;
    case Op::kZeroExtend: return a << (-b % 32) >> (-b % 32);
    default: return static_cast<int32_t>(a << (-b % 32)) >> (-b % 32);
  }
}

uint64_t evaluate_wide(WideOp op, uint64_t a, uint64_t b) {
  const auto x = std::bit_cast<double>(a);
  const auto y = std::bit_cast<double>(b);
  const auto bits = [](double value) { return std::bit_cast<uint64_t>(value); };
  switch (op) {
    case WideOp::kAdd: return bits(x + y);
    case WideOp::kMul: return bits(x * y);
    case WideOp::kDiv: return bits(x / y);
    case WideOp::kSqrt: return bits(std::sqrt(x));
    case WideOp::kFloor: return bits(std::floor(x));
    case WideOp::kRoundEven: return bits(std::nearbyint(x));
    case WideOp::kEqual: return as_mask(x == y);
    case WideOp::kLess: return as_mask(x < y);
    case WideOp::kFromFloat: return bits(std::bit_cast<float>(static_cast<uint32_t>(a)));
    case WideOp::kFromSigned: return bits(static_cast<double>(static_cast<int64_t>(a)));
    case WideOp::kFromUnsigned: return bits(static_cast<double>(a));
    case WideOp::kToFloat: return std::bit_cast<uint32_t>(static_cast<float>(x));
    case WideOp::kToSigned: return saturated<int64_t>(x);
    case WideOp::kToUnsigned: return saturated<uint64_t>(x);
    case WideOp::kUDiv: return b == 0 ? UINT64_MAX : a / b;
    case WideOp::kSDiv:
      if (b == UINT64_MAX) return -a;
      return b == 0 ? 0 : static_cast<int64_t>(a) / static_cast<int64_t>(b);
  }
  return 0;
}

}  // namespace

uint32_t evaluate(Op op, Type type, uint32_t a, uint32_t b, uint32_t c) {
  const auto x = std::bit_cast<float>(a);
  const auto y = std::bit_cast<float>(b);
  const auto rounded = [type](float value) {
    return std::bit_cast<uint32_t>(type == Type::kFloat16 ? decode_half(encode_half(value))
                                                          : value);
  };
  if (op <= Op::kCos) return rounded(evaluate_float(op, x, y, std::bit_cast<float>(c)));
  switch (op) {
    case Op::kFEqual: return as_mask(x == y);
    case Op::kFLess: return as_mask(x < y);
    case Op::kFLessEqual: return as_mask(x <= y);
    case Op::kFNotEqual: return as_mask(x != y);
    case Op::kSelect: return a != 0 ? b : c;
    case Op::kSToF: return rounded(static_cast<float>(static_cast<int32_t>(a)));
    case Op::kUToF: return rounded(static_cast<float>(a));
    case Op::kFToS: return saturated<int32_t>(x);
    case Op::kFToU: return saturated<uint32_t>(x);
    case Op::kFToHalf: return rounded(x);
    case Op::kHalfToF: return a;
    case Op::kHalfBits: return encode_half(x);
    case Op::kBitsToHalf: return std::bit_cast<uint32_t>(decode_half(a));
    default: return evaluate_integer(op, a, b);
  }
}

std::array<uint32_t, 2> evaluate(WideOp op, const std::array<uint32_t, 4>& operands) {
  const uint64_t result = evaluate_wide(op, operands[0] | uint64_t{operands[1]} << 32,
                                        operands[2] | uint64_t{operands[3]} << 32);
  return {static_cast<uint32_t>(result), static_cast<uint32_t>(result >> 32)};
}

uint32_t encode_half(float value) {
  const uint32_t sign = std::signbit(value) ? kHalfSign : 0;
  const float magnitude = std::abs(value);
  if (std::isnan(value)) return sign | kHalfNan;
  if (magnitude < 0x1p-14F) return sign | static_cast<uint32_t>(std::rint(magnitude * 0x1p24F));
  const auto rebiased = std::bit_cast<uint32_t>(magnitude * 0x1p-112F);
  const uint32_t odd = rebiased >> kHalfDroppedBits & 1;
  const uint32_t below_half = (1U << (kHalfDroppedBits - 1)) - 1;
  return sign | std::min((rebiased + below_half + odd) >> kHalfDroppedBits, kHalfInfinity);
}

float decode_half(uint32_t bits) {
  const uint32_t magnitude = bits & (kHalfSign - 1);
  float value = std::bit_cast<float>(magnitude << kHalfDroppedBits) * 0x1p112F;
  if (magnitude >= kHalfInfinity) value = magnitude == kHalfInfinity ? INFINITY : NAN;
  return (bits & kHalfSign) != 0 ? -value : value;
}

}  // namespace tilecast::shader
