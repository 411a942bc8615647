#include "base/simd.h"
#include "shader_model/texture/taps.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shader_model/texture/taps_simd.cpp"
#include <hwy/foreach_target.h>

#include "shader_model/texture/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE::texturing {
namespace {

// The two texels around each lane along one axis, before wrapping.
struct Straddle {
  Ints first;
  Floats fraction;  // the second's weight
};

template <bool kPlain>
HWY_INLINE Straddle straddle(const TextureAccess& access, const Lookup& lookup, size_t axis,
                             int32_t size, size_t i) {
  const ImageOp& op = access.op;
  const Ints offset = kPlain ? Zero(kI) : integer_operand(op.offsets[axis], i);
  if (!kPlain && op.kind == ImageOpKind::kFetch)
    return {integer_operand(op.coords[axis], i) + offset, Zero(kF)};
  const FloatMask linear = mask_of(load(lookup.linear, i));
  const Floats position =
      load(lookup.position[axis], i) * floats(kPlain || access.normalized() ? size : 1) -
      IfThenElseZero(linear, floats(0.5F));
  const Floats first = Floor(position);
  return {to_ints(first) + offset, IfThenElseZero(linear, position - first)};
}

// Moves taps that have left a cube's face onto the next one. Past a corner, where the specification
// averages three texels, this takes one of them.
HWY_INLINE void cross_cube_edges(const LevelShape& shape, Ints layer, Ints leaving, Ints x, Ints y,
                                 Ints& wrapped_x, Ints& row) {
  const Axis across{shape.size[0]};
  const Axis down{shape.size[1]};
  const auto centred = [](Ints texel, int32_t size) {
    return (to_floats(texel + texel) + floats(1)) / floats(float(size)) - floats(1);
  };
  const Ints face_index = Axis::modulo(layer, kCubeFaces);
  const Vector3 direction =
      CubeFace(face_index).direction(centred(x, across.size), centred(y, down.size));
  const CubeFace face(direction);
  const Vector3 point = face.project(direction);
  const auto texel = [&](Floats part, const Axis& axis) {
    return axis.clamped(to_ints((part / point[2] + floats(1)) * floats(0.5F * float(axis.size))));
  };
  const Ints next_row =
      (layer - face_index + face.index()) * ints(down.size) + texel(point[1], down);
  wrapped_x = IfThenElse(MaskFromVec(leaving), texel(point[0], across), wrapped_x);
  row = IfThenElse(MaskFromVec(leaving), next_row, row);
}

// What alpha tests nearly always do, which is compiled apart.
bool is_plain(const TextureAccess& access, uint32_t level) {
  const auto& [texture, sampler, op] = access;
  return texture.dimensions() == 2 && !texture.cube() && access.normalized() && !op.offsets[0] &&
         !op.offsets[1] && level_axis(access, level, 0).plain() &&
         level_axis(access, level, 1).plain();
}

// kSides is 2 if any lane filters, and otherwise 1.
template <size_t kAxes, size_t kSides, bool kPlain = false>
void place_corners(const TextureAccess& access, const Lookup& lookup, uint32_t level, Taps& taps) {
  constexpr size_t kCorners = kSides == 1 ? 1 : 1 << kAxes;
  const LevelShape shape = access.texture.shape(level);
  std::array<Axis, kAxes> axes;
  for (size_t axis = 0; axis < kAxes; ++axis) axes[axis] = level_axis(access, level, axis);
  const bool seamless = !kPlain && kAxes == 2 && kSides == 2 && access.texture.cube();
  bool bordered = false;
  for (const Axis& axis : axes) bordered |= !kPlain && axis.bordered();
  RegionTracker tracker(shape);
  for (size_t i = 0; i < lookup.lanes; i += kStep) {
    const Floats level_weight = floats(1) - Abs(load(lookup.level, i) - floats(float(level)));
    const Ints members = bits_of(level_weight > Zero(kF));
    store(members, taps.members, i);
    if (!any(members)) continue;

    Ints texel[3][kSides] = {};
    Ints wrapped[3][kSides] = {};
    Floats weight[kAxes][2];
#pragma GCC unroll 3
    for (size_t axis = 0; axis < kAxes; ++axis) {
      const Straddle pair = straddle<kPlain>(access, lookup, axis, axes[axis].size, i);
      weight[axis][0] = floats(1) - pair.fraction;
      weight[axis][1] = pair.fraction;
#pragma GCC unroll 2
      for (size_t side = 0; side < kSides; ++side) {
        texel[axis][side] = pair.first + ints(int32_t(side));
        wrapped[axis][side] = kPlain ? axes[axis].plainly_wrapped(texel[axis][side])
                                     : axes[axis].wrapped(texel[axis][side]);
      }
    }
    const Ints layer = load(lookup.layer, i);
#pragma GCC unroll 8
    for (size_t corner = 0; corner < kCorners; ++corner) {
      const size_t side[3] = {corner & 1, corner >> 1 & 1, corner >> 2};
      Ints x = wrapped[0][side[0]];
      Ints row = (layer + wrapped[2][side[2]]) * ints(shape.size[1]) + wrapped[1][side[1]];
      Floats product = level_weight;
      Ints moved = Zero(kI);
#pragma GCC unroll 3
      for (size_t axis = 0; axis < kAxes; ++axis) {
        product *= weight[axis][side[axis]];
        if (seamless || (bordered && axes[axis].bordered())) {
          moved |= VecFromMask(kI, texel[axis][side[axis]] != wrapped[axis][side[axis]]);
        }
      }
      if (seamless && any(moved)) {
        cross_cube_edges(shape, layer, moved, texel[0][side[0]], texel[1][side[1]], x, row);
      }
      store(x, taps.x[corner], i);
      store(row, taps.row[corner], i);
      store(product, taps.weight[corner], i);
      if (bordered) store(moved, taps.on_border[corner], i);
      // On a plane, two opposite corners name every column and row.
      if (kAxes == 3 || seamless || corner == 0 || corner == kCorners - 1) {
        tracker.add(x, row, members);
      }
    }
  }
  taps.lanes = lookup.lanes;
  taps.corners = kCorners;
  taps.width = shape.size[0];
  taps.bordered = bordered;
  taps.region = tracker.region();
}

HWY_INLINE Floats compared(const TextureAccess& access, Floats depth, size_t i) {
  Floats reference = operand(access.op.depth_reference, i);
  if (access.texture.format().kind == NumericKind::kUnorm) {
    reference = Clamp(reference, Zero(kF), floats(1));
  }
  // A VkCompareOp is a mask of the outcomes that pass.
  const auto outcome = [&](VkCompareOp which, FloatMask holds) {
    return IfThenElseZero(holds, floats((access.sampler.compare_op & which) != 0 ? 1 : 0));
  };
  return outcome(VK_COMPARE_OP_LESS, reference < depth) +
         outcome(VK_COMPARE_OP_EQUAL, reference == depth) +
         outcome(VK_COMPARE_OP_GREATER, reference > depth);
}

// Lanes that are not members read the first texel, decoded or not.
HWY_INLINE Ints tap_index(const Taps& taps, size_t corner, size_t i) {
  return (load(taps.row[corner], i) * ints(taps.width) + load(taps.x[corner], i)) &
         load(taps.members, i);
}

HWY_INLINE Floats tap_value(const TextureAccess& access, const Taps& taps, size_t corner,
                            const TapSource& source, size_t i) {
  Floats value = gather_texels(source.plane, tap_index(taps, corner, i));
  if (taps.bordered) {
    value = IfThenElse(mask_of(load(taps.on_border[corner], i)), floats(source.border), value);
  }
  return access.op.depth_reference ? compared(access, value, i) : value;
}

// Whether each member's second corner is its first or the texel after, and so on for the others.
HWY_INLINE bool paired_in_memory(const Taps& taps, size_t i) {
  const Ints apart = load(taps.x[1], i) - load(taps.x[0], i);
  return !any(VecFromMask(kI, AndNot(ints(1), apart) != Zero(kI)) & load(taps.members, i));
}

// Gathers are most of the cost, and in an 8-bit plane one brings both texels of a row.
HWY_INLINE Floats blend_byte_pairs(const Taps& taps, const Plane& plane, size_t i) {
  const auto clamped = load(taps.x[1], i) == load(taps.x[0], i);
  Floats sum = Zero(kF);
  for (size_t corner = 0; corner < taps.corners; corner += 2) {
    const Ints pair = gather_bytes(plane, tap_index(taps, corner, i));
    sum += load(taps.weight[corner], i) * to_floats(pair & ints(0xFF)) +
           load(taps.weight[corner + 1], i) *
               to_floats(IfThenElse(clamped, pair, hn::ShiftRight<8>(pair)) & ints(0xFF));
  }
  return sum * floats(kUnorm8Step);
}

HWY_INLINE Floats blend_corners(const TextureAccess& access, const Taps& taps,
                                const TapSource& source, size_t i) {
  Floats sum = Zero(kF);
  for (size_t corner = 0; corner < taps.corners; ++corner) {
    sum += load(taps.weight[corner], i) * tap_value(access, taps, corner, source, i);
  }
  return sum;
}

}  // namespace

