#pragma once

#include <vector>

#include "shader_model/ir/build/number.h"
#include "shader_model/ir/spirv/source.h"

namespace tilecast::shader {

enum class TypeKind : uint8_t {
  kVoid,
  kScalar,
  kVector,
  kMatrix,
  kArray,
  kStruct,
  kPointer,
  kImage,
  kSampler,
  kSampledImage,
};

// Every value is a row of IR words: its scalars in order, and these for what has none.
inline constexpr uint32_t kPointerWords = 3;  // variable, descriptor element and byte offset
inline constexpr uint32_t kHandleWords = 2;   // resource and descriptor element

// How a matrix lies in a buffer. It belongs to the struct member, not to the matrix type.
struct MatrixLayout {
  uint32_t stride_bytes = 0;  // zero: packed columns
  bool row_major = false;
};

struct Member {
  Id type = 0;
  uint32_t first_word = 0;
  uint32_t packed_offset_bytes = 0;
  uint32_t offset_bytes = kNone;  // as decorated
  MatrixLayout matrix;
};

struct SpirvType {
  TypeKind kind = TypeKind::kVoid;
  NumberType number;    // of a scalar, vector or matrix, or of an image's texels
  Id element = 0;       // a vector's scalar, a matrix's column, or what is pointed to or sampled
  uint32_t length = 0;  // zero for a runtime array
  uint32_t words = 0;   // saturates at kHugeType
  uint32_t packed_bytes = 0;
  uint32_t stride_bytes = 0;  // as decorated
  uint32_t descriptors = 0;   // in a block, an image, a sampler or an array of those
  uint32_t depth = 0;
  std::vector<Member> members;
  spv::StorageClass storage = spv::StorageClass::Max;
  Dimension dimension = Dimension::k2D;
  bool arrayed = false;
  bool multisampled = false;

  bool is_numeric() const { return kind >= TypeKind::kScalar && kind <= TypeKind::kMatrix; }
  bool is_device_pointer() const { return storage == spv::StorageClass::PhysicalStorageBuffer; }
};

inline constexpr uint32_t kHugeType = 1U << 30;

class Types {
 public:
  explicit Types(const Source& source) : source_(source), indices_(source.id_bound(), kNone) {}

  static bool declares(spv::Op op);
  // `length` is that of an OpTypeArray.
  void declare(Words words, uint32_t length);

  const SpirvType& operator[](Id id) const {
    const uint32_t index = indices_[source_.checked(id)];
    if (index == kNone) malformed("a type is missing");
    return types_[index];
  }

 private:
  SpirvType describe(Words words, uint32_t length) const;
  SpirvType repeated(TypeKind kind, Id element, uint32_t length) const;
  SpirvType structure(Words words) const;

  const Source& source_;
  std::vector<uint32_t> indices_;
  std::vector<SpirvType> types_;
};

}  // namespace tilecast::shader
