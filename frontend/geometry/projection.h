// From clip coordinates to the screen.
#pragma once

#include <array>
#include <cstdint>

#include "frontend/geometry/screen_triangle.h"
#include "frontend/input/viewport.h"

namespace tilecast::frontend {

// Bits of an outcode, each set for a vertex outside a plane.
namespace outcode {
inline constexpr uint32_t kNear = 1 << 0;
inline constexpr uint32_t kFar = 1 << 1;
inline constexpr uint32_t kBehindEye = 1 << 2;
inline constexpr uint32_t kGuardBand = 1 << 3;  // any of its four sides
inline constexpr uint32_t kNotFinite = 1 << 4;
inline constexpr uint32_t kLeft = 1 << 5;  // then right, top and bottom
inline constexpr uint32_t kMaxDistances = 8;
inline constexpr uint32_t kFirstClipDistance = 1 << 9;
inline constexpr uint32_t kFirstCullDistance = kFirstClipDistance << kMaxDistances;
inline constexpr uint32_t kClipDistances = kFirstCullDistance - kFirstClipDistance;
// Planes that hardware clips at, unlike the sides.
inline constexpr uint32_t kCutting = kNear | kFar | kBehindEye | kClipDistances;
inline constexpr uint32_t kNeedsClipping = kCutting | kGuardBand | kNotFinite;
}  // namespace outcode

struct ClipVolume {
  ViewportTransform viewport;
  std::array<float, 2> guard_band{};  // the largest |x| / w and |y| / w left unclipped
  bool depth_clip = true;
  float near_per_w = 0;  // the near plane is z = near_per_w * w
};

ClipVolume clip_volume(const DrawState& state);

inline constexpr float kSmallestW = 1e-20F;

// Screen coordinates are kept within these whatever the viewport, so that no integer overflows.
inline constexpr float kLowestPx = -2 * kGuardBandPx;
inline constexpr float kHighestPx = kMaxSidePx + 2 * kGuardBandPx - 1;

struct ProjectedVertex {
  ScreenPoint point;
  uint32_t outcode = 0;
};

// Reads and writes `count` rounded up to a multiple of 8.
void project(const ClipVolume& volume, const std::array<const float*, 4>& clip_xyzw, size_t count,
             ProjectedVertex* projected, SubpixelPoint* snapped);

}  // namespace tilecast::frontend
