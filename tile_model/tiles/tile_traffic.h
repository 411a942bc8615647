// The bytes that a pass's attachments move between the GPU and memory.
#pragma once

#include "tile_model/pricing/context.h"
#include "tile_model/tiles/tile_summary.h"

namespace tilecast {

// For one pixel with all its samples, before compression.
struct AttachmentBytes {
  double loaded = 0;
  double cleared = 0;
  double stored = 0;
  double resolved_from = 0;  // of the multisampled pixel, if the attachment is a resolve target
};

AttachmentBytes attachment_bytes(const PassWork& pass, uint32_t index, const TileHandling& tiles);

// What one sample of a draw reads and writes of a target when it renders straight to memory.
Traffic sample_traffic(const AttachmentWork& attachment, const DrawTraits& traits);

// Calls visit(index) for the attachments that the draw renders to.
template <class Visit>
void for_each_target(const PassWork& pass, const DrawWork& draw, Visit visit) {
  const Subpass& subpass = pass.subpasses[draw.subpass];
  for (const uint32_t index : subpass.colours) {
    if (index != kNone) visit(index);
  }
  if (subpass.depth_stencil != kNone) visit(subpass.depth_stencil);
}

// Sets why the attachment is not compressed, and returns its bytes in memory over its raw bytes.
double compress(const AttachmentWork& attachment, const TileLayout& layout,
                AttachmentEstimate& estimate, const PricingContext& context);

struct TileTraffic {
  Demand loads;
  Demand stores;
  double busy_share = 0;  // of the stores, from tiles that have something to shade
};

// Through tile memory. Fills in the estimate's attachments, whose layout must be set.
TileTraffic tile_traffic(const PassWork& pass, const TileSummary& tiles, PassEstimate& estimate,
                         const PricingContext& context);

}  // namespace tilecast
