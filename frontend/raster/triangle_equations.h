// A triangle as three edges and a depth plane, about the corner of a bin.
#pragma once

#include <algorithm>
#include <cmath>

#include "frontend/geometry/screen_triangle.h"

namespace tilecast::frontend {

// A sample of pixel (x, y) is inside where per_x * x + per_y * y + constant(sample) is not
// negative.
struct Edge {
  int32_t per_x = 0;
  int32_t per_y = 0;
  int64_t at_corner = 0;  // in subpixels squared

  // Far beyond what a bin's pixels can add, so limiting it changes no sign.
  int32_t constant(SubpixelPoint sample) const {
    constexpr int64_t kLimit = 1 << 30;
    const int64_t exact = at_corner + int64_t{per_x} * sample.x + int64_t{per_y} * sample.y;
    return static_cast<int32_t>(std::clamp(exact >> kSubpixelBits, -kLimit, kLimit));
  }
};

// Of a clockwise triangle. Samples exactly on it belong to top and left edges only.
inline Edge edge_between(SubpixelPoint from, SubpixelPoint to) {
  const int32_t per_x = from.y - to.y;
  const int32_t per_y = to.x - from.x;
  const bool top_or_left = per_x + (per_y > 0 ? 1 : 0) > 0;
  return {per_x, per_y, -int64_t{per_x} * from.x - int64_t{per_y} * from.y - (top_or_left ? 0 : 1)};
}

// Depth is at_origin + per_x * (x - x_px) + per_y * (y - y_px).
struct DepthPlane {
  float x_px = 0;
  float y_px = 0;
  float at_origin = 0;
  float per_x = 0;
  float per_y = 0;
};

// From the unsnapped corners, so that triangles in one plane agree as closely as they can.
inline DepthPlane depth_plane(const ScreenTriangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const ScreenPoint to_b{b.x_px - a.x_px, b.y_px - a.y_px, b.depth - a.depth};
  const ScreenPoint to_c{c.x_px - a.x_px, c.y_px - a.y_px, c.depth - a.depth};
  const float area = to_b.x_px * to_c.y_px - to_c.x_px * to_b.y_px;
  const float inverse_area = area == 0 ? 0 : 1 / area;
  return {a.x_px, a.y_px, a.depth, (to_b.depth * to_c.y_px - to_c.depth * to_b.y_px) * inverse_area,
          (to_c.depth * to_b.x_px - to_b.depth * to_c.x_px) * inverse_area};
}

inline float depth_bias(const RasterState& raster, const ScreenTriangle& triangle,
                        const DepthPlane& plane, float depth_steps) {
  const auto& [a, b, c] = triangle.corners;
  const float deepest = std::max({std::abs(a.depth), std::abs(b.depth), std::abs(c.depth)});
  constexpr uint32_t kExponentBits = 0x7F800000;
  // Vulkan leaves the unit to the driver, up to two steps for a normalised format.
  const float unit =
      depth_steps != 0
          ? 2 / depth_steps
          : std::bit_cast<float>(std::bit_cast<uint32_t>(deepest) & kExponentBits) * 0x1p-23F;
  const float bias =
      raster.depth_bias_constant * unit +
      raster.depth_bias_slope * std::max(std::abs(plane.per_x), std::abs(plane.per_y));
  if (raster.depth_bias_clamp == 0) return bias;
  return raster.depth_bias_clamp > 0 ? std::min(bias, raster.depth_bias_clamp)
                                     : std::max(bias, raster.depth_bias_clamp);
}

}  // namespace tilecast::frontend
