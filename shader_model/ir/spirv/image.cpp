// Instructions on images.

#include <algorithm>

#include "shader_model/ir/spirv/places.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kTexelComponents = 4;

uint32_t dimension_count(Dimension dimension) {
  if (dimension == Dimension::k1D || dimension == Dimension::kBuffer) return 1;
  return dimension == Dimension::k3D || dimension == Dimension::kCube ? 3 : 2;
}

// Gathers the operands of one image instruction.
class ImageInstruction {
 public:
  ImageInstruction(Translation& translation, const SpirvType& type, std::span<const Value> handles)
      : t_(translation),
        access_{.image = resource_of(handles[0]),
                .dimension = type.dimension,
                .arrayed = type.arrayed,
                .multisampled = type.multisampled},
        operands_{handles[1], handles.back()} {
    if (handles.size() > kHandleWords) access_.sampler = resource_of(handles[kHandleWords]);
  }

  ImageAccess& access() { return access_; }

  // The first `count` components of an id, each times `scale` if there is one.
  void add(OperandRange& range, Id id, uint32_t count, const Number* scale = nullptr) {
    const Numbers numbers = t_.numbers(id);
    std::array<Value, kTexelComponents> values{};
    count = std::min({count, numbers.size(), kTexelComponents});
    for (uint32_t i = 0; i < count; ++i) {
      const Number value = widened(numbers[i]);
      values[i] = (scale != nullptr ? value * *scale : value).low;
    }
    add(range, std::span(values).first(count));
  }

  void add(OperandRange& range, std::span<const Value> values) {
    range = {static_cast<uint8_t>(operands_.size()), static_cast<uint8_t>(values.size())};
    operands_.insert(operands_.end(), values.begin(), values.end());
  }

  void add_texel_coordinates(Id id) {
    if (access_.dimension == Dimension::kAttachment) {
      return add(access_.coordinates, std::array{pixel_coordinate(t_, 0), pixel_coordinate(t_, 1)});
    }
    // A cube's face and layer share the third coordinate.
    const bool has_layer = access_.arrayed && access_.dimension != Dimension::kCube;
    add(access_.coordinates, id, dimension_count(access_.dimension) + (has_layer ? 1 : 0));
  }

  // Returns the id of a gather's four offsets, or zero.
  Id add_optional_operands(Words words, uint32_t at) {
    if (at >= words.size()) return 0;
    const uint32_t mask = words[at++];
    const auto has = [mask](spv::ImageOperandsMask bit) {
      return (mask & static_cast<uint32_t>(bit)) != 0;
    };
    const uint32_t dimensions = dimension_count(access_.dimension);
    if (has(spv::ImageOperandsMask::Bias)) add(access_.bias, words[at++], 1);
    if (has(spv::ImageOperandsMask::Lod)) add(access_.lod, words[at++], 1);
    if (has(spv::ImageOperandsMask::Grad)) {
      add(access_.gradient_x, words[at++], dimensions);
      add(access_.gradient_y, words[at++], dimensions);
    }
    if (has(spv::ImageOperandsMask::ConstOffset)) add(access_.offset, words[at++], dimensions);
    if (has(spv::ImageOperandsMask::Offset)) add(access_.offset, words[at++], dimensions);
    const Id offsets = has(spv::ImageOperandsMask::ConstOffsets) ? words[at++] : 0;
    if (has(spv::ImageOperandsMask::Sample)) add(access_.sample, words[at++], 1);
    if (has(spv::ImageOperandsMask::MinLod)) add(access_.min_lod, words[at], 1);
    return offsets;
  }

  Value emit(Op op, Type type) {
    const uint32_t index = intern(t_.module.image_accesses, access_);
    const bool may_change = op >= Op::kImageWrite ||
                            (op == Op::kImageRead && access_.dimension != Dimension::kAttachment);
    return may_change ? t_.builder.append(op, type, operands_, index)
                      : t_.builder.reusable(op, type, operands_, index);
  }

  // A result of 64 bits has only its low word read.
  Number result(Value results, NumberType type, uint32_t component) {
    const NumberType word{type.word};
    Number number{&t_.builder, word, t_.builder.extract(word.word, results, component)};
    if (!is_float(word.word) && word.bits() < 32)
      number = convert({&t_.builder, kInt, number.low}, word);
    return convert(number, type);
  }

  void put_results(Op op, Id type_id) {
    const NumberType type = t_.types[type_id].number;
    if (t_.types[type_id].words > kTexelComponents * type.words())
      malformed("a texel is too large");
    const Value results = emit(op, type.word);
    t_.put_each(type_id, [&](uint32_t i) { return result(results, type, i); });
  }

 private:
  uint32_t resource_of(Value handle) const {
    const std::optional<uint32_t> resource = t_.builder.constant_bits(handle);
    if (!resource) unsupported("an image or sampler that may come from several bindings");
    if (*resource >= t_.module.resources.size()) malformed("an image has no binding");
    return *resource;
  }

  static Number widened(const Number& number) {
    return is_float(number.type.word) ? number : convert(number, kInt, Sign::kSigned);
  }

  Translation& t_;
  ImageAccess access_;
  std::vector<Value> operands_;
};

ImageInstruction begin_image_instruction(Translation& t, Id image) {
  const SpirvType& type = t.type_of(image);
  if (type.kind != TypeKind::kImage && type.kind != TypeKind::kSampledImage) {
    malformed("an operand is not an image");
  }
  return {t, type, std::span(t.words).subspan(t.object(image).first, type.words)};
}