void place(const TextureAccess& access, const Lookup& lookup, uint32_t level, Taps& taps) {
  if (lookup.any_linear && is_plain(access, level))
    return place_corners<2, 2, true>(access, lookup, level, taps);
  static constexpr decltype(&place) kByAxesAndSides[3][2] = {
      {place_corners<1, 1>, place_corners<1, 2>},
      {place_corners<2, 1>, place_corners<2, 2>},
      {place_corners<3, 1>, place_corners<3, 2>}};
  kByAxesAndSides[access.texture.dimensions() - 1][lookup.any_linear](access, lookup, level, taps);
}

void blend(const TextureAccess& access, const Taps& taps, const TapSource& source,
           PerLane<float>& sums) {
  const bool bytes = source.plane.unorm8 && taps.corners > 1 && !taps.bordered &&
                     !access.texture.cube() && !access.op.depth_reference;
  for (size_t i = 0; i < taps.lanes; i += kStep) {
    const Ints members = load(taps.members, i);
    if (!any(members)) continue;
    const Floats sum = bytes && paired_in_memory(taps, i) ? blend_byte_pairs(taps, source.plane, i)
                                                          : blend_corners(access, taps, source, i);
    store(load(sums, i) + IfThenElseZero(mask_of(members), sum), sums, i);
  }
}

