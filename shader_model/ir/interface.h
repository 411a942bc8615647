// What a shader takes, gives and does, as far as the pipeline around it cares.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tilecast::shader {

enum class Stage : uint8_t { kVertex, kFragment, kCompute };

enum class BuiltIn : uint8_t {
  kNone,
  kPosition,
  kPointSize,
  kClipDistance,
  kCullDistance,
  kLayer,
  kViewportIndex,
  kVertexIndex,
  kInstanceIndex,
  kBaseVertex,
  kBaseInstance,
  kDrawIndex,
  kViewIndex,
  kFragCoord,
  kPointCoord,
  kFrontFacing,
  kPrimitiveId,
  kSampleId,
  kSamplePosition,
  kSampleMask,
  kHelperInvocation,
  kFragDepth,
  kFragStencilRef,
  kLocalInvocationId,
  kLocalInvocationIndex,
  kGlobalInvocationId,
  kWorkgroupId,
  kNumWorkgroups,
};

enum class Interpolation : uint8_t { kSmooth, kNoPerspective, kFlat };

// One scalar that enters or leaves a shader. It travels as 32 bits whatever its declared width: a
// float, an integer, or all ones for true.
struct Slot {
  BuiltIn built_in = BuiltIn::kNone;
  uint32_t location = 0;   // if it is not a built-in
  uint32_t component = 0;  // of the location, or of the built-in vector or array
  bool integer = false;
  bool half_precision = false;  // a 16-bit type, or RelaxedPrecision
  Interpolation interpolation = Interpolation::kSmooth;
  bool centroid = false;
  bool per_sample = false;
};

enum class DepthLayout : uint8_t { kAny, kGreater, kLess, kUnchanged };

struct Interface {
  Stage stage = Stage::kVertex;
  std::vector<Slot> inputs;   // only those that are read
  std::vector<Slot> outputs;  // only those that are written
  std::array<uint32_t, 3> workgroup_size{1, 1, 1};
  uint32_t shared_bytes = 0;
  bool discards = false;
  bool writes_depth = false;
  bool writes_stencil = false;
  bool writes_sample_mask = false;
  bool writes_memory = false;
  bool reads_input_attachments = false;
  bool reads_coverage = false;  // centroid, the sample mask or the helper flag
  bool runs_per_sample = false;
  bool early_fragment_tests = false;
  DepthLayout depth_layout = DepthLayout::kAny;
};

struct SpecialisationValue {
  uint32_t constant_id = 0;
  uint64_t bits = 0;
};

struct EntryPoint {
  std::string name;  // empty: the module's first
  std::vector<SpecialisationValue> specialisations;
  std::optional<Stage> stage;    // tells apart entry points of one name
  uint32_t subgroup_lanes = 16;  // a power of two from 4 to 128
};

struct Module;

// One entry point as IR. Throws InputError for malformed SPIR-V and for what is not supported.
std::shared_ptr<const Module> parse_spirv(std::span<const std::byte> spirv,
                                          const EntryPoint& entry);

const Interface& interface_of(const Module& module);

}  // namespace tilecast::shader
