// The locations and built-ins of input and output variables.

#include <algorithm>
#include <string>

#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

constexpr size_t kMaxInterfaceWords = 4096;
constexpr uint32_t kLocationComponents = 4;

BuiltIn built_in_of(spv::BuiltIn built_in) {
  switch (built_in) {
    case spv::BuiltIn::Position: return BuiltIn::kPosition;
    case spv::BuiltIn::PointSize: return BuiltIn::kPointSize;
    case spv::BuiltIn::ClipDistance: return BuiltIn::kClipDistance;
    case spv::BuiltIn::CullDistance: return BuiltIn::kCullDistance;
    case spv::BuiltIn::Layer: return BuiltIn::kLayer;
    case spv::BuiltIn::ViewportIndex: return BuiltIn::kViewportIndex;
    case spv::BuiltIn::VertexId:
    case spv::BuiltIn::VertexIndex: return BuiltIn::kVertexIndex;
    case spv::BuiltIn::InstanceId:
    case spv::BuiltIn::InstanceIndex: return BuiltIn::kInstanceIndex;
    case spv::BuiltIn::BaseVertex: return BuiltIn::kBaseVertex;
    case spv::BuiltIn::BaseInstance: return BuiltIn::kBaseInstance;
    case spv::BuiltIn::DrawIndex: return BuiltIn::kDrawIndex;
    case spv::BuiltIn::ViewIndex: return BuiltIn::kViewIndex;
    case spv::BuiltIn::FragCoord: return BuiltIn::kFragCoord;
    case spv::BuiltIn::PointCoord: return BuiltIn::kPointCoord;
    case spv::BuiltIn::FrontFacing: return BuiltIn::kFrontFacing;
    case spv::BuiltIn::PrimitiveId: return BuiltIn::kPrimitiveId;
    case spv::BuiltIn::SampleId: return BuiltIn::kSampleId;
    case spv::BuiltIn::SamplePosition: return BuiltIn::kSamplePosition;
    case spv::BuiltIn::SampleMask: return BuiltIn::kSampleMask;
    case spv::BuiltIn::FragDepth: return BuiltIn::kFragDepth;
    case spv::BuiltIn::FragStencilRefEXT: return BuiltIn::kFragStencilRef;
    case spv::BuiltIn::LocalInvocationId: return BuiltIn::kLocalInvocationId;
    case spv::BuiltIn::LocalInvocationIndex: return BuiltIn::kLocalInvocationIndex;
    case spv::BuiltIn::GlobalInvocationId: return BuiltIn::kGlobalInvocationId;
    case spv::BuiltIn::WorkgroupId: return BuiltIn::kWorkgroupId;
    case spv::BuiltIn::NumWorkgroups: return BuiltIn::kNumWorkgroups;
    default: return BuiltIn::kNone;
  }
}

void apply_decoration(const Decoration& decoration, InterfaceWord& word) {
  Slot& slot = word.slot;
  switch (decoration.kind) {
    case spv::Decoration::BuiltIn:
      word.built_in = static_cast<spv::BuiltIn>(decoration.value);
      slot = {.built_in = built_in_of(word.built_in), .half_precision = slot.half_precision};
      break;
    case spv::Decoration::Location: slot.location = decoration.value; break;
    case spv::Decoration::Component: slot.component = decoration.value % kLocationComponents; break;
    case spv::Decoration::Flat: slot.interpolation = Interpolation::kFlat; break;
    case spv::Decoration::NoPerspective: slot.interpolation = Interpolation::kNoPerspective; break;
    case spv::Decoration::Centroid: slot.centroid = true; break;
    case spv::Decoration::Sample: slot.per_sample = true; break;
    case spv::Decoration::RelaxedPrecision: slot.half_precision = true; break;
    default: break;
  }
}

void decorate_word(Translation& t, Id id, uint32_t member, InterfaceWord& word) {
  t.source.for_each_decoration(id, [&](const Decoration& decoration) {
    t.builder.charge(1);
    if (decoration.member == member) apply_decoration(decoration, word);
  });
}

// Appends the words of a type. `next` moves on to the location or built-in component after them.
void describe_words(Translation& t, Id type_id, InterfaceWord& next,
                    std::vector<InterfaceWord>& into) {
  const SpirvType& type = t.types[type_id];
  t.builder.charge(1);
  if (type.kind == TypeKind::kStruct) {
    for (uint32_t index = 0; index < type.length; ++index) {
      InterfaceWord member = next;
      decorate_word(t, type_id, index, member);
      describe_words(t, type.members[index].type, member, into);
      next.slot.location = member.slot.location;
    }
    return;
  }
  if (type.kind == TypeKind::kArray || type.kind == TypeKind::kMatrix) {
    for (uint32_t index = 0; index < type.length; ++index)
      describe_words(t, type.element, next, into);
    return;
  }
  if (!type.is_numeric()) unsupported("an input or output that is not made of numbers");
  InterfaceWord word = next;
  word.type = type.number.wide ? Type::kInt32 : type.number.word;
  word.slot.integer = !is_float(word.type);
  word.slot.half_precision |= size_bytes(word.type) < sizeof(uint32_t);
  const bool located = next.built_in == spv::BuiltIn::Max;
  for (uint32_t index = 0; index < type.words; ++index, ++word.slot.component) {
    if (located && word.slot.component == kLocationComponents) {
      word.slot.component = 0;
      ++word.slot.location;
    }
    into.push_back(word);
  }
  if (located) {
    next.slot.location = word.slot.location + 1;
  } else {
    next.slot.component = word.slot.component;
  }
}

