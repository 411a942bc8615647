#pragma once

#include <array>

#include "capture/frame/draw_state.h"

namespace tilecast::frontend {

// From normalised device coordinates to pixels and depth: value * scale + offset.
struct ViewportTransform {
  std::array<float, 3> scale{};
  std::array<float, 3> offset{};
};

inline ViewportTransform viewport_transform(const DrawState& state) {
  const VkViewport& viewport = state.viewport;
  const float depth_range = viewport.maxDepth - viewport.minDepth;
  ViewportTransform transform{
      {viewport.width / 2, viewport.height / 2, depth_range},
      {viewport.x + viewport.width / 2, viewport.y + viewport.height / 2, viewport.minDepth}};
  if (state.raster.depth_negative_one_to_one) {
    transform.scale[2] = depth_range / 2;
    transform.offset[2] = (viewport.minDepth + viewport.maxDepth) / 2;
  }
  return transform;
}

}  // namespace tilecast::frontend
