// Mali, PowerVR, Apple and VideoCore: the tile halves until its pixels fit the buffer.
#include <algorithm>

#include "tile_model/tiles/layout.h"

namespace tilecast {

TileLayout fit_tile_buffer(const VkRect2D& area, const PixelBytes& bytes,
                           const TileBuffer& buffer) {
  TileLayout layout = {.width_px = buffer.max_side_px, .height_px = buffer.max_side_px};
  const double depth_room = buffer.depth_kib * kBytesPerKib;
  while (true) {
    const double pixels = layout.width_px * layout.height_px;
    const bool borrows = pixels * bytes.depth_stencil <= depth_room / 2;
    const double colour_room =
        (buffer.colour_kib + (borrows ? buffer.borrowed_kib : 0)) * kBytesPerKib;
    layout.spilled_bytes_per_pixel = std::max(0.0, bytes.colour - colour_room / pixels);
    const bool fits =
        layout.spilled_bytes_per_pixel == 0 && pixels * bytes.depth_stencil <= depth_room;
    if (fits || pixels / 2 < buffer.min_pixels) break;
    (layout.height_px < layout.width_px ? layout.width_px : layout.height_px) /= 2;
  }
  // The grid starts at pixel (0, 0), wherever the area does.
  const auto tiles_along = [](int32_t offset, uint32_t size, uint32_t side) {
    return divide_up(uint64_t{static_cast<uint32_t>(offset) % side} + size, side);
  };
  layout.columns = tiles_along(area.offset.x, area.extent.width, layout.width_px);
  layout.rows = tiles_along(area.offset.y, area.extent.height, layout.height_px);
  return layout;
}

}  // namespace tilecast