// A built-in that the shader need not have declared.
Number implied_input(Translation& t, spv::BuiltIn built_in, uint32_t component, NumberType type) {
  const auto found = std::ranges::find_if(t.inputs, [&](const InterfaceWord& word) {
    return word.built_in == built_in && word.slot.component == component;
  });
  const size_t index = found - t.inputs.begin();
  t.builder.charge(index / kWordsPerUnitOfWork);
  if (found == t.inputs.end()) {
    const Slot slot{
        .built_in = built_in_of(built_in), .component = component, .integer = type == kInt};
    t.inputs.push_back({slot, type.word, built_in});
  }
  return {&t.builder, type, read_input(t, index)};
}

// The built-ins that the pipeline need not supply.
Value derive_built_in(Translation& t, spv::BuiltIn built_in, uint32_t component) {
  const uint32_t lanes = t.module.subgroup_lanes;
  const std::array<uint32_t, 3>& size = t.module.interface.workgroup_size;
  switch (built_in) {
    case spv::BuiltIn::HelperInvocation: return t.builder.append(Op::kIsHelper, Type::kBool, {});
    case spv::BuiltIn::SubgroupLocalInvocationId:
      return t.builder.reusable(Op::kLaneIndex, Type::kInt32, {});
    case spv::BuiltIn::SubgroupSize: return t.builder.integer(lanes);
    case spv::BuiltIn::NumSubgroups:
      return t.builder.integer((size[0] * size[1] * size[2] + lanes - 1) / lanes);
    case spv::BuiltIn::SubgroupId:
      return compute(Op::kUDiv, implied_input(t, spv::BuiltIn::LocalInvocationIndex, 0, kInt),
                     t.integer(lanes))
          .low;
    case spv::BuiltIn::SubgroupEqMask:
    case spv::BuiltIn::SubgroupGeMask:
    case spv::BuiltIn::SubgroupGtMask:
    case spv::BuiltIn::SubgroupLeMask:
    case spv::BuiltIn::SubgroupLtMask: return lane_mask_word(t, built_in, component).low;
    case spv::BuiltIn::WorkgroupSize: return t.builder.integer(size[component % size.size()]);
    case spv::BuiltIn::DeviceIndex:
    case spv::BuiltIn::ShadingRateKHR: return t.builder.integer(0);
    case spv::BuiltIn::FragSizeEXT:
    case spv::BuiltIn::FragInvocationCountEXT: return t.builder.integer(1);
    default: unsupported("built-in " + std::to_string(static_cast<uint32_t>(built_in)));
  }
}

}  // namespace

void describe_interface(Translation& t, const Variable& variable,
                        std::vector<InterfaceWord>& into) {
  if (into.size() + t.types[variable.type].words > kMaxInterfaceWords) {
    malformed("it has too many inputs or outputs");
  }
  InterfaceWord next{.slot = {.half_precision = t.source.facts(variable.id).relaxed}};
  decorate_word(t, variable.id, kNone, next);
  // The second source of dual-source blending takes the next location.
  next.slot.location += t.source.decoration(variable.id, spv::Decoration::Index).value_or(0);
  describe_words(t, variable.type, next, into);
}

Value pixel_coordinate(Translation& t, uint32_t axis) {
  return convert(implied_input(t, spv::BuiltIn::FragCoord, axis, kFloat), kInt, Sign::kSigned).low;
}

Value read_input(Translation& t, uint32_t index) {
  const InterfaceWord input = t.inputs[index];
  if (input.built_in != spv::BuiltIn::Max && input.slot.built_in == BuiltIn::kNone) {
    return derive_built_in(t, input.built_in, input.slot.component);
  }
  const Builder::Origin origin = t.builder.origin();
  t.builder.origin() = {.relaxed = input.slot.half_precision,
                        .component = static_cast<uint8_t>(input.slot.component),
                        .source = origin.source};
  Value value = t.builder.reusable(Op::kInput, input.type, {}, index);
  t.builder.origin() = origin;
  if (input.type == Type::kInt8 || input.type == Type::kInt16) {
    value = convert({&t.builder, kInt, value}, {input.type}).low;
  }
  return value;
}

}  // namespace tilecast::shader
