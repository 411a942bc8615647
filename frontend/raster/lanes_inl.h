// The rasteriser's vectors. Included once for each instruction set.
#if defined(TILECAST_RASTER_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_RASTER_LANES_INL_H
#undef TILECAST_RASTER_LANES_INL_H
#else
#define TILECAST_RASTER_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "frontend/shading/block_mask.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A vector holds a row or a column of a block, or half of one.
using Floats = hn::CappedTag<float, kBlockSidePx>;
using Ints = hn::RebindToSigned<Floats>;
using FloatLanes = hn::Vec<Floats>;
using IntLanes = hn::Vec<Ints>;
inline constexpr uint32_t kVectorLanes = hn::MaxLanes(Floats());

HWY_INLINE FloatLanes floats(float value) { return hn::Set(Floats(), value); }
HWY_INLINE IntLanes ints(int32_t value) { return hn::Set(Ints(), value); }
HWY_INLINE FloatLanes to_floats(IntLanes values) { return hn::ConvertTo(Floats(), values); }

// A bit for each of at most eight lanes.
template <typename Tag>
HWY_INLINE uint32_t mask_bits(Tag tag, hn::Mask<Tag> mask) {
  std::array<uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, mask, bits.data());
  return bits[0];
}

// Highway 1.0.3's IfNegativeThenElse mixes its operands' bits on SSSE3.
HWY_INLINE FloatLanes choose_by_sign(IntLanes signs, FloatLanes if_negative, FloatLanes otherwise) {
  return hn::IfThenElse(hn::RebindMask(Floats(), signs < hn::Zero(Ints())), if_negative, otherwise);
}

// For values within 2^22 of zero. Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
HWY_INLINE IntLanes nearest_small_ints(FloatLanes values) {
  const FloatLanes rounder = floats(0x1.8p23F);
  return hn::BitCast(Ints(), values + rounder) - hn::BitCast(Ints(), rounder);
}

}  // namespace tilecast::frontend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
