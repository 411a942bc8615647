// Mali up to the G720: an opaque quad cancels the earlier ones that it covers while they still wait
// in the core's queue.
#include <algorithm>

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

double killed_in_flight(const VisibilityPass& pass, const FragmentCounts& fragments) {
  const double hidden = fragments.quads.depth_passed - fragments.quads.visible;
  const double by_small = std::min<double>(fragments.hidden_by_small_primitives, hidden);
  const double killable = hidden - by_small * (1 - pass.pipeline.small_primitive_kill_share);
  // The other cells of the tile fill the same queue.
  const double window_quads = pass.pipeline.kill_window_quads / pass.cells_per_tile();
  return killable * share_hidden_within(fragments.occluder_delays, window_quads);
}

}  // namespace tilecast
