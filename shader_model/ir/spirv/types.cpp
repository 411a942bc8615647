#include "shader_model/ir/spirv/types.h"

#include <algorithm>

namespace tilecast::shader {
namespace {

constexpr uint32_t kMaxTypeDepth = 64;

uint32_t capped(uint64_t size) { return std::min<uint64_t>(size, kHugeType); }

SpirvType scalar_type(NumberType number) {
  return {.kind = TypeKind::kScalar,
          .number = number,
          .length = 1,
          .words = number.words(),
          .packed_bytes = number.bits() / 8};
}

NumberType number_type(bool floating, uint32_t bits) {
  if (bits == 32 || bits == 64) return {floating ? Type::kFloat32 : Type::kInt32, bits == 64};
  if (bits == 16) return {floating ? Type::kFloat16 : Type::kInt16};
  if (bits != 8 || floating) malformed("a scalar type has an odd width");
  return {Type::kInt8};
}

Dimension dimension_of(spv::Dim dim) {
  switch (dim) {
    case spv::Dim::Dim1D: return Dimension::k1D;
    case spv::Dim::Dim2D:
    case spv::Dim::Rect: return Dimension::k2D;
    case spv::Dim::Dim3D: return Dimension::k3D;
    case spv::Dim::Cube: return Dimension::kCube;
    case spv::Dim::Buffer: return Dimension::kBuffer;
    case spv::Dim::SubpassData: return Dimension::kAttachment;
    default: unsupported("an image of an unknown dimension");
  }
}

}  // namespace

bool Types::declares(spv::Op op) {
  return op >= spv::Op::OpTypeVoid && op <= spv::Op::OpTypeForwardPointer;
}

void Types::declare(Words words, uint32_t length) {
  SpirvType type = describe(words, length);
  if (type.depth > kMaxTypeDepth) malformed("its types nest too deeply");
  uint32_t& index = indices_[source_.checked(words[1])];
  if (index == kNone) {
    index = types_.size();
    types_.push_back(std::move(type));
  } else if (types_[index].kind == TypeKind::kPointer && type.storage == types_[index].storage) {
    types_[index] = std::move(type);  // completes a forward declaration
  } else {
    malformed("a type is declared twice");
  }
}

SpirvType Types::describe(Words words, uint32_t length) const {
  const auto stride = [&] {
    return source_.decoration(words[1], spv::Decoration::ArrayStride).value_or(0);
  };
  switch (words.op()) {
    case spv::Op::OpTypeVoid:
    case spv::Op::OpTypeFunction: return {};
    case spv::Op::OpTypeBool: return scalar_type(kBool);
    case spv::Op::OpTypeInt: return scalar_type(number_type(false, words[2]));
    case spv::Op::OpTypeFloat: return scalar_type(number_type(true, words[2]));
    case spv::Op::OpTypeVector:
    case spv::Op::OpTypeMatrix: {
      const bool vector = words.op() == spv::Op::OpTypeVector;
      if ((*this)[words[2]].kind != (vector ? TypeKind::kScalar : TypeKind::kVector) ||
          words[3] < 2 || words[3] > 4) {
        malformed("a vector or matrix type has an odd shape");
      }
      return repeated(vector ? TypeKind::kVector : TypeKind::kMatrix, words[2], words[3]);
    }
    case spv::Op::OpTypeArray:
    case spv::Op::OpTypeRuntimeArray: {
      SpirvType type = repeated(TypeKind::kArray, words[2], length);
      type.stride_bytes = stride();
      return type;
    }
    case spv::Op::OpTypeStruct: return structure(words);
    case spv::Op::OpTypeForwardPointer:
    case spv::Op::OpTypePointer:
      return {.kind = TypeKind::kPointer,
              .element = words.size() > 3 ? words[3] : 0,
              .words = kPointerWords,
              .packed_bytes = sizeof(uint64_t),
              .stride_bytes = stride(),
              .storage = static_cast<spv::StorageClass>(words[2])};
    case spv::Op::OpTypeImage:
      return {.kind = TypeKind::kImage,
              .number = (*this)[words[2]].number,
              .words = kHandleWords,
              .descriptors = 1,
              .dimension = dimension_of(static_cast<spv::Dim>(words[3])),
              .arrayed = words[5] != 0,
              .multisampled = words[6] != 0};
    case spv::Op::OpTypeSampler:
      return {.kind = TypeKind::kSampler, .words = kHandleWords, .descriptors = 1};
    case spv::Op::OpTypeSampledImage: {
      SpirvType type = (*this)[words[2]];
      if (type.kind != TypeKind::kImage) malformed("a sampled image type has no image");
      type.kind = TypeKind::kSampledImage;
      type.words = 2 * kHandleWords;
      return type;
    }
    default: unsupported("a type of OpenCL's");
  }
}

SpirvType Types::repeated(TypeKind kind, Id element, uint32_t length) const {
  const SpirvType& inner = (*this)[element];
  return {.kind = kind,
          .number = inner.number,
          .element = element,
          .length = length,
          .words = capped(uint64_t{inner.words} * length),
          .packed_bytes = capped(uint64_t{inner.packed_bytes} * length),
          .descriptors = capped(uint64_t{inner.descriptors} * std::max(length, 1U)),
          .depth = inner.depth + 1};
}

SpirvType Types::structure(Words words) const {
  constexpr uint32_t kMemberAlignment = 4;
  SpirvType type{.kind = TypeKind::kStruct, .length = words.size() - 2};
  type.members.reserve(type.length);
  for (const Id id : words.from(2)) {
    const SpirvType& member = (*this)[id];
    type.members.push_back({id, type.words, type.packed_bytes});
    type.words = capped(type.words + uint64_t{member.words});
    type.packed_bytes =
        capped((type.packed_bytes + uint64_t{member.packed_bytes} + kMemberAlignment - 1) &
               ~uint64_t{kMemberAlignment - 1});
    type.depth = std::max(type.depth, member.depth + 1);
  }
  source_.for_each_decoration(words[1], [&](const Decoration& decoration) {
    const spv::Decoration kind = decoration.kind;
    if (kind == spv::Decoration::Block || kind == spv::Decoration::BufferBlock)
      type.descriptors = 1;
    if (decoration.member >= type.length) return;
    Member& member = type.members[decoration.member];
    if (kind == spv::Decoration::Offset) member.offset_bytes = decoration.value;
    if (kind == spv::Decoration::MatrixStride) member.matrix.stride_bytes = decoration.value;
    if (kind == spv::Decoration::RowMajor) member.matrix.row_major = true;
  });
  return type;
}

}  // namespace tilecast::shader
