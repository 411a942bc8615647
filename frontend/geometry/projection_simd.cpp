#include <cmath>

#include "base/simd.h"
#include "frontend/geometry/projection.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frontend/geometry/projection_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void project_lanes(const ClipVolume& volume, const std::array<const float*, 4>& clip_xyzw,
                   size_t count, ProjectedVertex* projected, SubpixelPoint* snapped) {
  const hn::CappedTag<float, 8> f;
  const hn::RebindToSigned<decltype(f)> i;
  const auto flag = [&](auto outside, uint32_t bit) HWY_ATTR {
    return hn::IfThenElseZero(hn::RebindMask(i, outside), hn::Set(i, static_cast<int32_t>(bit)));
  };
  const uint32_t depth_planes = volume.depth_clip ? ~0U : 0;
  for (size_t at = 0; at < count; at += hn::Lanes(f)) {
    const auto x = hn::LoadU(f, clip_xyzw[0] + at);
    const auto y = hn::LoadU(f, clip_xyzw[1] + at);
    const auto z = hn::LoadU(f, clip_xyzw[2] + at);
    const auto w = hn::LoadU(f, clip_xyzw[3] + at);
    const auto code = flag(z < w * hn::Set(f, volume.near_per_w), outcode::kNear & depth_planes) |
                      flag(z > w, outcode::kFar & depth_planes) |
                      flag(w < hn::Set(f, kSmallestW), outcode::kBehindEye) |
                      flag(hn::Or(hn::Abs(x) > w * hn::Set(f, volume.guard_band[0]),
                                  hn::Abs(y) > w * hn::Set(f, volume.guard_band[1])),
                           outcode::kGuardBand) |
                      flag(hn::Not(hn::IsFinite(x + y + z + w)), outcode::kNotFinite) |
                      flag(x < hn::Neg(w), outcode::kLeft) | flag(x > w, outcode::kLeft << 1) |
                      flag(y < hn::Neg(w), outcode::kLeft << 2) | flag(y > w, outcode::kLeft << 3);
    const auto inverse_w = hn::Set(f, 1.0F) / w;
    const auto to_screen = [&](auto value, size_t axis) HWY_ATTR {
      return value * inverse_w * hn::Set(f, volume.viewport.scale[axis]) +
             hn::Set(f, volume.viewport.offset[axis]);
    };
    const auto limited = [&](auto px) HWY_ATTR {
      const auto lowest = hn::Set(f, kLowestPx);
      return hn::IfThenElse(px > lowest, hn::Min(px, hn::Set(f, kHighestPx)), lowest);
    };
    const auto x_px = limited(to_screen(x, 0));
    const auto y_px = limited(to_screen(y, 1));
    hn::StoreInterleaved4(x_px, y_px, to_screen(z, 2), hn::BitCast(f, code), f,
                          reinterpret_cast<float*>(projected + at));
    const auto subpixels = hn::Set(f, kSubpixelsPerPx);
    hn::StoreInterleaved2(hn::NearestInt(x_px * subpixels), hn::NearestInt(y_px * subpixels), i,
                          reinterpret_cast<int32_t*>(snapped + at));
  }
}

}  // namespace tilecast::frontend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::frontend {

ClipVolume clip_volume(const DrawState& state) {
  ClipVolume volume{.viewport = viewport_transform(state),
                    .depth_clip = state.raster.depth_clip,
                    .near_per_w = state.raster.depth_negative_one_to_one ? -1.0F : 0.0F};
  for (size_t axis = 0; axis < 2; ++axis) {
    volume.guard_band[axis] =
        1 + kGuardBandPx / std::fmax(std::abs(volume.viewport.scale[axis]), 1.0F);
  }
  return volume;
}

void project(const ClipVolume& volume, const std::array<const float*, 4>& clip_xyzw, size_t count,
             ProjectedVertex* projected, SubpixelPoint* snapped) {
  TILECAST_SIMD(project_lanes)(volume, clip_xyzw, count, projected, snapped);
}

}  // namespace tilecast::frontend
#endif
