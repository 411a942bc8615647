// Adreno: binning keeps one depth for each 8x8 pixels, so rendering can reject blocks that later
// draws hide. The rules are those of Mesa's Turnip.
#include "tile_model/visibility/visibility.h"

namespace tilecast {
namespace {

DepthLoss pass_loses_lrz(const VisibilityPass& pass) {
  const AttachmentWork* depth = depth_attachment(pass.work);
  if (depth == nullptr) return DepthLoss::kDepthCompare;
  if (!pass.layout.sorts_primitives) return DepthLoss::kDirectRendering;
  const bool loaded = depth->load == VK_ATTACHMENT_LOAD_OP_LOAD;
  return loss_if(loaded && !pass.pipeline.lrz_across_passes, DepthLoss::kDepthLoaded);
}

DepthLoss skips_lrz_test(const DrawTraits& traits) {
  return first_loss(loss_if(traits.writes_stencil_on_depth_fail, DepthLoss::kStencilTest),
                    loss_if(traits.writes_memory && !traits.early_tests, DepthLoss::kWritesMemory),
                    loss_if(!traits.conservative_depth, traits.sets_depth_stencil));
}

// After such a draw, a later occluder no longer proves that an earlier fragment cannot show.
DepthLoss stops_lrz_writes(const DrawTraits& traits, bool after_colour) {
  return first_loss(
      loss_if(traits.writes_depth && traits.writes_colour, traits.translucent),
      loss_if((traits.stencil_rejects && traits.writes_depth) || traits.writes_stencil,
              DepthLoss::kStencilTest),
      loss_if(traits.writes_depth && !traits.writes_colour && after_colour,
              DepthLoss::kDepthOnlyAfterColour));
}

}  // namespace

void apply_low_resolution_depth(const VisibilityPass& pass) {
  const DepthLoss pass_loss = pass_loses_lrz(pass);
  DepthHistory history = pass.history;
  bool after_colour = false;
  bool writes_stopped = false;
  for (size_t index = 0; index < pass.draws.size(); ++index) {
    const DrawTraits& traits = pass.traits_of(index);
    DrawEstimate& draw = pass.draws[index];
    const DepthLoss stops = stops_lrz_writes(traits, after_colour);
    draw.not_removed = first_loss(pass_loss, history.add_draw(traits), skips_lrz_test(traits));
    draw.cannot_remove =
        first_loss(draw.not_removed, stops, traits.changes_coverage, traits.sets_depth_stencil,
                   traits.translucent, loss_if(writes_stopped, DepthLoss::kEarlierDraw),
                   loss_if(!traits.writes_depth, DepthLoss::kDepthCompare));
    writes_stopped |= stops != DepthLoss::kNone;
    after_colour |= traits.writes_colour;
  }
}

}  // namespace tilecast
