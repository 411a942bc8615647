#include "gui/model/screen_map.h"

#include <algorithm>

#include "formats/format.h"

namespace tilecast::gui {

std::optional<uint32_t> pictured_pass(const report::PricedFrame& frame,
                                      std::optional<uint32_t> selected) {
  const auto renders = [&](uint32_t pass) {
    const PassWork& work = frame.workload.passes[pass];
    return work.kind == PassKind::kRender && work.area.extent.width > 0 &&
           work.area.extent.height > 0;
  };
  if (selected && renders(*selected)) return selected;
  std::optional<uint32_t> costliest;
  const std::vector<PassEstimate>& passes = frame.estimate.passes;
  for (uint32_t pass = 0; pass < passes.size(); ++pass) {
    if (renders(pass) && (!costliest || passes[pass].time_ms > passes[*costliest].time_ms))
      costliest = pass;
  }
  return costliest;
}

VkExtent2D framebuffer_extent(const Workload& workload, const PassWork& pass) {
  if (pass.attachments.empty()) {
    return {pass.area.offset.x + pass.area.extent.width,
            pass.area.offset.y + pass.area.extent.height};
  }
  const AttachmentWork& first = pass.attachments[0];
  const VkExtent3D extent = mip_extent(workload.images[first.image].image.extent, first.mip_level);
  return {extent.width, extent.height};
}

VkExtent2D tile_extent(const TileLayout& layout) {
  if (layout.mode == RenderMode::kDirect || layout.width_px == 0) return {kCellSidePx, kCellSidePx};
  return {layout.width_px, layout.height_px};
}

VkRect2D tile_at(const TileLayout& layout, VkOffset2D pixel) {
  const VkExtent2D tile = tile_extent(layout);
  return {{pixel.x - pixel.x % static_cast<int>(tile.width),
           pixel.y - pixel.y % static_cast<int>(tile.height)},
          tile};
}

std::vector<Segment> outline(const CellGrid& grid, std::span<const uint32_t> draws) {
  std::vector<bool> covered(size_t{grid.columns} * grid.rows);
  for (size_t i = 0; i < grid.cells.size(); ++i) {
    for (uint32_t entry = grid.starts[i]; entry < grid.starts[i + 1]; ++entry) {
      if (std::ranges::binary_search(draws, grid.draws[entry].draw))
        covered[grid.cells[i] % covered.size()] = true;
    }
  }
  const int columns = grid.columns;
  const int rows = grid.rows;
  const auto is_covered = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < columns && y < rows && covered[y * columns + x];
  };
  const auto corner = [](int x, int y) {
    return VkOffset2D{x * int{kCellSidePx}, y * int{kCellSidePx}};
  };
  std::vector<Segment> segments;
  for (int y = 0; y <= rows; ++y) {
    for (int x = 0; x <= columns; ++x) {
      if (is_covered(x, y) != is_covered(x, y - 1))
        segments.push_back({corner(x, y), corner(x + 1, y)});
      if (is_covered(x, y) != is_covered(x - 1, y))
        segments.push_back({corner(x, y), corner(x, y + 1)});
    }
  }
  return segments;
}

}  // namespace tilecast::gui
