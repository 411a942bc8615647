// SPIR-V's own arithmetic, comparisons, bit instructions and derivatives.

#include <cmath>

#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

// An instruction that is one of the IR's on each component.
struct Direct {
  Op op = Op::kConstant;
  bool swapped = false;
  bool negated = false;
};

std::optional<Direct> direct_form(spv::Op op) {
  switch (op) {
    case spv::Op::OpFAdd: return Direct{Op::kFAdd};
    case spv::Op::OpFSub: return Direct{Op::kFSub};
    case spv::Op::OpFMul:
    case spv::Op::OpVectorTimesScalar:
    case spv::Op::OpMatrixTimesScalar: return Direct{Op::kFMul};
    case spv::Op::OpFDiv: return Direct{Op::kFDiv};
    case spv::Op::OpFNegate: return Direct{Op::kFNeg};
    case spv::Op::OpIAdd: return Direct{Op::kIAdd};
    case spv::Op::OpISub: return Direct{Op::kISub};
    case spv::Op::OpIMul: return Direct{Op::kIMul};
    case spv::Op::OpUDiv: return Direct{Op::kUDiv};
    case spv::Op::OpSDiv: return Direct{Op::kSDiv};
    case spv::Op::OpUMod: return Direct{Op::kURem};
    case spv::Op::OpSRem: return Direct{Op::kSRem};
    case spv::Op::OpLogicalAnd:
    case spv::Op::OpBitwiseAnd: return Direct{Op::kAnd};
    case spv::Op::OpLogicalOr:
    case spv::Op::OpBitwiseOr: return Direct{Op::kOr};
    case spv::Op::OpLogicalNotEqual:
    case spv::Op::OpBitwiseXor: return Direct{Op::kXor};
    case spv::Op::OpLogicalNot:
    case spv::Op::OpNot: return Direct{Op::kNot};
    case spv::Op::OpShiftLeftLogical: return Direct{Op::kShiftLeft};
    case spv::Op::OpShiftRightLogical: return Direct{Op::kShiftRight};
    case spv::Op::OpShiftRightArithmetic: return Direct{Op::kShiftRightSigned};
    case spv::Op::OpLogicalEqual:
    case spv::Op::OpIEqual: return Direct{Op::kIEqual};
    case spv::Op::OpINotEqual: return Direct{Op::kINotEqual};
    case spv::Op::OpULessThan: return Direct{Op::kULess};
    case spv::Op::OpULessThanEqual: return Direct{Op::kULessEqual};
    case spv::Op::OpUGreaterThan: return Direct{Op::kULess, true};
    case spv::Op::OpUGreaterThanEqual: return Direct{Op::kULessEqual, true};
    case spv::Op::OpSLessThan: return Direct{Op::kSLess};
    case spv::Op::OpSLessThanEqual: return Direct{Op::kSLessEqual};
    case spv::Op::OpSGreaterThan: return Direct{Op::kSLess, true};
    case spv::Op::OpSGreaterThanEqual: return Direct{Op::kSLessEqual, true};
    case spv::Op::OpFOrdEqual: return Direct{Op::kFEqual};
    case spv::Op::OpFUnordNotEqual: return Direct{Op::kFNotEqual};
    case spv::Op::OpFOrdLessThan: return Direct{Op::kFLess};
    case spv::Op::OpFOrdLessThanEqual: return Direct{Op::kFLessEqual};
    case spv::Op::OpFOrdGreaterThan: return Direct{Op::kFLess, true};
    case spv::Op::OpFOrdGreaterThanEqual: return Direct{Op::kFLessEqual, true};
    case spv::Op::OpFUnordLessThan: return Direct{Op::kFLessEqual, true, true};
    case spv::Op::OpFUnordLessThanEqual: return Direct{Op::kFLess, true, true};
    case spv::Op::OpFUnordGreaterThan: return Direct{Op::kFLessEqual, false, true};
    case spv::Op::OpFUnordGreaterThanEqual: return Direct{Op::kFLess, false, true};
    default: return std::nullopt;
  }
}

void translate_direct(Translation& t, Words words, const Direct& form) {
  const Numbers a = t.numbers(words[form.swapped ? 4 : 3]);
  const Numbers b = operand_count(form.op) == 1 ? a : t.numbers(words[form.swapped ? 3 : 4]);
  t.put_each(words[1], [&](uint32_t i) {
    const Number result = compute(form.op, a[i], b[i]);
    return form.negated ? ~result : result;
  });
}

