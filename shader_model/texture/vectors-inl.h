// Vector helpers of the sampler, compiled once for each instruction set.
#if defined(TILECAST_TEXTURE_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_TEXTURE_VECTORS_INL_H
#undef TILECAST_TEXTURE_VECTORS_INL_H
#else
#define TILECAST_TEXTURE_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <limits>

#include "shader_model/texture/lookup.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE::texturing {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<float, 8> kF;
inline constexpr hn::RebindToSigned<decltype(kF)> kI;
inline constexpr hn::RebindToUnsigned<decltype(kF)> kU;
inline constexpr size_t kStep = hn::MaxLanes(kF);
using Floats = hn::Vec<decltype(kF)>;
using Ints = hn::Vec<decltype(kI)>;
using FloatMask = hn::Mask<decltype(kF)>;
using Vector3 = std::array<Floats, 3>;

HWY_INLINE Floats floats(float value) { return Set(kF, value); }
HWY_INLINE Ints ints(int32_t value) { return Set(kI, value); }
HWY_INLINE Floats to_floats(Ints value) { return ConvertTo(kF, value); }
HWY_INLINE Ints to_ints(Floats value) { return ConvertTo(kI, value); }
HWY_INLINE Ints bits_of(FloatMask mask) { return BitCast(kI, VecFromMask(kF, mask)); }
HWY_INLINE FloatMask mask_of(Ints bits) { return MaskFromVec(BitCast(kF, bits)); }
HWY_INLINE bool any(Ints bits) { return !AllFalse(kF, mask_of(bits)); }

HWY_INLINE Floats load(const PerLane<float>& values, size_t i) { return Load(kF, &values[i]); }
HWY_INLINE Ints load(const PerLane<int32_t>& values, size_t i) { return Load(kI, &values[i]); }
HWY_INLINE void store(Floats value, PerLane<float>& to, size_t i) { Store(value, kF, &to[i]); }
HWY_INLINE void store(Ints value, PerLane<int32_t>& to, size_t i) { Store(value, kI, &to[i]); }

HWY_INLINE Floats operand(const float* values, size_t i) {
  return values ? LoadU(kF, values + i) : Zero(kF);
}
HWY_INLINE Ints integer_operand(const float* values, size_t i) {
  return BitCast(kI, operand(values, i));
}

// Unlike Min and Max, these give the bound for NaN on every instruction set.
HWY_INLINE Floats at_least(Floats value, Floats bound) {
  return IfThenElse(value > bound, value, bound);
}
HWY_INLINE Floats at_most(Floats value, Floats bound) {
  return IfThenElse(value < bound, value, bound);
}

HWY_INLINE uint32_t union_of_lanes(Ints bits) {
  HWY_ALIGN int32_t lanes[kStep];
  Store(bits, kI, lanes);
  uint32_t all = 0;
  for (const int32_t lane : lanes) all |= lane;
  return all;
}

HWY_INLINE Ints bit_at(Ints position) { return BitCast(kI, Set(kU, 1U) << BitCast(kU, position)); }

// The face that a direction points at ("Cube Map Face Selection"). Ties go to z, then y.
struct CubeFace {
  HWY_INLINE explicit CubeFace(const Vector3& direction) {
    const FloatMask z_major = Abs(direction[2]) >= Max(Abs(direction[0]), Abs(direction[1]));
    x_major = AndNot(z_major, Abs(direction[0]) > Abs(direction[1]));
    y_major = Not(Or(x_major, z_major));
    sign = And(floats(-0.0F), pick(direction[0], direction[1], direction[2]));
  }

  HWY_INLINE explicit CubeFace(Ints index)
      : x_major(RebindMask(kF, index < ints(2))),
        y_major(RebindMask(kF, hn::ShiftRight<1>(index) == ints(1))),
        sign(BitCast(kF, hn::ShiftLeft<31>(index))) {}

  HWY_INLINE Floats pick(Floats x, Floats y, Floats z) const {
    return IfThenElse(x_major, x, IfThenElse(y_major, y, z));
  }

  HWY_INLINE Ints index() const {
    return to_ints(pick(floats(0), floats(2), floats(4))) - BroadcastSignBit(BitCast(kI, sign));
  }

  // A vector's parts across, down and out of the face.
  HWY_INLINE Vector3 project(const Vector3& v) const {
    return {pick(Neg(Xor(v[2], sign)), v[0], Xor(v[0], sign)),
            IfThenElse(y_major, Xor(v[2], sign), Neg(v[1])), Xor(pick(v[0], v[1], v[2]), sign)};
  }

