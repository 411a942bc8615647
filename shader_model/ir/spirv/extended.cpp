// The instructions of GLSL.std.450 that work on each component, expanded as a GPU's compiler would.

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <numbers>
#include <string>

#include "shader_model/ir/spirv/places.h"

namespace tilecast::shader {
namespace {

using std::numbers::pi;

std::optional<Op> direct_extended(GLSLstd450 instruction) {
  switch (instruction) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return Op::kRoundEven;
    case GLSLstd450Trunc: return Op::kTrunc;
    case GLSLstd450FAbs: return Op::kFAbs;
    case GLSLstd450SAbs: return Op::kSAbs;
    case GLSLstd450Floor: return Op::kFloor;
    case GLSLstd450Ceil: return Op::kCeil;
    case GLSLstd450Fract: return Op::kFract;
    case GLSLstd450Sin: return Op::kSin;
    case GLSLstd450Cos: return Op::kCos;
    case GLSLstd450Exp2: return Op::kExp2;
    case GLSLstd450Log2: return Op::kLog2;
    case GLSLstd450Sqrt: return Op::kSqrt;
    case GLSLstd450InverseSqrt: return Op::kRsqrt;
    case GLSLstd450FMin:
    case GLSLstd450NMin: return Op::kFMin;
    case GLSLstd450FMax:
    case GLSLstd450NMax: return Op::kFMax;
    case GLSLstd450UMin: return Op::kUMin;
    case GLSLstd450UMax: return Op::kUMax;
    case GLSLstd450SMin: return Op::kSMin;
    case GLSLstd450SMax: return Op::kSMax;
    case GLSLstd450FindUMsb: return Op::kFindMsb;
    case GLSLstd450Fma: return Op::kFma;
    default: return std::nullopt;
  }
}

bool is_constant(const Number& x, float value) {
  return !x.type.wide && x.builder->constant_bits(x.low) == std::bit_cast<uint32_t>(value);
}

Number magnitude(const Number& x) { return compute(Op::kFAbs, x); }
Number exponential(const Number& x) { return compute(Op::kExp2, x * std::numbers::log2e); }
Number logarithm(const Number& x) { return compute(Op::kLog2, x) * std::numbers::ln2; }

Number with_sign_of(const Number& x, const Number& size) {
  return select(less(x, like(x, 0)), -size, size);
}

// Coefficients from the highest power down.
Number polynomial(const Number& x, std::initializer_list<double> coefficients) {
  Number sum = like(x, *coefficients.begin());
  for (const double coefficient : std::span(coefficients).subspan(1)) {
    sum = fma(sum, x, like(x, coefficient));
  }
  return sum;
}

// Abramowitz and Stegun, Handbook of Mathematical Functions, 4.4.45: good to 7e-5.
Number arc_cosine_of_magnitude(const Number& x) {
  return compute(Op::kSqrt, like(x, 1) - magnitude(x)) *
         polynomial(magnitude(x), {-0.0187293, 0.0742610, -0.2121144, 1.5707288});
}

// The angle of a point in the first quadrant. Abramowitz and Stegun, 4.4.47: good to 1e-5.
Number first_quadrant_angle(const Number& y, const Number& x) {
  constexpr double kTiny = 0x1p-120;
  const Number larger = compute(Op::kFMax, compute(Op::kFMax, x, y), like(x, kTiny));
  const Number ratio = compute(Op::kFMin, x, y) * compute(Op::kRcp, larger);
  const Number angle =
      ratio * polynomial(ratio * ratio, {0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660});
  return select(less(x, y), like(x, pi / 2) - angle, angle);
}

Number power(const Number& x, const Number& y) {
  if (is_constant(y, 1)) return x;
  if (is_constant(y, 2)) return x * x;
  if (is_constant(y, 3)) return x * x * x;
  if (is_constant(y, 4)) return (x * x) * (x * x);
  if (is_constant(y, 0.5)) return compute(Op::kSqrt, x);
  return compute(Op::kExp2, compute(Op::kLog2, x) * y);
}

std::optional<Number> expand_transcendental(GLSLstd450 instruction, const Number& x,
                                            const Number& y) {
  switch (instruction) {
    case GLSLstd450Tan: return compute(Op::kSin, x) * compute(Op::kRcp, compute(Op::kCos, x));
    case GLSLstd450Asin: return with_sign_of(x, like(x, pi / 2) - arc_cosine_of_magnitude(x));
    case GLSLstd450Acos: {
      const Number angle = arc_cosine_of_magnitude(x);
      return select(less(x, like(x, 0)), like(x, pi) - angle, angle);
    }
    case GLSLstd450Atan: return with_sign_of(x, first_quadrant_angle(magnitude(x), like(x, 1)));
    case GLSLstd450Atan2: {
      const Number angle = first_quadrant_angle(magnitude(x), magnitude(y));
      return with_sign_of(x, select(less(y, like(y, 0)), like(x, pi) - angle, angle));
    }
    case GLSLstd450Sinh: return (exponential(x) - exponential(-x)) * 0.5;
    case GLSLstd450Cosh: return (exponential(x) + exponential(-x)) * 0.5;
    case GLSLstd450Tanh:
      return fma(compute(Op::kRcp, compute(Op::kExp2, x * (2 * std::numbers::log2e)) + 1),
                 like(x, -2), like(x, 1));
    case GLSLstd450Asinh:
      return with_sign_of(x, logarithm(magnitude(x) + compute(Op::kSqrt, fma(x, x, like(x, 1)))));
    case GLSLstd450Acosh: return logarithm(x + compute(Op::kSqrt, fma(x, x, like(x, -1))));
    case GLSLstd450Atanh: return logarithm((x + 1) / (like(x, 1) - x)) * 0.5;
    case GLSLstd450Pow: return power(x, y);
    case GLSLstd450Exp: return exponential(x);
    case GLSLstd450Log: return logarithm(x);
    default: return std::nullopt;
  }
}

// The fields of a float or a double, in its bits as an integer.
struct FloatFields {
  NumberType integer;
  uint32_t fraction_bits = 0;
  uint32_t bias = 0;
};

FloatFields fields_of(NumberType type) {
  return type.wide ? FloatFields{kLong, 52, 1023} : FloatFields{kInt, 23, 127};
}

// Two factors, because one power of two cannot span the whole range.
Number scale_by_power_of_two(const Number& x, const Number& exponent) {
  const NumberType type = x.type.wide ? kDouble : kFloat;
  const FloatFields fields = fields_of(type);
  const Number limit = like(exponent, 2 * (fields.bias - 1));
  const Number clamped = compute(Op::kSMin, compute(Op::kSMax, exponent, -limit), limit);
  const Number half = compute(Op::kShiftRightSigned, clamped, like(clamped, 1));
  const auto factor = [&](const Number& part) {
    return reinterpret(convert(part + fields.bias, fields.integer) << fields.fraction_bits, type);
  };
  return convert(convert(x, type) * factor(half) * factor(clamped - half), x.type);
}

Number exponent_of(const Number& x) {
  const NumberType type = x.type.wide ? kDouble : kFloat;
  const FloatFields fields = fields_of(type);
  const Number bits = reinterpret(magnitude(convert(x, type)), fields.integer);
  const Number biased = convert(bits >> fields.fraction_bits, kInt);
  return select(equal(biased, like(biased, 0)), biased, biased - like(biased, fields.bias - 1));
}

Number expand_component(GLSLstd450 instruction, const Number& x, const Number& y, const Number& z) {
  if (const std::optional<Op> op = direct_extended(instruction)) return compute(*op, x, y, z);
  switch (instruction) {
    case GLSLstd450FSign:
      return select(less(like(x, 0), x), like(x, 1),
                    select(less(x, like(x, 0)), like(x, -1), like(x, 0)));
    case GLSLstd450SSign: return compute(Op::kSMin, compute(Op::kSMax, x, like(x, -1)), like(x, 1));
    case GLSLstd450Radians: return x * (pi / 180);
    case GLSLstd450Degrees: return x * (180 / pi);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return compute(Op::kFMin, compute(Op::kFMax, x, y), z);
    case GLSLstd450UClamp: return compute(Op::kUMin, compute(Op::kUMax, x, y), z);
    case GLSLstd450SClamp: return compute(Op::kSMin, compute(Op::kSMax, x, y), z);
    case GLSLstd450FMix: return is_constant(z, 1) ? y : fma(z, y - x, x);
    case GLSLstd450Step: return select(less(y, x), like(x, 0), like(x, 1));
    case GLSLstd450SmoothStep: {
      const Number part = compute(Op::kSaturate, (z - x) / (y - x));
      return part * part * fma(part, like(x, -2), like(x, 3));
    }
    case GLSLstd450Ldexp: return scale_by_power_of_two(x, convert(y, kInt, Sign::kSigned));
    case GLSLstd450FindILsb: return compute(Op::kFindMsb, x & -x);
    case GLSLstd450FindSMsb:
      return compute(Op::kFindMsb,
                     x ^ compute(Op::kShiftRightSigned, x, like(x, x.type.bits() - 1)));
    default:
      if (const std::optional<Number> result = expand_transcendental(instruction, x, y))
        return *result;
      unsupported("GLSL.std.450 instruction " + std::to_string(instruction));
  }
}

// modf and frexp, whose second result is a member of a struct or is stored through a pointer.
void translate_split(Translation& t, Words words, bool by_exponent) {
  const Id operand = words[kFirstExtendedOperand];
  const Numbers x = t.numbers(operand);
  t.put_each(t.object(operand).type, [&](uint32_t i) {
    return by_exponent ? scale_by_power_of_two(x[i], -exponent_of(x[i]))
                       : x[i] - compute(Op::kTrunc, x[i]);
  });
  const size_t second = t.words.size();
  for (uint32_t i = 0; i < x.size(); ++i) {
    t.put(by_exponent ? exponent_of(x[i]) : compute(Op::kTrunc, x[i]));
  }
  if (words.size() > kFirstExtendedOperand + 1) {
    store(t, place_of(t, words[kFirstExtendedOperand + 1]), second);
    t.words.resize(second);
  }
}

}  // namespace

void translate_extended(Translation& t, Words words) {
  if (words[4] >= GLSLstd450Count) malformed("an instruction is not in GLSL.std.450");
  const auto instruction = static_cast<GLSLstd450>(words[4]);
  switch (instruction) {
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: return translate_split(t, words, false);
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: return translate_split(t, words, true);
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset:
      t.module.interface.reads_coverage |= instruction == GLSLstd450InterpolateAtCentroid;
      return load(t, place_of(t, words[kFirstExtendedOperand]));
    default: break;
  }
  if (translate_geometric(t, words) || translate_packing(t, words)) return;
  const auto operand = [&](uint32_t index) {
    return t.numbers(words[std::min(kFirstExtendedOperand + index, words.size() - 1)]);
  };
  const Numbers x = t.numbers(words[kFirstExtendedOperand]);
  const Numbers y = operand(1);
  const Numbers z = operand(2);
  const NumberType type = t.types[words[1]].number;
  t.put_each(words[1], [&](uint32_t i) {
    return convert(expand_component(instruction, x[i], y[i], z[i]), type, Sign::kSigned);
  });
}

}  // namespace tilecast::shader