// One gather for each of four offsets, of which the last texel is taken.
void put_offset_gathers(Translation& t, const ImageInstruction& common, Id type, Id offsets) {
  constexpr uint32_t kTexelAtOffset = 3;
  const Object& array = t.object(offsets);
  const NumberType number = t.types[type].number;
  t.put_each(type, [&](uint32_t i) {
    ImageInstruction gather = common;
    gather.add(gather.access().offset, std::array{t.word(array, 2 * i), t.word(array, 2 * i + 1)});
    return gather.result(gather.emit(Op::kGather, number.word), number, kTexelAtOffset);
  });
}

void translate_sample(Translation& t, Words words) {
  const spv::Op op = words.op();
  const bool gathers = op == spv::Op::OpImageGather || op == spv::Op::OpImageDrefGather;
  const bool projects = op >= spv::Op::OpImageSampleProjImplicitLod &&
                        op <= spv::Op::OpImageSampleProjDrefExplicitLod;
  const bool compares =
      op == spv::Op::OpImageSampleDrefImplicitLod || op == spv::Op::OpImageSampleDrefExplicitLod ||
      op == spv::Op::OpImageSampleProjDrefImplicitLod ||
      op == spv::Op::OpImageSampleProjDrefExplicitLod || op == spv::Op::OpImageDrefGather;
  ImageInstruction sample = begin_image_instruction(t, words[3]);
  ImageAccess& access = sample.access();
  if (access.sampler == kNone) malformed("an image is sampled without a sampler");
  const uint32_t dimensions = dimension_count(access.dimension);
  const Number scale = projects ? compute(Op::kRcp, t.numbers(words[4])[dimensions]) : Number{};
  sample.add(access.coordinates, words[4], dimensions + (access.arrayed ? 1 : 0),
             projects ? &scale : nullptr);
  if (op == spv::Op::OpImageQueryLod) return sample.put_results(Op::kQueryLod, words[1]);
  uint32_t at = 5;
  if (compares) sample.add(access.reference, words[at++], 1, projects ? &scale : nullptr);
  if (op == spv::Op::OpImageGather)
    access.gather_component = t.constant(words[at++]) % kTexelComponents;
  if (const Id offsets = sample.add_optional_operands(words, at)) {
    return put_offset_gathers(t, sample, words[1], offsets);
  }
  sample.put_results(gathers ? Op::kGather : Op::kSample, words[1]);
}

void translate_texel_access(Translation& t, Words words) {
  const bool writes = words.op() == spv::Op::OpImageWrite;
  ImageInstruction texel = begin_image_instruction(t, words[writes ? 1 : 3]);
  texel.add_texel_coordinates(words[writes ? 2 : 4]);
  texel.add_optional_operands(words, writes ? 4 : 5);
  if (writes) {
    texel.add(texel.access().data, words[3], kTexelComponents);
    texel.emit(Op::kImageWrite, t.numbers(words[3]).type().word);
  } else {
    texel.put_results(words.op() == spv::Op::OpImageFetch ? Op::kFetch : Op::kImageRead, words[1]);
  }
}

void translate_query(Translation& t, Words words, Op op) {
  ImageInstruction query = begin_image_instruction(t, words[3]);
  if (words.op() == spv::Op::OpImageQuerySizeLod) query.add(query.access().lod, words[4], 1);
  query.put_results(op, words[1]);
}

}  // namespace

Value image_atomic(Translation& t, Words texel_pointer, const AccessRequest& request) {
  const Place image = place_of(t, texel_pointer[3]);
  if (image.variable == nullptr || image.variable->home != Home::kDescriptor) {
    malformed("an operand is not an image");
  }
  ImageInstruction atomic(t, t.types[image.type],
                          std::array{t.builder.integer(image.variable->base), image.second_word});
  atomic.access().atomic = request.atomic;
  atomic.add_texel_coordinates(texel_pointer[4]);
  atomic.add(atomic.access().data, request.data);
  return atomic.emit(Op::kImageAtomic, request.type);
}

bool translate_image(Translation& t, Words words) {
  const spv::Op op = words.op();
  switch (op) {
    case spv::Op::OpImageGather:
    case spv::Op::OpImageDrefGather:
    case spv::Op::OpImageQueryLod: translate_sample(t, words); break;
    case spv::Op::OpImageFetch:
    case spv::Op::OpImageRead:
    case spv::Op::OpImageWrite: translate_texel_access(t, words); break;
    case spv::Op::OpImageQuerySize:
    case spv::Op::OpImageQuerySizeLod: translate_query(t, words, Op::kQuerySize); break;
    case spv::Op::OpImageQueryLevels: translate_query(t, words, Op::kQueryLevels); break;
    case spv::Op::OpImageQuerySamples: translate_query(t, words, Op::kQuerySamples); break;
    default:
      if (op >= spv::Op::OpImageSparseSampleImplicitLod &&
          op <= spv::Op::OpImageSparseTexelsResident) {
        unsupported("sparse images");
      }
      if (op < spv::Op::OpImageSampleImplicitLod ||
          op > spv::Op::OpImageSampleProjDrefExplicitLod) {
        return false;
      }
      translate_sample(t, words);
  }
  return true;
}

}  // namespace tilecast::shader
