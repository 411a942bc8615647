// Which of a pass's quads are shaded. Each policy of HiddenSurfaces has a file here.
#pragma once

#include <span>

#include "gpu/gpu.h"
#include "tile_model/visibility/draw_traits.h"

namespace tilecast {

struct VisibilityPass {
  const PassWork& work;
  std::span<const DrawTraits> traits;  // by StateId
  DepthHistory history;
  const FragmentPipeline& pipeline;
  const TileLayout& layout;
  std::span<DrawEstimate> draws;

  const DrawTraits& traits_of(size_t draw) const { return traits[work.draws[draw].state]; }
};

// Sets each draw's `quads_shaded` and its four DepthLoss reasons.
void resolve_visibility(const VisibilityPass& pass);

// Each sets the reasons, after those of early depth.
void apply_directional_early_depth(const VisibilityPass& pass);
void apply_forward_pixel_kill(const VisibilityPass& pass);
void apply_fragment_prepass(const VisibilityPass& pass);
void apply_low_resolution_depth(const VisibilityPass& pass);
void apply_deferred_removal(const VisibilityPass& pass);

// The first that is not kNone.
template <class... Losses>
DepthLoss first_loss(Losses... losses) {
  DepthLoss first = DepthLoss::kNone;
  ((first = first == DepthLoss::kNone ? losses : first), ...);
  return first;
}

inline DepthLoss loss_if(bool holds, DepthLoss loss) { return holds ? loss : DepthLoss::kNone; }

}  // namespace tilecast