void translate_product(Translation& t, Words words) {
  const Numbers a = t.numbers(words[3]);
  const Numbers b = t.numbers(words[4]);
  // A vector on the left is a matrix of one row.
  const uint32_t rows = words.op() == spv::Op::OpVectorTimesMatrix ? 1 : a.rows();
  t.put_each(words[1], [&](uint32_t index) {
    const uint32_t row = index % rows;
    const uint32_t column = index / rows;
    if (words.op() == spv::Op::OpOuterProduct) return a[row] * b[column];
    // Mesa adds a matrix's columns from the last to the first, and positions should round alike.
    const auto term = [&](uint32_t i) { return rows == 1 ? i : b.rows() - 1 - i; };
    return sum_of_products(
        b.rows(), [&](uint32_t i) { return a[term(i) * rows + row]; },
        [&](uint32_t i) { return b.at(column, term(i)); });
  });
}

// The remainder with the sign of the divisor.
Number signed_modulo(const Number& a, const Number& b) {
  const Number rest = compute(Op::kSRem, a, b);
  const Number zero = like(a, 0);
  return select(compute(Op::kSLess, rest ^ b, zero) & ~equal(rest, zero), rest + b, rest);
}

Number field_mask(const Number& base, const Number& count) {
  const Number ones = like(base, -1);
  return select(less(count, like(count, base.type.bits())), ~(ones << count), ones);
}

Number translate_bit_field(Translation& t, Words words, uint32_t i) {
  const Number base = t.numbers(words[3])[i];
  const bool inserts = words.op() == spv::Op::OpBitFieldInsert;
  const Number offset = convert(t.number(words[inserts ? 5 : 4]), kInt);
  const Number count = convert(t.number(words[inserts ? 6 : 5]), kInt);
  if (inserts) {
    const Number mask = field_mask(base, count) << offset;
    return (base & ~mask) | (t.numbers(words[4])[i] << offset & mask);
  }
  if (words.op() == spv::Op::OpBitFieldUExtract) return base >> offset & field_mask(base, count);
  const Number unused = t.integer(base.type.bits()) - count;
  return select(equal(count, t.integer(0)), like(base, 0),
                compute(Op::kShiftRightSigned, base << (unused - offset), unused));
}

// The instructions whose result is a struct of the low half and the carry or high half.
void translate_extended_integer(Translation& t, Words words) {
  const Numbers a = t.numbers(words[3]);
  const Numbers b = t.numbers(words[4]);
  const spv::Op op = words.op();
  const auto low = [&](uint32_t i) {
    if (op == spv::Op::OpIAddCarry) return a[i] + b[i];
    return op == spv::Op::OpISubBorrow ? a[i] - b[i] : a[i] * b[i];
  };
  const auto high = [&](uint32_t i) {
    if (op == spv::Op::OpIAddCarry || op == spv::Op::OpISubBorrow) {
      const Number carries = op == spv::Op::OpIAddCarry ? less(low(i), a[i]) : less(a[i], b[i]);
      return select(carries, like(a[i], 1), like(a[i], 0));
    }
    const Sign sign = op == spv::Op::OpSMulExtended ? Sign::kSigned : Sign::kUnsigned;
    if (a.type().bits() >= 32) {
      return compute(sign == Sign::kSigned ? Op::kSMulHigh : Op::kUMulHigh, a[i], b[i]);
    }
    const Number product = convert(a[i], kInt, sign) * convert(b[i], kInt, sign);
    return convert(product >> a.type().bits(), a.type());
  };
  t.put_each(t.object(words[3]).type, low);
  t.put_each(t.object(words[3]).type, high);
}

// The accumulating forms wrap where they should saturate.
void translate_integer_dot(Translation& t, Words words) {
  const uint32_t form = static_cast<uint32_t>(words.op()) - static_cast<uint32_t>(spv::Op::OpSDot);
  const NumberType type = t.types[words[1]].number;
  const bool packed = t.numbers(words[3]).size() == 1;
  const auto factors = [&](Id id, bool is_signed) {
    return [&t, id, type, packed, is_signed](uint32_t i) {
      const Number factor =
          packed ? convert(t.number(id) >> 8 * i, {Type::kInt8}) : t.numbers(id)[i];
      return convert(factor, type, is_signed ? Sign::kSigned : Sign::kUnsigned);
    };
  };
  constexpr uint32_t kSignednesses = 3;  // signed, unsigned and mixed; then the same accumulating
  const auto a = factors(words[3], form % kSignednesses != 1);
  const auto b = factors(words[4], form % kSignednesses == 0);
  Number sum = form >= kSignednesses ? t.number(words[5]) : from_bits(t.builder, type, 0);
  for (uint32_t i = 0; i < (packed ? 4 : t.numbers(words[3]).size()); ++i) sum = sum + a(i) * b(i);
  t.put(sum);
}

