// Conversions and bit casts.

#include <algorithm>

#include "shader_model/ir/spirv/places.h"

namespace tilecast::shader {
namespace {

NumberType integer_type(uint32_t bits) {
  if (bits < 32) return {bits == 8 ? Type::kInt8 : Type::kInt16};
  return bits == 32 ? kInt : kLong;
}

// The bits of a scalar, vector or pointer, in pieces that are at most `piece_bits` wide.
std::vector<Number> split_bits(Translation& t, Id id, uint32_t piece_bits) {
  std::vector<Number> whole;
  if (t.type_of(id).kind == TypeKind::kPointer) {
    whole.push_back(address_of(t, std::span(t.words).subspan(t.object(id).first, kPointerWords)));
  } else {
    const Numbers numbers = t.numbers(id);
    for (uint32_t index = 0; index < numbers.size(); ++index) whole.push_back(numbers[index]);
  }
  std::vector<Number> pieces;
  for (const Number& number : whole) {
    const Number bits = reinterpret(number, integer_type(number.type.bits()));
    const NumberType piece = integer_type(std::min(piece_bits, bits.type.bits()));
    for (uint32_t shift = 0; shift < bits.type.bits(); shift += piece.bits()) {
      pieces.push_back(convert(shift == 0 ? bits : bits >> shift, piece));
    }
  }
  return pieces;
}

void put_bitcast(Translation& t, Id type_id, Id operand) {
  const SpirvType& type = t.types[type_id];
  const bool to_pointer = type.kind == TypeKind::kPointer;
  if (to_pointer && t.type_of(operand).kind == TypeKind::kPointer) return t.put_all(operand);
  const NumberType result = to_pointer ? kLong : type.number;
  if (!to_pointer && t.type_of(operand).is_numeric() &&
      t.type_of(operand).number.bits() == result.bits()) {
    const Numbers numbers = t.numbers(operand);
    return t.put_each(type_id, [&](uint32_t i) { return reinterpret(numbers[i], result); });
  }
  const std::vector<Number> pieces = split_bits(t, operand, result.bits());
  const uint32_t piece_bits = pieces.front().type.bits();
  const uint32_t per_result = result.bits() / piece_bits;
  const NumberType joined_type = integer_type(result.bits());
  for (size_t first = 0; first + per_result <= pieces.size(); first += per_result) {
    Number joined = convert(pieces[first], joined_type);
    for (uint32_t index = 1; index < per_result; ++index) {
      joined = joined | convert(pieces[first + index], joined_type) << index * piece_bits;
    }
    if (to_pointer) {
      put_pointer(t, joined);
    } else {
      t.put(reinterpret(joined, result));
    }
  }
}

void translate_numeric_conversion(Translation& t, Words words, Sign sign) {
  const Numbers numbers = t.numbers(words[3]);
  const NumberType type = t.types[words[1]].number;
  t.put_each(words[1], [&](uint32_t i) { return convert(numbers[i], type, sign); });
}

}  // namespace

bool translate_conversion(Translation& t, Words words) {
  switch (words.op()) {
    case spv::Op::OpConvertFToS:
    case spv::Op::OpConvertSToF:
    case spv::Op::OpSConvert: translate_numeric_conversion(t, words, Sign::kSigned); break;
    case spv::Op::OpConvertFToU:
    case spv::Op::OpConvertUToF:
    case spv::Op::OpUConvert:
    case spv::Op::OpFConvert: translate_numeric_conversion(t, words, Sign::kUnsigned); break;
    case spv::Op::OpQuantizeToF16: {
      const Numbers numbers = t.numbers(words[3]);
      t.put_each(words[1], [&](uint32_t i) { return convert(convert(numbers[i], kHalf), kFloat); });
      break;
    }
    case spv::Op::OpConvertUToPtr: put_pointer(t, t.number(words[3])); break;
    case spv::Op::OpConvertPtrToU:
      t.put(convert(split_bits(t, words[3], kLong.bits()).front(), t.types[words[1]].number));
      break;
    case spv::Op::OpBitcast: put_bitcast(t, words[1], words[3]); break;
    default: return false;
  }
  return true;
}

}  // namespace tilecast::shader
