// Mali up to the G720: an opaque quad cancels the earlier ones that it covers while they still wait
// in the core's queue. Small triangles defeat it, because the queue also holds few primitives.
#include "tile_model/visibility/visibility.h"

namespace tilecast {

void apply_forward_pixel_kill(const VisibilityPass& pass) {
  for (size_t index = 0; index < pass.draws.size(); ++index) {
    const DrawTraits& traits = pass.traits_of(index);
    DrawEstimate& draw = pass.draws[index];
    draw.cannot_remove =
        first_loss(traits.translucent, traits.changes_coverage, traits.sets_depth_stencil);
    // A late update decides later depth tests, so its shader must finish.
    draw.not_removed = first_loss(loss_if(traits.writes_memory, DepthLoss::kWritesMemory),
                                  draw.late_test, draw.late_update);
  }
}

}  // namespace tilecast