  // The direction of a point on the face, whose sides are at -1 and 1.
  HWY_INLINE Vector3 direction(Floats across, Floats down) const {
    const Floats out = Xor(floats(1), sign);
    return {pick(out, across, Xor(across, sign)), IfThenElse(y_major, out, Neg(down)),
            pick(Neg(Xor(across, sign)), Xor(down, sign), out)};
  }

  FloatMask x_major;
  FloatMask y_major;
  Floats sign;  // the sign bit alone
};

// Brings texel coordinates into a level along one axis ("Wrapping Operation").
struct Axis {
  HWY_INLINE Ints clamped(Ints texel) const { return Min(Max(texel, Zero(kI)), ints(size - 1)); }

  HWY_INLINE static Ints modulo(Ints texel, int32_t period) {
    if ((period & (period - 1)) == 0) return texel & ints(period - 1);
    const Floats turns = Floor((to_floats(texel) + floats(0.5F)) * floats(1.0F / float(period)));
    return Axis{period}.clamped(texel - to_ints(turns) * ints(period));
  }

  HWY_INLINE Ints wrapped(Ints texel) const {
    if (mode == VK_SAMPLER_ADDRESS_MODE_REPEAT) return modulo(texel, size);
    if (mode == VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT) {
      const Ints phase = modulo(texel, 2 * size);
      return Min(phase, ints(2 * size - 1) - phase);
    }
    if (mode == VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE) {
      return clamped(texel ^ BroadcastSignBit(texel));
    }
    return clamped(texel);
  }

  // The usual modes need only a mask and a clamp, and so no branch.
  HWY_INLINE bool plain() const {
    return mode == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE ||
           (mode == VK_SAMPLER_ADDRESS_MODE_REPEAT && (size & (size - 1)) == 0);
  }
  HWY_INLINE Ints plainly_wrapped(Ints texel) const {
    return clamped(texel & ints(mode == VK_SAMPLER_ADDRESS_MODE_REPEAT ? size - 1 : -1));
  }

  HWY_INLINE bool bordered() const { return mode == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER; }

  // All ones where the border is read instead.
  HWY_INLINE Ints on_border(Ints texel) const {
    return bordered() ? VecFromMask(kI, texel != clamped(texel)) : Zero(kI);
  }

  int32_t size = 1;
  VkSamplerAddressMode mode = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
};

HWY_INLINE Axis level_axis(const TextureAccess& access, uint32_t level, size_t axis) {
  const int32_t size = access.texture.shape(level).size[axis];
  if (access.op.kind == ImageOpKind::kFetch) return {size, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
  if (access.texture.cube()) return {size, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
  return {size, access.sampler.address_modes[axis]};
}

class RegionTracker {
 public:
  HWY_INLINE explicit RegionTracker(const LevelShape& shape)
      : column_shift_(shape.column_shift),
        columns_(Zero(kI)),
        bands_(Zero(kI)),
        first_(ints(kNoBand)),
        last_(ints(-1)) {}

  HWY_INLINE void add(Ints x, Ints row, Ints members) {
    const Ints band = hn::ShiftRight<kBandShift>(row);
    columns_ |= members & bit_at(ShiftRightSame(x, column_shift_));
    bands_ |= members & bit_at(band & ints(31));
    first_ = Min(first_, band | AndNot(members, ints(kNoBand)));
    last_ = Max(last_, band | Not(members));
  }

  HWY_INLINE TileRegion region() const {
    return {union_of_lanes(columns_), union_of_lanes(bands_), GetLane(MinOfLanes(kI, first_)),
            GetLane(MaxOfLanes(kI, last_))};
  }

 private:
  static constexpr int32_t kNoBand = std::numeric_limits<int32_t>::max();

  int column_shift_;
  Ints columns_;
  Ints bands_;
  Ints first_;
  Ints last_;
};

inline constexpr float kUnorm8Step = 1.0F / 255;

// Four texels of an 8-bit plane, the first in the low byte.
HWY_INLINE Ints gather_bytes(const Plane& plane, Ints index) {
  return GatherOffset(kI, static_cast<const int32_t*>(plane.texels), index);
}

HWY_INLINE Floats gather_texels(const Plane& plane, Ints index) {
  if (!plane.unorm8) return GatherIndex(kF, static_cast<const float*>(plane.texels), index);
  return to_floats(gather_bytes(plane, index) & ints(0xFF)) * floats(kUnorm8Step);
}

}  // namespace tilecast::shader::HWY_NAMESPACE::texturing
HWY_AFTER_NAMESPACE();

#endif
