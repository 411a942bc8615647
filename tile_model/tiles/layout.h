// How a pass's area is cut up. Each policy of TileSizing has a file here.
#pragma once

#include "tile_model/estimate.h"
#include "tile_model/pricing/context.h"
#include "tile_model/tiles/attachments.h"

namespace tilecast {

TileLayout choose_layout(const PassWork& pass, const PricingContext& context);

// These leave TileLayout::rounds alone.
TileLayout fit_tile_buffer(const VkRect2D& area, const PixelBytes& bytes, const TileBuffer& buffer);
TileLayout fit_bins(const PassWork& pass, const PixelBytes& bytes, const PricingContext& context);

inline double area_pixels(const PassWork& pass) {
  return static_cast<double>(pass.area.extent.width) * pass.area.extent.height * pass.layers;
}

inline uint32_t divide_up(uint64_t size, uint64_t step) {
  return static_cast<uint32_t>((size + step - 1) / step);
}

}  // namespace tilecast
