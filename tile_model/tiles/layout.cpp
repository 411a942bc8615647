#include "tile_model/tiles/layout.h"

namespace tilecast {

TileLayout choose_layout(const PassWork& pass, const PricingContext& context) {
  const Gpu& gpu = context.gpu;
  const bool merged = subpasses_merge(pass, gpu.tiles);
  const PixelBytes bytes = tile_memory_bytes(pass, merged, gpu.tiles);
  TileLayout layout = gpu.tiles.sizing == TileSizing::kBins
                          ? fit_bins(pass, bytes, context)
                          : fit_tile_buffer(pass.area, bytes, gpu.tile_buffer);
  if (!merged) layout.rounds = static_cast<uint32_t>(pass.subpasses.size());
  return layout;
}

}  // namespace tilecast
