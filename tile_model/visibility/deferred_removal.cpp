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

double removed_within_batch(const VisibilityPass& pass, const FragmentCounts& fragments) {
  const QuadCounts& quads = fragments.quads;
  const double hidden = quads.depth_passed - quads.visible;
  if (fragments.cell_primitives <= 0) return hidden;
  const double batch_quads = pass.pipeline.batch_primitives / pass.cells_per_tile() *
                             quads.rasterised / fragments.cell_primitives;
  return hidden * share_hidden_within(fragments.occluder_delays, batch_quads);
}

}  // namespace tilecast