Number translate_derivative(spv::Op op, const Number& value) {
  const uint32_t fine = op >= spv::Op::OpDPdxFine && op <= spv::Op::OpFwidthFine ? 1 : 0;
  const auto along = [&](Op axis) {
    Builder& builder = *value.builder;
    if (builder[value.low].uniformity <= Uniformity::kDraw) return like(value, 0);
    return Number{&builder, value.type,
                  builder.reusable(axis, value.type.word, {&value.low, 1}, fine)};
  };
  constexpr uint32_t kForms = 3;  // x, y and the width
  switch ((static_cast<uint32_t>(op) - static_cast<uint32_t>(spv::Op::OpDPdx)) % kForms) {
    case 0: return along(Op::kDerivativeX);
    case 1: return along(Op::kDerivativeY);
    default:
      return compute(Op::kFAbs, along(Op::kDerivativeX)) +
             compute(Op::kFAbs, along(Op::kDerivativeY));
  }
}

Number translate_component(Translation& t, Words words, uint32_t i) {
  const Number a = t.numbers(words[3])[i];
  const auto b = [&] { return t.numbers(words[4])[i]; };
  switch (words.op()) {
    case spv::Op::OpSNegate: return -a;
    case spv::Op::OpSMod: return signed_modulo(a, b());
    case spv::Op::OpFRem: return a - b() * compute(Op::kTrunc, a / b());
    case spv::Op::OpFMod: return a - b() * compute(Op::kFloor, a / b());
    case spv::Op::OpIsNan: return compute(Op::kFNotEqual, a, a);
    case spv::Op::OpIsInf: return equal(compute(Op::kFAbs, a), like(a, INFINITY));
    case spv::Op::OpFOrdNotEqual: return less(a, b()) | less(b(), a);
    case spv::Op::OpFUnordEqual: return ~(less(a, b()) | less(b(), a));
    case spv::Op::OpBitCount: return convert(compute(Op::kBitCount, a), t.types[words[1]].number);
    case spv::Op::OpBitReverse:
      if (a.type.bits() >= 32) return compute(Op::kBitReverse, a);
      return convert(compute(Op::kBitReverse, convert(a, kInt)) >> (32 - a.type.bits()), a.type);
    case spv::Op::OpBitFieldInsert:
    case spv::Op::OpBitFieldSExtract:
    case spv::Op::OpBitFieldUExtract: return translate_bit_field(t, words, i);
    default: return translate_derivative(words.op(), a);
  }
}

bool works_by_component(spv::Op op) {
  return op == spv::Op::OpSNegate || (op >= spv::Op::OpSMod && op <= spv::Op::OpFMod) ||
         op == spv::Op::OpIsNan || op == spv::Op::OpIsInf || op == spv::Op::OpFOrdNotEqual ||
         op == spv::Op::OpFUnordEqual ||
         (op >= spv::Op::OpBitFieldInsert && op <= spv::Op::OpBitCount) ||
         (op >= spv::Op::OpDPdx && op <= spv::Op::OpFwidthCoarse);
}

}  // namespace

bool translate_arithmetic(Translation& t, Words words) {
  const spv::Op op = words.op();
  if (const std::optional<Direct> form = direct_form(op)) {
    translate_direct(t, words, *form);
  } else if (op >= spv::Op::OpVectorTimesMatrix && op <= spv::Op::OpOuterProduct) {
    translate_product(t, words);
  } else if (op == spv::Op::OpDot) {
    t.put(dot(t.numbers(words[3]), t.numbers(words[4])));
  } else if (works_by_component(op)) {
    t.put_each(words[1], [&](uint32_t i) { return translate_component(t, words, i); });
  } else if (op == spv::Op::OpAny || op == spv::Op::OpAll) {
    const Numbers vector = t.numbers(words[3]);
    Number result = vector[0];
    for (uint32_t i = 1; i < vector.size(); ++i) {
      result = compute(op == spv::Op::OpAny ? Op::kOr : Op::kAnd, result, vector[i]);
    }
    t.put(result);
  } else if (op >= spv::Op::OpIAddCarry && op <= spv::Op::OpSMulExtended) {
    translate_extended_integer(t, words);
  } else if (op >= spv::Op::OpSDot && op <= spv::Op::OpSUDotAccSat) {
    translate_integer_dot(t, words);
  } else {
    return false;
  }
  return true;
}

}  // namespace tilecast::shader
