// A draw's vertices and primitives, from the vertex buffers to the rasteriser.
//
//   flow            geometry phase                        fragment phase
//   whole-shader    whole shader; survivors stored        survivors read back
//   position-first  positions, then survivors' varyings   survivors read back
//   deferred        as above for large primitives only    whole shader in each tile for small ones
//   reshaded        positions                             whole shader in each tile
//
// Without binning there is no geometry phase, and each bin runs all of the draw.
#pragma once

#include "tile_model/pricing/context.h"

namespace tilecast {

struct GeometryDemand {
  Demand binning;
  Demand rendering;  // the start of the draw's demand in the fragment phase
};

// Reads the estimate's `quads_shaded`, and sets its figures about vertices and geometry.
GeometryDemand geometry_demand(const DrawWork& draw, const TileLayout& layout,
                               DrawEstimate& estimate, const PricingContext& context);

}  // namespace tilecast
