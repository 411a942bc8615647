#include <algorithm>
#include <bit>

#include "base/simd.h"
#include "shader_model/texture/footprint/line_boxes.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shader_model/texture/footprint/line_boxes_simd.cpp"
#include <hwy/foreach_target.h>

#include "shader_model/texture/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE::texturing {
namespace {

// A quad at the right mip level spans no more than this, however it is turned.
constexpr int32_t kWidestCompactQuad = 5;
constexpr float kLongestReach = 16;

HWY_INLINE Ints least_of_quad(Ints v) {
  v = Min(v, Shuffle2301(v));
  return Min(v, Shuffle1032(v));
}

// How far the outermost probe lies from the centre along one axis, in texels of the level.
HWY_INLINE Ints probe_reach(const Lookup& lookup, uint32_t level, size_t axis, size_t i) {
  const auto squared = [&](const PerLane<float>* derivative) {
    return load(derivative[0], i) * load(derivative[0], i) +
           load(derivative[1], i) * load(derivative[1], i);
  };
  const Floats long_axis = IfThenElse(squared(lookup.ddx) > squared(lookup.ddy),
                                      load(lookup.ddx[axis], i), load(lookup.ddy[axis], i));
  const Floats share = floats(1) - floats(1) / load(lookup.anisotropy, i);
  const Floats reach = Abs(long_axis) * share * floats(0.5F / float(1 << level));
  return NearestInt(at_most(at_least(reach, Zero(kF)), floats(kLongestReach)));
}

}  // namespace

void box_quads(const ImageAccess& access, const Lookup& lookup, uint32_t level, const Taps& taps,
               const LineLayout& layout, LineBoxes& boxes) {
  const LevelShape& shape = access.texture.shape(level);
  const Axis axes[2] = {{shape.size[0]}, {shape.rows}};
  const bool probed = access.sampler.max_anisotropy > 1 && access.texture.dimensions() == 2;
  for (size_t i = 0; i < taps.lanes; i += kStep) {
    const Ints members = load(taps.members, i);
    if (!any(members)) continue;
    const auto over_members = [&](Ints v) {
      return least_of_quad(IfThenElse(MaskFromVec(members), v, ints(hwy::LimitsMax<int32_t>())));
    };
    Ints scattered = Zero(kI);
    for (size_t axis = 0; axis < 2; ++axis) {
      const PerLane<int32_t>* corners = axis == 0 ? taps.x : taps.row;
      Ints first = load(corners[0], i);
      Ints last = first;
      for (size_t corner = 1; corner < taps.corners; ++corner) {
        first = Min(first, load(corners[corner], i));
        last = Max(last, load(corners[corner], i));
      }
      first = over_members(first);
      last = Neg(over_members(Neg(last)));
      scattered |= VecFromMask(kI, last - first > ints(kWidestCompactQuad));
      const Ints reach = probed ? probe_reach(lookup, level, axis, i) : Zero(kI);
      const auto line = [&](Ints texel) {
        return to_ints(to_floats(axes[axis].clamped(texel)) / floats(float(layout.texels[axis])));
      };
      store(line(first - reach), boxes.first[axis], i);
      store(line(last + reach), boxes.last[axis], i);
    }
    store(scattered, boxes.scattered, i);
  }
}

}  // namespace tilecast::shader::HWY_NAMESPACE::texturing
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::shader {

LineLayout line_layout(const Texture::Levels& texture) {
  const FormatInfo& format = texture.format();
  // Hardware pads texels of three bytes to four, and keeps a pixel's samples together.
  const uint32_t stored_bytes = std::bit_ceil(std::min<uint64_t>(
      uint64_t{format.block_bytes} * std::max(texture.view().samples, 1U), kTextureLineBytes));
  const uint32_t blocks = kTextureLineBytes / stored_bytes;
  const uint32_t down = texture.dimensions() == 1 ? 1 : 1U << (std::countr_zero(blocks) / 2);
  return {{int32_t(blocks / down * format.block_width), int32_t(down * format.block_height)},
          float(stored_bytes) / float(format.block_width * format.block_height)};
}

void find_line_boxes(const ImageAccess& access, const Lookup& lookup, uint32_t level,
                     const Taps& taps, const LineLayout& layout, LineBoxes& boxes) {
  TILECAST_SIMD(texturing::box_quads)(access, lookup, level, taps, layout, boxes);
}

}  // namespace tilecast::shader
#endif
