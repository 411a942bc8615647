// Mali G725: a first run over the tile finds the visible fragments, up to the first draw that it
// cannot handle.
#include "tile_model/visibility/visibility.h"

namespace tilecast {
namespace {

DepthLoss ends_prepass(const DrawTraits& traits, bool after_translucent) {
  const bool updates = traits.writes_depth_stencil();
  return first_loss(loss_if(traits.writes_colour && updates, traits.translucent),
                    loss_if(!traits.writes_colour && updates && after_translucent,
                            DepthLoss::kDepthOnlyAfterColour),
                    loss_if(traits.writes_memory, DepthLoss::kWritesMemory),
                    loss_if(traits.reads_coverage, DepthLoss::kReadsCoverage),
                    loss_if(traits.early_tests && updates, traits.changes_coverage));
}

}  // namespace

void apply_fragment_prepass(const VisibilityPass& pass) {
  bool after_translucent = false;
  bool ended = false;
  for (size_t index = 0; index < pass.draws.size(); ++index) {
    const DrawTraits& traits = pass.traits_of(index);
    DrawEstimate& draw = pass.draws[index];
    const DepthLoss loss =
        ended ? DepthLoss::kEarlierDraw : ends_prepass(traits, after_translucent);
    ended = loss != DepthLoss::kNone;
    after_translucent |= traits.writes_colour && traits.translucent != DepthLoss::kNone;
    draw.cannot_remove = first_loss(loss, traits.translucent);
    draw.not_removed = first_loss(loss, draw.late_test);
  }
}

}  // namespace tilecast
