#pragma once

#include "tile_model/pricing/context.h"

namespace tilecast {

// Works out all of an Estimate from its priced passes.
void total_frame(Estimate& estimate, const PricingContext& context);

}  // namespace tilecast
