// Turns triangles into edges and depth planes about the corner of a bin, a lane for each. Included
// once for each instruction set.
#if defined(TILECAST_TRIANGLE_BATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_TRIANGLE_BATCH_INL_H
#undef TILECAST_TRIANGLE_BATCH_INL_H
#else
#define TILECAST_TRIANGLE_BATCH_INL_H
#endif

#include <array>
#include <span>

#include "frontend/geometry/projection.h"
#include "frontend/raster/bin_rasteriser.h"
#include "frontend/raster/lanes_inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {

template <typename Value>
using PerTriangle = std::array<Value, kVectorLanes>;

// A sample of pixel (x, y) is inside where per_x * x + per_y * y + constant is not negative.
struct EdgeBatch {
  PerTriangle<int32_t> per_y;
  PerTriangle<int32_t> abs_per_x;
  PerTriangle<float> inverse_abs_per_x;  // approximate
  PerTriangle<int32_t> is_left;          // all ones where per_x is positive
  PerTriangle<int32_t> is_right;         // all ones elsewhere
  std::array<PerTriangle<int32_t>, kMaxPatternSamples> constant;
};

// Depth is at_origin + per_x * (x - x_px) + per_y * (y - y_px).
struct PlaneBatch {
  PerTriangle<float> x_px;
  PerTriangle<float> y_px;
  PerTriangle<float> at_origin;
  PerTriangle<float> per_x;
  PerTriangle<float> per_y;
};

struct TriangleBatch {
  std::array<EdgeBatch, 3> edges;
  PlaneBatch plane;
  PerTriangle<int32_t> top;  // the bin's rows of pixels that it may touch
  PerTriangle<int32_t> bottom;
};

struct PointLanes {
  FloatLanes x_px;
  FloatLanes y_px;
  FloatLanes depth;
};
using CornerLanes = std::array<PointLanes, 3>;

struct SubpixelLanes {
  IntLanes x;
  IntLanes y;
};

HWY_INLINE void keep(IntLanes values, PerTriangle<int32_t>& place) {
  hn::StoreU(values, Ints(), place.data());
}
HWY_INLINE void keep(FloatLanes values, PerTriangle<float>& place) {
  hn::StoreU(values, Floats(), place.data());
}

HWY_INLINE CornerLanes load_corners(std::span<const ScreenTriangle* const> triangles) {
  std::array<std::array<PerTriangle<float>, 3>, 3> parts{};
  for (size_t lane = 0; lane < triangles.size(); ++lane) {
    HWY_UNROLL(3)
    for (size_t i = 0; i < 3; ++i) {
      const ScreenPoint& corner = triangles[lane]->corners[i];
      parts[i][0][lane] = corner.x_px;
      parts[i][1][lane] = corner.y_px;
      parts[i][2][lane] = corner.depth;
    }
  }
  const auto corner = [&](size_t i) HWY_ATTR {
    return PointLanes{hn::LoadU(Floats(), parts[i][0].data()),
                      hn::LoadU(Floats(), parts[i][1].data()),
                      hn::LoadU(Floats(), parts[i][2].data())};
  };
  return {corner(0), corner(1), corner(2)};
}

// (per.x * to.x + per.y * to.y + bias) / 256, rounded down. The products need 47 bits, so whole
// pixels and the rest are taken apart. Results beyond 2^30 stop there, which is more than a bin's
// pixels can add and so changes no sign.
HWY_INLINE IntLanes edge_constant(SubpixelLanes per, SubpixelLanes to, IntLanes bias) {
  constexpr int32_t kLimit = 1 << 30;
  constexpr double kLongestSide = (kHighestPx - kLowestPx) * kSubpixelsPerPx;
  static_assert(kLongestSide * kSubpixelsPerPx < INT32_MAX &&
                kLongestSide * (2 * kBinSidePx + 2) < kLimit);
  const IntLanes half_px = ints(1 << (kSubpixelBits - 1));
  const SubpixelLanes px{hn::ShiftRight<kSubpixelBits>(to.x + half_px),
                         hn::ShiftRight<kSubpixelBits>(to.y + half_px)};
  const IntLanes rest = per.x * (to.x - hn::ShiftLeft<kSubpixelBits>(px.x)) +
                        per.y * (to.y - hn::ShiftLeft<kSubpixelBits>(px.y)) + bias;
  const IntLanes wrapped = per.x * px.x + per.y * px.y + hn::ShiftRight<kSubpixelBits>(rest);
  const FloatLanes rough = to_floats(per.x) * to_floats(px.x) + to_floats(per.y) * to_floats(px.y);
  const IntLanes limit = ints(kLimit) ^ hn::BroadcastSignBit(hn::BitCast(Ints(), rough));
  return hn::IfThenElse(hn::RebindMask(Ints(), hn::Abs(rough) < floats(kLimit)), wrapped, limit);
}

struct RowRange {
  FloatLanes top;
  FloatLanes bottom;
};

// Takes off the rows that lie outside an edge all across the bin, or nearly all of them.
HWY_INLINE void trim_rows(SubpixelLanes per, IntLanes constant, RowRange& rows) {
  // The slack is more than another sample's place and the rounding can add.
  const IntLanes slack = hn::Abs(per.x) + hn::Abs(per.y) + ints(1);
  const IntLanes innermost =
      constant + hn::Max(per.x, hn::Zero(Ints())) * ints(kBinSidePx - 1) + slack;
  const FloatLanes row = (to_floats(innermost) + floats(0.5F)) / to_floats(hn::Abs(per.y));
  const auto is_upper = hn::RebindMask(Floats(), per.y > hn::Zero(Ints()));
  rows.top = hn::IfThenElse(is_upper, hn::Max(rows.top, hn::Neg(row)), rows.top);
  rows.bottom = hn::IfThenElse(is_upper, rows.bottom, hn::Min(rows.bottom, row));
}

