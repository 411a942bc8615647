// The instructions of GLSL.std.450 that pack vectors into words and unpack them.

#include <spirv/unified1/GLSL.std.450.h>

#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

enum class Encoding : uint8_t { kUnorm, kSnorm, kHalf };

double largest_code(Encoding encoding, uint32_t bits) {
  return (1U << (encoding == Encoding::kSnorm ? bits - 1 : bits)) - 1;
}

Number encode_field(const Number& x, Encoding encoding, uint32_t bits) {
  if (encoding == Encoding::kHalf) {
    return {x.builder, kInt, x.builder->arithmetic(Op::kHalfBits, Type::kInt32, x.low)};
  }
  const bool is_signed = encoding == Encoding::kSnorm;
  const Number clamped =
      compute(Op::kFMin, compute(Op::kFMax, x, like(x, is_signed ? -1 : 0)), like(x, 1));
  const Number code =
      convert(compute(Op::kRoundEven, clamped * largest_code(encoding, bits)), kInt, Sign::kSigned);
  return is_signed ? code & ((1U << bits) - 1) : code;
}

Number decode_field(const Number& word, Encoding encoding, uint32_t bits, uint32_t shift) {
  if (encoding == Encoding::kHalf) {
    return {word.builder, kFloat,
            word.builder->arithmetic(Op::kBitsToHalf, Type::kFloat32, (word >> shift).low)};
  }
  const double scale = 1 / largest_code(encoding, bits);
  if (encoding == Encoding::kUnorm) {
    return convert(word >> shift & ((1U << bits) - 1), kFloat, Sign::kSigned) * scale;
  }
  const Number code =
      compute(Op::kShiftRightSigned, word << (32 - bits - shift), like(word, 32 - bits));
  const Number value = convert(code, kFloat, Sign::kSigned) * scale;
  return compute(Op::kFMax, value, like(value, -1));
}

void pack(Translation& t, Words words, Encoding encoding, uint32_t bits) {
  const Numbers vector = t.numbers(words[kFirstExtendedOperand]);
  Number word = t.integer(0);
  for (uint32_t i = 0; i < 32 / bits; ++i) {
    word = word | encode_field(vector[i], encoding, bits) << i * bits;
  }
  t.put(word);
}

void unpack(Translation& t, Words words, Encoding encoding, uint32_t bits) {
  const Number word = t.number(words[kFirstExtendedOperand]);
  t.put_each(words[1], [&](uint32_t i) { return decode_field(word, encoding, bits, i * bits); });
}

}  // namespace

bool translate_packing(Translation& t, Words words) {
  switch (words[4]) {
    case GLSLstd450PackSnorm4x8: pack(t, words, Encoding::kSnorm, 8); break;
    case GLSLstd450PackUnorm4x8: pack(t, words, Encoding::kUnorm, 8); break;
    case GLSLstd450PackSnorm2x16: pack(t, words, Encoding::kSnorm, 16); break;
    case GLSLstd450PackUnorm2x16: pack(t, words, Encoding::kUnorm, 16); break;
    case GLSLstd450PackHalf2x16: pack(t, words, Encoding::kHalf, 16); break;
    case GLSLstd450UnpackSnorm4x8: unpack(t, words, Encoding::kSnorm, 8); break;
    case GLSLstd450UnpackUnorm4x8: unpack(t, words, Encoding::kUnorm, 8); break;
    case GLSLstd450UnpackSnorm2x16: unpack(t, words, Encoding::kSnorm, 16); break;
    case GLSLstd450UnpackUnorm2x16: unpack(t, words, Encoding::kUnorm, 16); break;
    case GLSLstd450UnpackHalf2x16: unpack(t, words, Encoding::kHalf, 16); break;
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: t.put_all(words[kFirstExtendedOperand]); break;
    default: return false;
  }
  return true;
}

}  // namespace tilecast::shader
