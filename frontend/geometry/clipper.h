// Cuts the rare primitive that crosses the near, far or a user's plane, or leaves the guard band.
#pragma once

#include <array>
#include <span>

#include "frontend/geometry/projection.h"

namespace tilecast::frontend {

// x, y, z, w and then the clip distances.
using ClipVertex = std::array<float, 4 + outcode::kMaxDistances>;

// Each of the 15 planes adds at most one corner to a triangle.
inline constexpr size_t kMaxClippedCorners = 24;

struct ClippedPolygon {
  std::array<ProjectedVertex, kMaxClippedCorners> corners;
  size_t count = 0;
};

// Clips a line or a triangle at the planes of `outcodes`.
ClippedPolygon clip(const ClipVolume& volume, std::span<const ClipVertex> corners,
                    uint32_t outcodes);

}  // namespace tilecast::frontend
