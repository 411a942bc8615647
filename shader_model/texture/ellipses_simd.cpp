#include <algorithm>
#include <bit>

#include "base/simd.h"
#include "shader_model/texture/ellipses.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shader_model/texture/ellipses_simd.cpp"
#include <hwy/foreach_target.h>

#include "shader_model/texture/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE::texturing {
namespace {

// A texture without the level that a pixel asks for would give ellipses of any size.
constexpr float kLargestRadius = 32;
constexpr float kLargestArea = 64;
constexpr float kFarthestCentre = 0x1p22F;

// Texel (x, y) is inside if q = ((x - u - shear (y - v)) / half_width)² + ((y - v) / half_height)²
// is under 1. So each row has a run of at most `columns` texels, however the ellipse is turned.
struct Ellipses {
  Floats u;
  Floats v;
  Floats shear;
  Floats half_width;
  Floats half_height;
  Ints members;
  Ints first_row_of_layer;
  int32_t rows = 0;  // the most of any lane; none without members
  int32_t columns = 0;
  bool unwrapped = false;  // each lane's rows are adjacent in memory once moved by x_shift
  Ints x_shift;
};

HWY_INLINE int32_t most_texels_within(Floats radius) {
  return static_cast<int32_t>(2 * GetLane(MaxOfLanes(kF, radius))) + 1;
}

HWY_INLINE void shape_ellipses(const ImageAccess& access, const Lookup& lookup, uint32_t level,
                               size_t i, Ellipses& ellipses) {
  const LevelShape& shape = access.texture.shape(level);
  const Floats scale = floats(1.0F / float(1 << level));
  const FloatMask members = mask_of(ellipses.members);
  const auto bounded = [&](Floats value, float bound) {
    return IfThenElseZero(members, at_most(at_least(value, floats(-bound)), floats(bound)));
  };
  const Floats ux = bounded(load(lookup.ddx[0], i) * scale, kLargestRadius);
  const Floats vx = bounded(load(lookup.ddx[1], i) * scale, kLargestRadius);
  const Floats uy = bounded(load(lookup.ddy[0], i) * scale, kLargestRadius);
  const Floats vy = bounded(load(lookup.ddy[1], i) * scale, kLargestRadius);
  const Floats shrink = floats(kLargestArea) / Max(Abs(ux * vy - uy * vx), floats(kLargestArea));
  // Adding one blurs by a texel, so that a magnified ellipse still holds some.
  const Floats uu = shrink * (ux * ux + uy * uy) + floats(1);
  const Floats vv = shrink * (vx * vx + vy * vy) + floats(1);
  const Floats uv = shrink * (ux * vx + uy * vy);
  ellipses.shear = uv / vv;
  ellipses.half_width = Sqrt(Max(uu - uv * ellipses.shear, floats(1)));
  ellipses.half_height = Sqrt(vv);
  const auto centre = [&](size_t axis) {
    return bounded(load(lookup.position[axis], i) * floats(float(shape.size[axis])) - floats(0.5F) +
                       to_floats(integer_operand(access.op.offsets[axis], i)),
                   kFarthestCentre);
  };
  ellipses.u = centre(0);
  ellipses.v = centre(1);
  ellipses.first_row_of_layer = load(lookup.layer, i) * ints(shape.size[1]);
  ellipses.rows = most_texels_within(ellipses.half_height);
  ellipses.columns = most_texels_within(ellipses.half_width);
}

// Notes the tiles under the ellipses, and whether any crosses the level's left or right edge.
HWY_INLINE void bound_ellipses(const std::array<Axis, 2>& axes, Ellipses& ellipses,
                               RegionTracker& tracker) {
  const Floats reach = ellipses.half_width + Abs(ellipses.shear) * ellipses.half_height;
  const Ints left = to_ints(Floor(ellipses.u - reach));
  const Ints right = to_ints(Ceil(ellipses.u + reach));
  const Ints top = to_ints(Floor(ellipses.v - ellipses.half_height));
  const Ints bottom = to_ints(Ceil(ellipses.v + ellipses.half_height));
  const auto crossing = [&](const Axis& axis, Ints first, Ints last) {
    return ellipses.members &
           VecFromMask(kI, axis.wrapped(last) - axis.wrapped(first) != last - first);
  };
  const Ints crosses_x = crossing(axes[0], left, right);
  const Ints crosses_y = crossing(axes[1], top, bottom);
  ellipses.unwrapped = !any(crosses_x) && !axes[0].bordered() && !axes[1].bordered();
  ellipses.x_shift = axes[0].wrapped(left) - left;

  const auto add = [&](Ints x, Ints y) {
    tracker.add(x, ellipses.first_row_of_layer + y, ellipses.members);
  };
  Ints x = left;
  Ints y = top;
  add(axes[0].wrapped(x), axes[1].wrapped(y));
  do {
    x = Min(x + ints(1 << kBandShift), right);
    y = Min(y + ints(1 << kBandShift), bottom);
    add(axes[0].wrapped(x), axes[1].wrapped(y));
  } while (any(VecFromMask(kI, Or(x < right, y < bottom))));
  if (!any(crosses_x | crosses_y)) return;
  for (const int32_t edge : {0, std::numeric_limits<int32_t>::max()}) {
    add(IfThenElse(MaskFromVec(crosses_x), axes[0].clamped(ints(edge)), axes[0].wrapped(x)),
        IfThenElse(MaskFromVec(crosses_y), axes[1].clamped(ints(edge)), axes[1].wrapped(y)));
  }
}

// The weighted sum of a lane's texels, row by row.
class EllipseScan {
 public:
  HWY_INLINE explicit EllipseScan(const Ellipses& ellipses)
      : ellipses_(ellipses),
        x_step_(floats(1) / ellipses.half_width),
        y_scale_(floats(1) / ellipses.half_height),
        y_(Ceil(ellipses.v - ellipses.half_height) - floats(1)),
        sum_(Zero(kF)),
        total_(Zero(kF)) {}

