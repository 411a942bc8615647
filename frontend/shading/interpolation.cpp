#include "frontend/shading/interpolation.h"

namespace tilecast::frontend {
namespace {

// Pixels from the origin, times w.
struct Homogeneous {
  double x;
  double y;
  double w;
};

ScreenPlane scaled_plane(double per_x, double per_y, double at_origin, double scale) {
  return {static_cast<float>(per_x * scale), static_cast<float>(per_y * scale),
          static_cast<float>(at_origin * scale)};
}

// The rows of the inverse of the matrix whose columns are the corners.
CornerWeights triangle_weights(const std::array<Homogeneous, 3>& corners) {
  const auto cross = [&](size_t i) {
    const Homogeneous& a = corners[(i + 1) % 3];
    const Homogeneous& b = corners[(i + 2) % 3];
    return Homogeneous{a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
  };
  const std::array rows = {cross(0), cross(1), cross(2)};
  const double scale =
      1 / (rows[0].x * corners[0].x + rows[0].y * corners[0].y + rows[0].w * corners[0].w);
  CornerWeights weights;
  for (size_t i = 0; i < 3; ++i) weights[i] = scaled_plane(rows[i].x, rows[i].y, rows[i].w, scale);
  return weights;
}

// A line is a triangle whose third corner lies infinitely far along its normal.
CornerWeights line_weights(const Homogeneous& from, const Homogeneous& to) {
  const Homogeneous normal{from.y * to.w - to.y * from.w, to.x * from.w - from.x * to.w, 0};
  CornerWeights weights = triangle_weights({from, to, normal});
  weights[2] = {};
  return weights;
}

}  // namespace

CornerWeights corner_weights(const PrimitiveCorners& corners, const ViewportTransform& viewport,
                             double origin_x_px, double origin_y_px) {
  if (corners.count == 1) return {ScreenPlane{0, 0, 1 / corners.positions[0].w}};
  const double shift_x_px = viewport.offset[0] - origin_x_px;
  const double shift_y_px = viewport.offset[1] - origin_y_px;
  std::array<Homogeneous, 3> moved;
  for (size_t i = 0; i < 3; ++i) {
    const ClipPosition& at = corners.positions[i];
    moved[i] = {double{at.x} * viewport.scale[0] + at.w * shift_x_px,
                double{at.y} * viewport.scale[1] + at.w * shift_y_px, at.w};
  }
  return corners.count == 2 ? line_weights(moved[0], moved[1]) : triangle_weights(moved);
}

}  // namespace tilecast::frontend
