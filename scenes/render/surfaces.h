// Records the draws of a list into an open subpass.
#pragma once

#include "scenes/render/draw_list.h"

namespace tilecast::scenes {

enum class SurfaceJob {
  kShadow,        // depth of all but blended surfaces, with a bias
  kDepthPrepass,  // the same without one
  kGbuffer,
  kOpaque,
  kBlended,
};

struct SurfaceTarget {
  const device::RenderPass* pass = nullptr;
  uint32_t subpass = 0;
  ViewKind view = ViewKind::kCamera;
  ViewBindings bindings;
};

void draw_surfaces(Recording& recording, const DrawList& list, const SurfaceTarget& target,
                   SurfaceJob job);

// Fills what is still at the far plane, if the scene has a sky.
void draw_sky(Recording& recording, const SurfaceTarget& target);

}  // namespace tilecast::scenes
