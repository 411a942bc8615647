// How much each corner of a primitive weighs at a pixel.
#pragma once

#include <array>
#include <cstdint>

#include "frontend/input/viewport.h"

namespace tilecast::frontend {

struct ClipPosition {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;
};

// A value that is linear on the screen, about a pixel near the primitive.
struct ScreenPlane {
  float per_x = 0;
  float per_y = 0;
  float at_origin = 0;
};

// Each corner's barycentric coordinate divided by its w. Their sum is 1 / w.
using CornerWeights = std::array<ScreenPlane, 3>;

struct PrimitiveCorners {
  uint32_t count = 3;
  std::array<ClipPosition, 3> positions;
};

// Works on clip coordinates, so a triangle that crosses the eye's plane needs no clipping.
CornerWeights corner_weights(const PrimitiveCorners& corners, const ViewportTransform& viewport,
                             double origin_x_px, double origin_y_px);

}  // namespace tilecast::frontend
