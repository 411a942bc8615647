// Follows the Vulkan specification's "Image Operations" chapter. Where it leaves a choice, this
// chooses as lavapipe 22.3 does: coarse derivatives, and a piecewise linear logarithm.
#include <algorithm>

#include "base/simd.h"
#include "shader_model/texture/lookup.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shader_model/texture/lookup_simd.cpp"
#include <hwy/foreach_target.h>

#include "shader_model/texture/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE::texturing {
namespace {

// Lavapipe ignores the sampler's limit and filters ellipses of any length. This one bounds the
// work.
constexpr float kLongestEllipse = 16;
// Hardware keeps about eight bits of the level's fraction, so rounding errors read no second level.
constexpr float kLodSteps = 256;

HWY_INLINE Floats across_quad(Floats v) { return hn::Broadcast<1>(v) - hn::Broadcast<0>(v); }
HWY_INLINE Floats down_quad(Floats v) { return hn::Broadcast<2>(v) - hn::Broadcast<0>(v); }

// A quad's lanes can lie on different faces of a cube, so there each takes its own differences.
HWY_INLINE Floats across_own_row(Floats v) { return DupOdd(v) - DupEven(v); }
HWY_INLINE Floats down_own_column(Floats v) {
  const hn::Repartition<double, decltype(kF)> rows;
  return BitCast(kF, DupOdd(BitCast(rows, v))) - BitCast(kF, DupEven(BitCast(rows, v)));
}

// A float's bits are its logarithm, exact at powers of two and linear between them.
HWY_INLINE Floats rough_log2(Floats positive) {
  return to_floats(BitCast(kI, positive) - BitCast(kI, floats(1))) * floats(0x1p-23F);
}

HWY_INLINE FloatMask active_lanes(const ImageOp& op, size_t i) {
  const auto bits = static_cast<int32_t>(op.active[i / 64] >> (i % 64));
  return RebindMask(kF, And(TestBit(ints(bits), bit_at(Iota(kI, 0))),
                            Iota(kI, int32_t(i)) < ints(int32_t(op.lanes))));
}

HWY_INLINE Floats coordinate(const ImageOp& op, size_t axis, size_t i) {
  return op.kind == ImageOpKind::kFetch ? to_floats(integer_operand(op.coords[axis], i))
                                        : operand(op.coords[axis], i);
}

HWY_INLINE bool has_gradients(const ImageOp& op) {
  return op.kind == ImageOpKind::kSample && op.lod_source == LodSource::kGradients;
}

void place_flat(const TextureAccess& access, bool derivatives, Lookup& lookup) {
  const auto& [texture, sampler, op] = access;
  for (size_t axis = 0; axis < texture.dimensions(); ++axis) {
    const Floats scale = floats(access.normalized() ? float(texture.shape(0).size[axis]) : 1);
    for (size_t i = 0; i < lookup.lanes; i += kStep) {
      const Floats position = coordinate(op, axis, i);
      store(position, lookup.position[axis], i);
      if (!derivatives) continue;
      const bool given = has_gradients(op);
      store(scale * (given ? operand(op.ddx[axis], i) : across_quad(position)), lookup.ddx[axis],
            i);
      store(scale * (given ? operand(op.ddy[axis], i) : down_quad(position)), lookup.ddy[axis], i);
    }
  }
}

// Adds the face to each layer.
void place_on_cube(const TextureAccess& access, Lookup& lookup) {
  const ImageOp& op = access.op;
  const Floats side = floats(float(access.texture.shape(0).size[0]));
  for (size_t i = 0; i < lookup.lanes; i += kStep) {
    Vector3 direction;
    Vector3 ddx;
    Vector3 ddy;
    for (size_t axis = 0; axis < 3; ++axis) {
      direction[axis] = operand(op.coords[axis], i);
      ddx[axis] = has_gradients(op) ? operand(op.ddx[axis], i) : across_own_row(direction[axis]);
      ddy[axis] = has_gradients(op) ? operand(op.ddy[axis], i) : down_own_column(direction[axis]);
    }
    const CubeFace face(direction);
    direction = face.project(direction);
    ddx = face.project(ddx);
    ddy = face.project(ddy);
    const Floats inverse = floats(1) / direction[2];
    const Floats scale = floats(0.5F) * inverse * side;
    for (size_t axis = 0; axis < 2; ++axis) {
      const Floats slope = direction[axis] * inverse;
      store(floats(0.5F) * slope + floats(0.5F), lookup.position[axis], i);
      store(scale * (ddx[axis] - slope * ddx[2]), lookup.ddx[axis], i);
      store(scale * (ddy[axis] - slope * ddy[2]), lookup.ddy[axis], i);
    }
    store(load(lookup.layer, i) * ints(kCubeFaces) + face.index(), lookup.layer, i);
  }
}

void choose_layers(const TextureAccess& access, Lookup& lookup) {
  const auto& [texture, sampler, op] = access;
  const bool by_cube = texture.cube() && op.kind != ImageOpKind::kFetch;
  const Axis layers{int32_t(texture.view().layers) / (by_cube ? kCubeFaces : 1)};
  const size_t axis = by_cube ? 3 : texture.dimensions();
  for (size_t i = 0; i < lookup.lanes; i += kStep) {
    store(layers.size == 1 ? Zero(kI) : layers.clamped(NearestInt(coordinate(op, axis, i))),
          lookup.layer, i);
  }
}

// The level of detail that the derivatives ask for, before any bias.
HWY_INLINE Floats derived_lod(const TextureAccess& access, LookupPurpose purpose, Lookup& lookup,
                              size_t i) {
  Floats across = Zero(kF);  // all lengths here are squared
  Floats down = Zero(kF);
  for (size_t axis = 0; axis < access.texture.dimensions(); ++axis) {
    across += load(lookup.ddx[axis], i) * load(lookup.ddx[axis], i);
    down += load(lookup.ddy[axis], i) * load(lookup.ddy[axis], i);
  }
  const Floats longer = Max(across, down);
  const Floats shorter = Min(across, down);
  Floats length = longer;
  if (lookup.elliptical) {
    length = Max(shorter, longer * floats(1 / (kLongestEllipse * kLongestEllipse)));
  } else if (const float limit = access.sampler.max_anisotropy; limit > 1) {
    // Probes closer than a texel would add nothing.
    const Floats ratio =
        at_most(at_least(longer / Max(shorter, floats(1)), floats(1)),
                floats(std::min(limit * limit, kLongestEllipse * kLongestEllipse)));
    length = longer / ratio;
    if (purpose == LookupPurpose::kFootprint) store(Sqrt(ratio), lookup.anisotropy, i);
  }
  return floats(0.5F) * rough_log2(length);
}

// Gives each lane's level to `choose`'s answer, and collects the mask of levels.
template <class Choose>
HWY_INLINE void set_levels(const ImageOp& op, Lookup& lookup, Choose choose) {
  Ints used = Zero(kI);
  for (size_t i = 0; i < lookup.lanes; i += kStep) {
    const Floats level = IfThenElse(active_lanes(op, i), choose(i), floats(kNoLevel));
    store(level, lookup.level, i);
    const Floats read = Max(level, Zero(kF));
    used |= bits_of(level >= Zero(kF)) & (bit_at(to_ints(read)) | bit_at(to_ints(Ceil(read))));
  }
  lookup.levels = union_of_lanes(used);
}

void choose_levels(const TextureAccess& access, LookupPurpose purpose, Lookup& lookup) {
  const Sampler& sampler = access.sampler;
  const ImageOp& op = access.op;
  const bool filtered = !access.texture.format().integer();
  const bool blended = filtered && sampler.mipmap_mode == VK_SAMPLER_MIPMAP_MODE_LINEAR;
  const Ints magnify_linear = ints(filtered && sampler.mag_filter != VK_FILTER_NEAREST ? -1 : 0);
  const Ints minify_linear = ints(filtered && sampler.min_filter != VK_FILTER_NEAREST ? -1 : 0);
  const Floats last_level = floats(float(access.texture.view().levels - 1));
  lookup.any_linear = any(magnify_linear | minify_linear);
  set_levels(op, lookup, [&](size_t i) {
    Floats lod = operand(op.lod, i) + floats(sampler.lod_bias);
    if (op.lod_source != LodSource::kExplicit) lod += derived_lod(access, purpose, lookup, i);
    store(lod, lookup.lod, i);
    if (purpose == LookupPurpose::kFootprint) {
      lod = Round(lod * floats(kLodSteps)) * floats(1 / kLodSteps);
    }
    lod = at_least(at_most(lod, floats(sampler.max_lod)), floats(sampler.min_lod));
    if (op.min_lod) lod = at_least(lod, operand(op.min_lod, i));
    store(IfThenElse(RebindMask(kI, lod > Zero(kF)), minify_linear, magnify_linear), lookup.linear,
          i);
    const Floats level = at_most(at_least(lod, Zero(kF)), last_level);
    if (lookup.elliptical) return Floor(level);
    return blended ? level : Ceil(level - floats(0.5F)) + Zero(kF);
  });
}

void choose_fetched_levels(const TextureAccess& access, Lookup& lookup) {
  const Axis levels{int32_t(access.texture.view().levels)};
  const Axis layers{int32_t(access.texture.view().layers)};
  const size_t layer_axis = access.texture.dimensions();
  const bool layered = access.texture.arrayed() || access.texture.cube();
  set_levels(access.op, lookup, [&](size_t i) {
    const Ints level = integer_operand(access.op.lod, i);
    const Ints layer = layered ? integer_operand(access.op.coords[layer_axis], i) : Zero(kI);
    const auto exists = And(level == levels.clamped(level), layer == layers.clamped(layer));
    return IfThenElse(RebindMask(kF, exists), to_floats(level), floats(kNoLevel));
  });
}

}  // namespace

