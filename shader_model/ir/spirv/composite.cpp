// Instructions that only rearrange words.

#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

struct WordRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

WordRange find_part(Translation& t, Id composite, std::span<const uint32_t> indices) {
  const SpirvType* type = &t.type_of(composite);
  uint32_t first = 0;
  for (const uint32_t index : indices) {
    if (index >= type->length || type->kind == TypeKind::kScalar)
      malformed("an index is out of range");
    const bool in_struct = type->kind == TypeKind::kStruct;
    const SpirvType& part = t.types[in_struct ? type->members[index].type : type->element];
    first += in_struct ? type->members[index].first_word : index * part.words;
    type = &part;
  }
  return {first, type->words};
}

void translate_insert(Translation& t, Words words) {
  const WordRange part = find_part(t, words[4], words.from(5));
  const Object& whole = t.object(words[4]);
  const uint32_t after = part.first + part.count;
  t.put_words(whole, 0, part.first);
  t.put_all(words[3]);
  t.put_words(whole, after, t.types[whole.type].words - after);
}

void translate_shuffle(Translation& t, Words words) {
  const Numbers a = t.numbers(words[3]);
  const Numbers b = t.numbers(words[4]);
  for (const uint32_t index : words.from(5)) {
    if (index == kNone) {
      t.put(like(a[0], 0));
    } else {
      t.put(index < a.size() ? a[index] : b[index - a.size()]);
    }
  }
}

void translate_select(Translation& t, Words words) {
  const Numbers conditions = t.numbers(words[3]);
  if (t.types[words[1]].is_numeric()) {
    const Numbers a = t.numbers(words[4]);
    const Numbers b = t.numbers(words[5]);
    return t.put_each(words[1], [&](uint32_t i) { return select(conditions[i], a[i], b[i]); });
  }
  const Object& a = t.object(words[4]);
  const Object& b = t.object(words[5]);
  t.builder.charge(t.types[a.type].words);
  for (uint32_t index = 0; index < t.types[a.type].words; ++index) {
    const Value word = t.word(a, index);
    t.put(t.builder.arithmetic(Op::kSelect, t.builder[word].type, conditions[0].low, word,
                               t.word(b, index)));
  }
  t.result_layout.matrix = a.layout.matrix;
}

void translate_dynamic_component(Translation& t, Words words) {
  const Numbers vector = t.numbers(words[3]);
  const bool inserts = words.op() == spv::Op::OpVectorInsertDynamic;
  const Number index = t.number(words[inserts ? 5 : 4]);
  const auto is_at = [&](uint32_t i) { return equal(index, like(index, i)); };
  if (inserts) {
    return t.put_each(words[1],
                      [&](uint32_t i) { return select(is_at(i), t.number(words[4]), vector[i]); });
  }
  Number result = vector[0];
  for (uint32_t i = 1; i < vector.size(); ++i) result = select(is_at(i), vector[i], result);
  t.put(result);
}

}  // namespace

bool translate_composite(Translation& t, Words words) {
  switch (words.op()) {
    case spv::Op::OpUndef:
    case spv::Op::OpReadClockKHR:
    case spv::Op::OpConstantNull: t.put_zeros(words[1]); break;
    case spv::Op::OpConstantComposite:
    case spv::Op::OpSpecConstantComposite:
    case spv::Op::OpCompositeConstruct:
      for (const Id part : words.from(3)) t.put_all(part);
      break;
    case spv::Op::OpAssumeTrueKHR: break;
    case spv::Op::OpExpectKHR:
    case spv::Op::OpCopyObject:
    case spv::Op::OpCopyLogical:
      t.put_all(words[3]);
      t.result_layout = t.object(words[3]).layout;
      break;
    case spv::Op::OpCompositeExtract: {
      const WordRange part = find_part(t, words[3], words.from(4));
      t.put_words(t.object(words[3]), part.first, part.count);
      break;
    }
    case spv::Op::OpCompositeInsert: translate_insert(t, words); break;
    case spv::Op::OpVectorShuffle: translate_shuffle(t, words); break;
    case spv::Op::OpSelect: translate_select(t, words); break;
    case spv::Op::OpVectorExtractDynamic:
    case spv::Op::OpVectorInsertDynamic: translate_dynamic_component(t, words); break;
    case spv::Op::OpTranspose: {
      const Numbers matrix = t.numbers(words[3]);
      const uint32_t columns = matrix.columns();
      t.put_each(words[1], [&](uint32_t i) { return matrix.at(i % columns, i / columns); });
      break;
    }
    case spv::Op::OpSampledImage:
      t.put_words(t.object(words[3]), 0, kHandleWords);
      t.put_all(words[4]);
      break;
    case spv::Op::OpImage: t.put_words(t.object(words[3]), 0, kHandleWords); break;
    default: return false;
  }
  return true;
}

}  // namespace tilecast::shader
