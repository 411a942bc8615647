#pragma once

#include "tile_model/pricing/context.h"

namespace tilecast {

// Adds rasterising, shading and blending one draw that reaches so many tiles. Reads the estimate's
// visibility, and sets its figures about the fragment shader.
void add_fragments(Demand& demand, const PassWork& pass, const DrawWork& draw, uint32_t tiles,
                   DrawEstimate& estimate, const PricingContext& context);

}  // namespace tilecast