void locate_lanes(const TextureAccess& access, LookupPurpose purpose, Lookup& lookup) {
  const auto& [texture, sampler, op] = access;
  const bool fetch = op.kind == ImageOpKind::kFetch;
  const bool sample = op.kind == ImageOpKind::kSample;
  const bool derived = sample && op.lod_source != LodSource::kExplicit;
  lookup.lanes = (std::min(op.lanes, kImageOpLanes) + kStep - 1) / kStep * kStep;
  lookup.elliptical = purpose == LookupPurpose::kValues && derived && sampler.max_anisotropy > 1 &&
                      access.normalized() && texture.dimensions() == 2 && !texture.cube() &&
                      !texture.format().integer() && !op.depth_reference;
  if (purpose == LookupPurpose::kFootprint) lookup.anisotropy.fill(1);

  choose_layers(access, lookup);
  if (texture.cube() && !fetch) {
    place_on_cube(access, lookup);
  } else {
    place_flat(access, derived || purpose == LookupPurpose::kFootprint, lookup);
  }
  if (sample) return choose_levels(access, purpose, lookup);
  lookup.any_linear = !fetch;
  lookup.linear.fill(fetch ? 0 : -1);
  if (fetch) return choose_fetched_levels(access, lookup);
  set_levels(op, lookup, [](size_t) { return Zero(kF); });
}

}  // namespace tilecast::shader::HWY_NAMESPACE::texturing
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::shader {

void locate(const TextureAccess& access, LookupPurpose purpose, Lookup& lookup) {
  TILECAST_SIMD(texturing::locate_lanes)(access, purpose, lookup);
}

}  // namespace tilecast::shader
#endif
