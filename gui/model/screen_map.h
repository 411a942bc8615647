// Places in a render pass's picture, in pixels of its framebuffer.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "report/study/priced_frame.h"

namespace tilecast::gui {

// The selected pass if it renders, or else the costliest that does.
std::optional<uint32_t> pictured_pass(const report::PricedFrame& frame,
                                      std::optional<uint32_t> selected);

VkExtent2D framebuffer_extent(const Workload& workload, const PassWork& pass);

// The GPU's tile, or one cell where it renders directly.
VkExtent2D tile_extent(const TileLayout& layout);
VkRect2D tile_at(const TileLayout& layout, VkOffset2D pixel);

struct Segment {
  VkOffset2D from;
  VkOffset2D to;
};

// The border of the cells in which any of the draws is rasterised. `draws` is sorted.
std::vector<Segment> outline(const CellGrid& grid, std::span<const uint32_t> draws);

}  // namespace tilecast::gui