// Of clockwise triangles. Samples exactly on an edge belong to top and left ones only.
HWY_INLINE void set_up_edge(SubpixelLanes from, SubpixelLanes to,
                            std::span<const SubpixelPoint> samples, EdgeBatch& edge,
                            RowRange& rows) {
  const SubpixelLanes per{from.y - to.y, to.x - from.x};
  const IntLanes zero = hn::Zero(Ints());
  const IntLanes is_left = hn::VecFromMask(Ints(), per.x > zero);
  const IntLanes bias =
      hn::VecFromMask(Ints(), per.x - hn::VecFromMask(Ints(), per.y > zero) < ints(1));
  keep(per.y, edge.per_y);
  keep(hn::Abs(per.x), edge.abs_per_x);
  keep(hn::ApproximateReciprocal(to_floats(hn::Abs(per.x))), edge.inverse_abs_per_x);
  keep(is_left, edge.is_left);
  keep(hn::Not(is_left), edge.is_right);
  for (size_t i = 0; i < samples.size(); ++i) {
    keep(edge_constant(per, {ints(samples[i].x) - from.x, ints(samples[i].y) - from.y}, bias),
         edge.constant[i]);
  }
  trim_rows(per, hn::LoadU(Ints(), edge.constant[0].data()), rows);
}

HWY_INLINE void set_up_edges(const CornerLanes& corners, const BinDraw& bin,
                             const SamplePattern& pattern, TriangleBatch& batch) {
  std::array<SubpixelLanes, 3> snapped;
  HWY_UNROLL(3)
  for (size_t i = 0; i < 3; ++i) {
    snapped[i] = {hn::NearestInt(corners[i].x_px * floats(kSubpixelsPerPx)) -
                      ints(bin.left_px << kSubpixelBits),
                  hn::NearestInt(corners[i].y_px * floats(kSubpixelsPerPx)) -
                      ints(bin.top_px << kSubpixelBits)};
  }
  const auto& [a, b, c] = snapped;
  const IntLanes top = hn::Min(hn::Min(a.y, b.y), c.y) + ints(pattern.round_up());
  const IntLanes bottom = hn::Max(hn::Max(a.y, b.y), c.y) + ints(pattern.round_down());
  RowRange rows{to_floats(hn::ShiftRight<kSubpixelBits>(top)),
                to_floats(hn::ShiftRight<kSubpixelBits>(bottom))};
  HWY_UNROLL(3)
  for (size_t i = 0; i < 3; ++i) {
    set_up_edge(snapped[i], snapped[(i + 1) % 3], pattern.positions, batch.edges[i], rows);
  }
  keep(nearest_small_ints(hn::Clamp(rows.top, floats(0), floats(kBinSidePx))), batch.top);
  keep(nearest_small_ints(hn::Clamp(rows.bottom, floats(-1), floats(kBinSidePx - 1))),
       batch.bottom);
}

HWY_INLINE FloatLanes depth_bias(const CornerLanes& corners, FloatLanes slope,
                                 const RasterState& raster, float depth_steps) {
  const auto& [a, b, c] = corners;
  const FloatLanes deepest = hn::Max(hn::Max(hn::Abs(a.depth), hn::Abs(b.depth)), hn::Abs(c.depth));
  const FloatLanes exponent_bits = hn::Inf(Floats());
  // Vulkan leaves the unit to the driver, up to two steps for a normalised format.
  const FloatLanes unit = depth_steps != 0 ? floats(2 / depth_steps)
                                           : hn::And(deepest, exponent_bits) * floats(0x1p-23F);
  const FloatLanes bias =
      floats(raster.depth_bias_constant) * unit + floats(raster.depth_bias_slope) * slope;
  if (raster.depth_bias_clamp == 0) return bias;
  const FloatLanes limit = floats(raster.depth_bias_clamp);
  return raster.depth_bias_clamp > 0 ? hn::Min(bias, limit) : hn::Max(bias, limit);
}

// From the unsnapped corners, so that triangles in one plane agree as closely as they can.
HWY_INLINE void set_up_planes(const CornerLanes& corners, const RasterState& raster,
                              float depth_steps, PlaneBatch& plane) {
  const auto& [a, b, c] = corners;
  const PointLanes to_b{b.x_px - a.x_px, b.y_px - a.y_px, b.depth - a.depth};
  const PointLanes to_c{c.x_px - a.x_px, c.y_px - a.y_px, c.depth - a.depth};
  const FloatLanes area = to_b.x_px * to_c.y_px - to_c.x_px * to_b.y_px;
  const FloatLanes inverse_area = hn::IfThenZeroElse(area == hn::Zero(Floats()), floats(1) / area);
  const FloatLanes per_x = (to_b.depth * to_c.y_px - to_c.depth * to_b.y_px) * inverse_area;
  const FloatLanes per_y = (to_c.depth * to_b.x_px - to_b.depth * to_c.x_px) * inverse_area;
  FloatLanes at_origin = a.depth;
  if (raster.depth_bias_constant != 0 || raster.depth_bias_slope != 0) {
    at_origin += depth_bias(corners, hn::Max(hn::Abs(per_x), hn::Abs(per_y)), raster, depth_steps);
  }
  keep(a.x_px, plane.x_px);
  keep(a.y_px, plane.y_px);
  keep(at_origin, plane.at_origin);
  keep(per_x, plane.per_x);
  keep(per_y, plane.per_y);
}

}  // namespace tilecast::frontend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