void round_sums(uint32_t lanes, PerLane<float>& sums) {
  for (size_t i = 0; i < lanes; i += kStep) {
    store(Round(load(sums, i) * floats(1 / kUnorm8Step)) * floats(kUnorm8Step), sums, i);
  }
}

void pick(const TextureAccess& access, const Taps& taps, uint32_t corner, const TapSource& source,
          PerLane<float>& values) {
  for (size_t i = 0; i < taps.lanes; i += kStep) {
    const Ints members = load(taps.members, i);
    if (!any(members)) continue;
    store(IfThenElse(mask_of(members), tap_value(access, taps, corner, source, i), load(values, i)),
          values, i);
  }
}

}  // namespace tilecast::shader::HWY_NAMESPACE::texturing
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::shader {

void place_taps(const TextureAccess& access, const Lookup& lookup, uint32_t level, Taps& taps) {
  TILECAST_SIMD(texturing::place)(access, lookup, level, taps);
}

void blend_taps(const TextureAccess& access, const Taps& taps, const TapSource& source,
                PerLane<float>& sums) {
  TILECAST_SIMD(texturing::blend)(access, taps, source, sums);
}

void round_to_unorm8(uint32_t lanes, PerLane<float>& sums) {
  TILECAST_SIMD(texturing::round_sums)(lanes, sums);
}

void pick_taps(const TextureAccess& access, const Taps& taps, uint32_t corner,
               const TapSource& source, PerLane<float>& values) {
  TILECAST_SIMD(texturing::pick)(access, taps, corner, source, values);
}

}  // namespace tilecast::shader
#endif
