// Vector forms of the IR's special functions. They use no fused multiply-add and no estimate
// instruction, so every instruction set gives the same bits.

#if defined(TILECAST_EXEC_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_EXEC_MATH_INL_H
#undef TILECAST_EXEC_MATH_INL_H
#else
#define TILECAST_EXEC_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE::math {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<float, 8> kF;
inline constexpr hn::RebindToSigned<decltype(kF)> kI;
inline constexpr hn::RebindToUnsigned<decltype(kF)> kU;
using Floats = hn::Vec<decltype(kF)>;
using Ints = hn::Vec<decltype(kI)>;
using Words = hn::Vec<decltype(kU)>;

inline constexpr int kFractionBits = 23;
inline constexpr int kExponentBias = 127;

HWY_INLINE Floats all(double value) { return Set(kF, static_cast<float>(value)); }

// Coefficients from the lowest power up.
template <class... Rest>
HWY_INLINE Floats series(Floats x, double first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return all(first);
  } else {
    return all(first) + x * series(x, rest...);
  }
}

// The other operand where one is a NaN.
HWY_INLINE Floats minimum(Floats a, Floats b) { return IfThenElse(Or(a < b, IsNaN(b)), a, b); }
HWY_INLINE Floats maximum(Floats a, Floats b) { return IfThenElse(Or(a > b, IsNaN(b)), a, b); }

HWY_INLINE Floats limited(Floats x, double bound) {
  return IfThenElse(Abs(x) > all(bound), CopySign(all(bound), x), x);
}

HWY_INLINE Ints to_signed(Floats x) { return ConvertTo(kI, IfThenZeroElse(IsNaN(x), x)); }

HWY_INLINE Words to_unsigned(Floats x) {
  const Floats positive = IfThenElseZero(x > Zero(kF), x);
  const Floats excess = IfThenElseZero(positive >= all(0x1p31), all(0x1p31));
  const Ints top_bit = hn::ShiftLeft<31>(BitCast(kI, VecFromMask(kF, excess > Zero(kF))));
  return BitCast(kU, ConvertTo(kI, positive - excess) | top_bit);
}

HWY_INLINE Floats from_unsigned(Words x) {
  const Floats upper = ConvertTo(kF, BitCast(kI, hn::ShiftRight<16>(x)));
  return upper * all(0x1p16) + ConvertTo(kF, BitCast(kI, x & Set(kU, 0xFFFF)));
}

// Adding a large power of two pushes out the bits that a half does not have.
HWY_INLINE Floats round_to_half(Floats x) {
  constexpr double kLargestHalf = 65504;
  const Floats size = Abs(x);
  const Floats binade = Min(Max(And(size, all(INFINITY)), all(0x1p-14)), all(0x1p15));
  const Floats pusher = binade * all(0x1p13);
  const Floats rounded = (size + pusher) - pusher;
  return CopySignToAbs(IfThenElse(rounded > all(kLargestHalf), all(INFINITY), rounded), x);
}

// A half's magnitude is a float's, 13 bits lower and with an exponent that is 112 less.
HWY_INLINE Words half_bits(Floats x) {
  const Floats size = Abs(round_to_half(x));
  const Words finite = hn::ShiftRight<13>(BitCast(kU, size * all(0x1p-112)));
  const Words code =
      IfThenElse(RebindMask(kU, IsNaN(x)), Set(kU, 0x7E00), Min(finite, Set(kU, 0x7C00)));
  return code | (hn::ShiftRight<16>(BitCast(kU, x)) & Set(kU, 0x8000));
}

HWY_INLINE Floats half_from_bits(Words bits) {
  const Floats shifted = BitCast(kF, hn::ShiftLeft<13>(bits & Set(kU, 0x7FFF)));
  const Floats size = shifted * all(0x1p112);
  return CopySignToAbs(IfThenElse(size >= all(0x1p16), Or(size, all(INFINITY)), size),
                       BitCast(kF, hn::ShiftLeft<16>(bits)));
}

// Taylor's series on the fraction in [-1/2, 1/2].
HWY_INLINE Floats exp2(Floats x) {
  const Floats bounded =
      IfThenElse(x < all(-kExponentBias), all(-kExponentBias), limited(x, kExponentBias + 1));
  const Floats whole = Round(bounded);
  const Ints exponent = NearestInt(whole) + Set(kI, kExponentBias);
  return series((bounded - whole) * all(std::numbers::ln2), 1, 1, 1 / 2.0, 1 / 6.0, 1 / 24.0,
                1 / 120.0, 1 / 720.0) *
         BitCast(kF, hn::ShiftLeft<kFractionBits>(exponent));
}

// The series of 2 atanh((m - 1) / (m + 1)), with the significand m in [sqrt(1/2), sqrt(2)).
HWY_INLINE Floats log2(Floats x) {
  const Ints bits = BitCast(kI, x);
  const Ints exponent =
      hn::ShiftRight<kFractionBits>(bits - BitCast(kI, all(std::numbers::sqrt2 / 2)));
  const Floats significand = BitCast(kF, bits - hn::ShiftLeft<kFractionBits>(exponent));
  const Floats s = (significand - all(1)) / (significand + all(1));
  const Floats result =
      ConvertTo(kF, exponent) +
      s * all(2 * std::numbers::log2e) * series(s * s, 1, 1 / 3.0, 1 / 5.0, 1 / 7.0, 1 / 9.0);
  const Floats at_edge =
      IfThenElse(x == Zero(kF), all(-INFINITY), IfThenElse(x < Zero(kF), all(NAN), x));
  return IfThenElse(And(x > Zero(kF), x < all(INFINITY)), result, at_edge);
}

// sin(x + phase * pi). Pi is taken off in parts that are short enough to multiply exactly.
HWY_INLINE Floats sine(Floats x, double phase) {
  constexpr double kPi0 = 0x1.92p1;
  constexpr double kPi1 = 0x1.fb4p-11;
  const Floats half_turns = Round(x * all(std::numbers::inv_pi) + all(phase));
  const Floats n = half_turns - all(phase);
  const Floats rest =
      limited(x - n * all(kPi0) - n * all(kPi1) - n * all(std::numbers::pi - kPi0 - kPi1),
              std::numbers::pi / 2);
  const Floats size = rest * series(rest * rest, 1, -1 / 6.0, 1 / 120.0, -1 / 5040.0, 1 / 362880.0,
                                    -1 / 39916800.0);
  return Xor(size, BitCast(kF, hn::ShiftLeft<31>(NearestInt(half_turns))));
}

}  // namespace tilecast::shader::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
