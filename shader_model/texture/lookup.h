// The first step of an image instruction: where in the texture each lane looks, and at which level.
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/texture/levels.h"

namespace tilecast::shader {

template <class T>
struct alignas(32) PerLane : std::array<T, kImageOpLanes> {};

inline constexpr uint32_t kQuadLanes = 4;
inline constexpr float kNoLevel = -2;  // far enough from every level to give it no weight

// Values follow lavapipe, against which alpha tests are checked. Footprints follow the
// specification's model of hardware, which takes a row of probes for anisotropy.
enum class LookupPurpose : uint8_t { kValues, kFootprint, kLodQuery };

struct Lookup {
  uint32_t lanes = 0;   // rounded up to whole vectors
  uint32_t levels = 0;  // a mask of those that some lane reads
  bool any_linear = false;
  bool elliptical = false;     // to be filtered by filter_ellipses()
  PerLane<float> position[3];  // within the face, for a cube
  PerLane<int32_t> layer;      // counting each face
  // With the fraction that blends in the next level, or kNoLevel for a lane that reads nothing.
  PerLane<float> level;
  PerLane<int32_t> linear;  // all ones where filtered within a level
  // The rest is set only where needed. Derivatives are in texels of the first level.
  PerLane<float> ddx[3];
  PerLane<float> ddy[3];
  PerLane<float> anisotropy;  // for footprints: the ratio that the probes cover
  PerLane<float> lod;         // for queries: before clamping
};

// One image instruction with what it reads.
struct TextureAccess {
  const Texture::Levels& texture;
  const Sampler& sampler;
  const ImageOp& op;

  bool normalized() const { return op.kind != ImageOpKind::kFetch && !sampler.unnormalized; }
};

void locate(const TextureAccess& access, LookupPurpose purpose, Lookup& lookup);

}  // namespace tilecast::shader
