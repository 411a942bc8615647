#include "shader_model/ir/spirv/translation.h"

#include <string>

namespace tilecast::shader {

Numbers::Numbers(Translation& translation, const Object& object)
    : translation_(&translation), first_(object.first) {
  const SpirvType& type = translation.types[object.type];
  if (!type.is_numeric()) malformed("an operand is not a number");
  type_ = type.number;
  size_ = type.words / type_.words();
  rows_ = type.kind == TypeKind::kMatrix ? size_ / type.length : size_;
}

const Object& Translation::object(Id id) const {
  const Object& found = objects_[source.checked(id)];
  if (found.type == 0 || found.first + size_t{types[found.type].words} > words.size()) {
    malformed("an id is used before it is defined");
  }
  return found;
}

Value Translation::word(const Object& object, uint32_t index) const {
  if (index >= types[object.type].words) malformed("an operand has the wrong type");
  return words[object.first + index];
}

uint32_t Translation::constant(Id id) {
  const std::optional<uint32_t> bits = builder.constant_bits(number(id).low);
  if (!bits) malformed("an operand is not a constant");
  return *bits;
}

void Translation::put(const Number& number) {
  put(number.low);
  if (!number.type.wide) return;
  if (number.high == kNone) malformed("an instruction's operands do not match");
  put(number.high);
}

void Translation::put_words(const Object& object, uint32_t first, uint32_t count) {
  if (first + uint64_t{count} > types[object.type].words) malformed("an index is out of range");
  builder.charge(count);
  for (uint32_t index = 0; index < count; ++index) put(words[object.first + first + index]);
}

void Translation::put_zeros(Id type_id) {
  const SpirvType& type = types[type_id];
  builder.charge(1 + uint64_t{type.words});
  if (type.kind == TypeKind::kStruct) {
    for (const Member& member : type.members) put_zeros(member.type);
  } else if (type.kind == TypeKind::kArray) {
    for (uint32_t index = 0; index < type.length; ++index) put_zeros(type.element);
  } else {
    words.insert(words.end(), type.words, builder.constant(type.number.word, 0));
  }
}

void Translation::define(Id id, Id type, size_t first, PointerLayout layout) {
  if (words.size() - first != types[type].words) malformed("a result does not match its type");
  alias(id, {type, static_cast<uint32_t>(first), layout});
}

void translate_instruction(Translation& t, Words words) {
  t.builder.charge(words.size());
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(words.op(), &has_result, &has_type);
  Builder::Origin& origin = t.builder.origin();
  origin.relaxed = has_type && t.source.facts(words[2]).relaxed;
  origin.precise = has_type && t.source.facts(words[2]).precise;
  t.result_layout = {};

  const size_t first = t.words.size();
  if (words.op() == spv::Op::OpExtInst && words[3] == t.glsl_set) {
    translate_extended(t, words);
  } else if (!translate_memory(t, words) && !translate_composite(t, words) &&
             !translate_arithmetic(t, words) && !translate_conversion(t, words) &&
             !translate_image(t, words) && !translate_subgroup(t, words)) {
    if (translate_debug(t, words)) return;
    unsupported("SPIR-V opcode " + std::to_string(static_cast<uint32_t>(words.op())));
  }
  if (has_type) t.define(words[2], words[1], first, t.result_layout);
}

}  // namespace tilecast::shader
