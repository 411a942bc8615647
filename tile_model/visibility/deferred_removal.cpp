// PowerVR and Apple: depth is resolved for a batch of a tile's primitives, and only the front one
// of each pixel is shaded. Anything that is not opaque is shaded when it arrives.
#include "tile_model/visibility/visibility.h"

namespace tilecast {

void apply_deferred_removal(const VisibilityPass& pass) {
  for (size_t index = 0; index < pass.draws.size(); ++index) {
    const DrawTraits& traits = pass.traits_of(index);
    DrawEstimate& draw = pass.draws[index];
    draw.not_removed = draw.cannot_remove =
        first_loss(traits.sets_depth_stencil, traits.changes_coverage, traits.translucent,
                   loss_if(traits.writes_memory, DepthLoss::kWritesMemory));
  }
}

}  // namespace tilecast