  // A lane that has passed its last row stays within its bounds, and gets no weight.
  HWY_INLINE void next_row(Ints& x, Ints& y) {
    y_ += floats(1);
    const Floats down = y_ - ellipses_.v;
    const Floats centre = ellipses_.u + ellipses_.shear * Min(down, ellipses_.half_height);
    const Floats first = Ceil(centre - ellipses_.half_width);
    const Floats height = down * y_scale_;
    row_term_ = height * height - floats(kGaussianRoot);
    across_ = (first - centre) * x_step_;
    x = NearestInt(first);
    y = NearestInt(Min(y_, ellipses_.v + ellipses_.half_height));
  }

  HWY_INLINE void add(Floats texel) {
    const Floats shifted_q = across_ * across_ + row_term_;
    const FloatMask inside = shifted_q < floats(1 - kGaussianRoot);
    const Floats root = shifted_q * shifted_q + floats(kGaussianFloor);
    const Floats weight = IfThenElseZero(inside, root * root);
    sum_ += weight * IfThenElseZero(inside, texel);
    total_ += weight;
    across_ += x_step_;
  }

  HWY_INLINE Floats mean() const { return sum_ / total_; }

 private:
  // ((q - root)² + floor)² is within 1.1% of a multiple of exp(-2q) for q from 0 to 1.
  static constexpr float kGaussianRoot = 1.548F;
  static constexpr float kGaussianFloor = 0.94F;

  const Ellipses& ellipses_;
  Floats x_step_;
  Floats y_scale_;
  Floats y_;
  Floats row_term_;
  Floats across_;
  Floats sum_;
  Floats total_;
};

// One load gives four texels of a row.
Floats filter_unwrapped_bytes(const Ellipses& ellipses, const std::array<Axis, 2>& axes,
                              const Plane& plane, int32_t last_index) {
  EllipseScan scan(ellipses);
  for (int32_t row = 0; row < ellipses.rows; ++row) {
    Ints x;
    Ints y;
    scan.next_row(x, y);
    Ints index = (ellipses.first_row_of_layer + axes[1].wrapped(y)) * ints(axes[0].size) + x +
                 ellipses.x_shift;
    for (int32_t left = ellipses.columns; left > 0; left -= 4, index += ints(4)) {
      Ints bytes = gather_bytes(plane, Min(index, ints(last_index)) & ellipses.members);
      for (int32_t column = 0; column < std::min(left, 4); ++column) {
        scan.add(to_floats(bytes & ints(0xFF)));
        bytes = hn::ShiftRight<8>(bytes);
      }
    }
  }
  return scan.mean() * floats(kUnorm8Step);
}

Floats filter_anywhere(const Ellipses& ellipses, const std::array<Axis, 2>& axes,
                       const Plane& plane, float border) {
  EllipseScan scan(ellipses);
  for (int32_t row = 0; row < ellipses.rows; ++row) {
    Ints x;
    Ints y;
    scan.next_row(x, y);
    const Ints row_start = (ellipses.first_row_of_layer + axes[1].wrapped(y)) * ints(axes[0].size);
    for (int32_t column = 0; column < ellipses.columns; ++column, x += ints(1)) {
      scan.add(
          IfThenElse(mask_of(axes[0].on_border(x) | axes[1].on_border(y)), floats(border),
                     gather_texels(plane, (row_start + axes[0].wrapped(x)) & ellipses.members)));
    }
  }
  return scan.mean();
}

}  // namespace

void filter_level(const ImageAccess& access, const Lookup& lookup, uint32_t level,
                  uint32_t channels, std::array<PerLane<float>, 4>& values) {
  const LevelShape& shape = access.texture.shape(level);
  const std::array<Axis, 2> axes{level_axis(access, level, 0), level_axis(access, level, 1)};
  Ellipses all[kImageOpLanes / kStep];
  RegionTracker tracker(shape);
  for (size_t i = 0; i < lookup.lanes; i += kStep) {
    Ellipses& ellipses = all[i / kStep];
    ellipses.members = bits_of(load(lookup.level, i) == floats(float(level)));
    if (!any(ellipses.members)) continue;
    shape_ellipses(access, lookup, level, i, ellipses);
    bound_ellipses(axes, ellipses, tracker);
  }
  const std::array<Plane, 4> planes = access.texture.decode(level, channels, tracker.region());
  for (; channels != 0; channels &= channels - 1) {
    const int c = std::countr_zero(channels);
    for (size_t i = 0; i < lookup.lanes; i += kStep) {
      const Ellipses& ellipses = all[i / kStep];
      if (ellipses.rows == 0) continue;
      const Floats mean =
          planes[c].unorm8 && ellipses.unwrapped
              ? filter_unwrapped_bytes(ellipses, axes, planes[c], shape.size[0] * shape.rows - 1)
              : filter_anywhere(ellipses, axes, planes[c],
                                std::bit_cast<float>(access.sampler.border_bits[c]));
      store(IfThenElse(mask_of(ellipses.members), mean, load(values[c], i)), values[c], i);
    }
  }
}

}  // namespace tilecast::shader::HWY_NAMESPACE::texturing
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::shader {

void filter_ellipses(const ImageAccess& access, const Lookup& lookup, uint32_t level,
                     uint32_t channels, std::array<PerLane<float>, 4>& values) {
  TILECAST_SIMD(texturing::filter_level)(access, lookup, level, channels, values);
}

}  // namespace tilecast::shader
#endif
