// VideoCore: early depth is a coarse test in one direction, and nothing removes hidden surfaces.
#include "tile_model/visibility/visibility.h"

namespace tilecast {

void apply_directional_early_depth(const VisibilityPass& pass) {
  DepthHistory history;
  for (size_t index = 0; index < pass.draws.size(); ++index) {
    const DrawTraits& traits = pass.traits_of(index);
    DrawEstimate& draw = pass.draws[index];
    const DepthLoss order = history.add_draw(traits);
    // A test for equality has no direction of its own and follows the pass's.
    const bool follows = order == DepthLoss::kDepthCompare && !traits.any_depth_order;
    const bool uses_stencil = traits.stencil_rejects || traits.writes_stencil;
    draw.late_test = first_loss(draw.late_test, loss_if(uses_stencil, DepthLoss::kStencilTest),
                                loss_if(traits.tests_depth && !follows, order));
  }
}

}  // namespace tilecast
