#include <algorithm>
#include <bit>

#include "base/simd.h"
#include "shader_model/texture/ellipses.h"
#include "shader_model/texture/taps.h"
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

// ((q - root)² + floor)² is within 1.1% of a multiple of exp(-2q) for q from 0 to 1.
constexpr float kGaussianRoot = 1.548F;
constexpr float kGaussianFloor = 0.94F;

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
  std::array<bool, 2> crosses_edge{};
  std::array<Ints, 2> corner;  // the first column and row of the bounding box, before wrapping
};

HWY_INLINE int32_t most_texels_within(Floats radius) {
  return static_cast<int32_t>(2 * GetLane(MaxOfLanes(kF, radius))) + 1;
}

HWY_INLINE void shape_ellipses(const TextureAccess& access, const Lookup& lookup, uint32_t level,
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

// Notes the tiles under the ellipses, and whether any crosses the level's edges.
HWY_INLINE void bound_ellipses(const std::array<Axis, 2>& axes, Ellipses& ellipses,
                               RegionTracker& tracker) {
  const Floats reach = ellipses.half_width + Abs(ellipses.shear) * ellipses.half_height;
  const Ints left = to_ints(Floor(ellipses.u - reach));
  const Ints right = to_ints(Ceil(ellipses.u + reach));
  const Ints top = to_ints(Ceil(ellipses.v - ellipses.half_height));
  const Ints bottom = to_ints(Ceil(ellipses.v + ellipses.half_height));
  const auto crossing = [&](const Axis& axis, Ints first, Ints last) {
    return ellipses.members &
           VecFromMask(kI, axis.wrapped(last) - axis.wrapped(first) != last - first);
  };
  const Ints crosses_x = crossing(axes[0], left, right);
  const Ints crosses_y = crossing(axes[1], top, bottom);
  ellipses.crosses_edge = {any(crosses_x), any(crosses_y)};
  ellipses.corner = {left, top};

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

Floats filter_in_floats(const Ellipses& ellipses, const std::array<Axis, 2>& axes,
                        const Plane& plane, float border) {
  const Floats step = floats(1) / ellipses.half_width;
  Floats sum = Zero(kF);
  Floats total = Zero(kF);
  Ints y = ellipses.corner[1];
  for (int32_t row = 0; row < ellipses.rows; ++row, y += ints(1)) {
    const Floats down = to_floats(y) - ellipses.v;
    const Floats height = down / ellipses.half_height;
    const Floats row_term = height * height - floats(kGaussianRoot);
    const Floats centre = ellipses.u + ellipses.shear * down;
    const Ints row_start = (ellipses.first_row_of_layer + axes[1].wrapped(y)) * ints(axes[0].size);
    Ints x = to_ints(Ceil(centre - ellipses.half_width));
    for (int32_t column = 0; column < ellipses.columns; ++column, x += ints(1)) {
      const Floats across = (to_floats(x) - centre) * step;
      const Floats shifted_q = across * across + row_term;
      const FloatMask inside =
          And(shifted_q < floats(1 - kGaussianRoot), mask_of(ellipses.members));
      const Floats root = shifted_q * shifted_q + floats(kGaussianFloor);
      const Floats texel =
          IfThenElse(mask_of(axes[0].on_border(x) | axes[1].on_border(y)), floats(border),
                     gather_texels(plane, (row_start + axes[0].wrapped(x)) & bits_of(inside)));
      sum += IfThenElseZero(inside, root * root * texel);
      total += IfThenElseZero(inside, root * root);
    }
  }
  return sum / total;
}

constexpr hn::Repartition<int16_t, decltype(kI)> kS;
using ShortPairs = hn::Vec<decltype(kS)>;

// The same sum in 16-bit fixed point, two columns at a time. Names end in their fraction bits.
struct PairSums {
  HWY_INLINE void add(ShortPairs across13, ShortPairs row_term11, ShortPairs texels) {
    const ShortPairs shifted_q11 = SaturatedAdd(MulFixedPoint15(across13, across13), row_term11);
    const ShortPairs shifted_q14 = hn::ShiftLeft<3>(shifted_q11);
    const ShortPairs root13 =
        MulFixedPoint15(shifted_q14, shifted_q14) + Set(kS, int16_t(kGaussianFloor * 0x1p13F));
    const ShortPairs weights =
        IfThenElseZero(shifted_q11 < Set(kS, int16_t((1 - kGaussianRoot) * 0x1p11F)),
                       MulFixedPoint15(root13, root13));
    sum[0] = ReorderWidenMulAccumulate(kI, weights, texels, sum[0], sum[1]);
    total[0] = ReorderWidenMulAccumulate(kI, weights, Set(kS, 1), total[0], total[1]);
  }

  HWY_INLINE Floats mean() const {
    return to_floats(RearrangeToOddPlusEven(sum[0], sum[1])) /
           to_floats(RearrangeToOddPlusEven(total[0], total[1]));
  }

  Ints sum[2];
  Ints total[2];
};

HWY_INLINE ShortPairs pair_of(Ints first, Ints second) {
  return OddEven(BitCast(kS, hn::ShiftLeft<16>(second)), BitCast(kS, first));
}

// The first `count` bytes of `tail`, then those of `head`.
HWY_INLINE Ints splice(Ints tail, Ints head, Ints count) {
  const auto bits = BitCast(kU, hn::ShiftLeft<3>(Min(count, ints(3))));
  const Ints joined =
      AndNot(BitCast(kI, Set(kU, ~0U) << bits), tail) | BitCast(kI, BitCast(kU, head) << bits);
  return IfThenElse(count < ints(4), joined, tail);
}

// Whether masks are enough to wrap the ellipses' texels.
HWY_INLINE bool wraps_simply(const Ellipses& ellipses, const std::array<Axis, 2>& axes) {
  for (size_t i = 0; i < axes.size(); ++i) {
    const auto [size, mode] = axes[i];
    const bool by_mask =
        mode == VK_SAMPLER_ADDRESS_MODE_REPEAT && size >= 4 && (size & (size - 1)) == 0;
    if (axes[i].bordered() || (ellipses.crosses_edge[i] && !by_mask)) return false;
  }
  return true;
}

// What alpha tests spend their time in. A gather brings four texels of a row, and a second the
// start of the row if they wrap. Texels past a lane's ellipse may not be decoded, but have no
// weight.
template <bool kCrossesSide>
Floats filter_bytes(const Ellipses& ellipses, const std::array<Axis, 2>& axes, const Plane& plane,
                    int32_t last_index) {
  const auto fixed = [](Floats value, float one) { return NearestInt(value * floats(one)); };
  const Ints width = ints(axes[0].size);
  const Ints x_mask = kCrossesSide ? width - ints(1) : ints(-1);
  const Ints row_mask = ints(ellipses.crosses_edge[1] ? axes[0].size * axes[1].size - 1 : -1);
  const Ints layer_start = ellipses.first_row_of_layer * width;
  const Ints left = axes[0].wrapped(ellipses.corner[0]);
  Ints row_offset = axes[1].wrapped(ellipses.corner[1]) * width;

  const Floats down = to_floats(ellipses.corner[1]) - ellipses.v;
  // Where the row's chord starts, from the left of the bounding box.
  Ints start15 = fixed(
      ellipses.u - to_floats(ellipses.corner[0]) + ellipses.shear * down - ellipses.half_width,
      0x1p15F);
  const Ints shear15 = fixed(ellipses.shear, 0x1p15F);
  const Ints step = fixed(floats(1) / ellipses.half_width, 0x1p13F);
  const ShortPairs step13 = pair_of(step, step);
  const ShortPairs two_steps13 = step13 + step13;
  const ShortPairs first_steps13 = pair_of(Zero(kI), step) - Set(kS, 1 << 13);
  const Floats rise = floats(1) / ellipses.half_height;
  ShortPairs height13 = pair_of(fixed(down * rise, 0x1p13F), fixed(down * rise, 0x1p13F));
  const ShortPairs rise13 = pair_of(fixed(rise, 0x1p13F), fixed(rise, 0x1p13F));

  const auto gather = [&](Ints index) {
    return gather_bytes(plane, BitCast(kI, Min(BitCast(kU, index), Set(kU, uint32_t(last_index)))));
  };
  PairSums sums{{Zero(kI), Zero(kI)}, {Zero(kI), Zero(kI)}};
  for (int32_t row = 0; row < ellipses.rows; ++row) {
    const Ints gap15 = Neg(start15) & ints(0x7FFF);
    Ints x = left + hn::ShiftRight<15>(start15 + gap15);
    ShortPairs across13 = MulFixedPoint15(pair_of(gap15, gap15), step13) + first_steps13;
    const ShortPairs row_term11 =
        MulFixedPoint15(height13, height13) - Set(kS, int16_t(kGaussianRoot * 0x1p11F));
    const Ints row_start = layer_start + row_offset;
    const Ints row_head = kCrossesSide ? gather(row_start) : Zero(kI);
    for (int32_t column = 0; column < ellipses.columns; column += 4, x += ints(4)) {
      Ints bytes = gather(row_start + (x & x_mask));
      if constexpr (kCrossesSide) bytes = splice(bytes, row_head, width - (x & x_mask));
      const auto pair = [&](int32_t indices) {
        constexpr int32_t kLaneStep = 0x40004;  // of the two indices; 0x80 picks a zero
        return BitCast(kS, TableLookupBytesOr0(
                               bytes, ints(indices) + (Iota(kI, 0) & ints(3)) * ints(kLaneStep)));
      };
      sums.add(across13, row_term11, pair(int32_t(0x80018000)));
      across13 = SaturatedAdd(across13, two_steps13);
      if (column + 2 >= ellipses.columns) break;
      sums.add(across13, row_term11, pair(int32_t(0x80038002)));
      across13 = SaturatedAdd(across13, two_steps13);
    }
    start15 += shear15;
    height13 = SaturatedAdd(height13, rise13);
    row_offset = (row_offset + width) & row_mask;
  }
  return sums.mean() * floats(kUnorm8Step);
}

HWY_INLINE Floats filter_vector(const Ellipses& ellipses, const std::array<Axis, 2>& axes,
                                const TapSource& source, int32_t last_index) {
  if (!source.plane.unorm8 || !wraps_simply(ellipses, axes)) {
    return filter_in_floats(ellipses, axes, source.plane, source.border);
  }
  return ellipses.crosses_edge[0] ? filter_bytes<true>(ellipses, axes, source.plane, last_index)
                                  : filter_bytes<false>(ellipses, axes, source.plane, last_index);
}

}  // namespace

void filter_level(const TextureAccess& access, const Lookup& lookup, uint32_t level,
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
    const TapSource source{planes[c], std::bit_cast<float>(access.sampler.border_bits[c])};
    for (size_t i = 0; i < lookup.lanes; i += kStep) {
      const Ellipses& ellipses = all[i / kStep];
      if (ellipses.rows == 0) continue;
      const Floats mean = filter_vector(ellipses, axes, source, shape.size[0] * shape.rows - 1);
      store(IfThenElse(mask_of(ellipses.members), mean, load(values[c], i)), values[c], i);
    }
  }
}

}  // namespace tilecast::shader::HWY_NAMESPACE::texturing
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::shader {

void filter_ellipses(const TextureAccess& access, const Lookup& lookup, uint32_t level,
                     uint32_t channels, std::array<PerLane<float>, 4>& values) {
  TILECAST_SIMD(texturing::filter_level)(access, lookup, level, channels, values);
}

}  // namespace tilecast::shader
#endif
