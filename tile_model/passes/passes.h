// Each kind of pass, priced as if it had the GPU to itself.
#pragma once

#include "tile_model/pricing/context.h"

namespace tilecast {

PassEstimate price_render_pass(uint32_t index, const PricingContext& context);
PassEstimate price_compute_pass(const PassWork& pass, const PricingContext& context);
PassEstimate price_transfer_pass(const PassWork& pass, const PricingContext& context);

}  // namespace tilecast
