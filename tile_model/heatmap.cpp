#include "tile_model/heatmap.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace tilecast {
namespace {

constexpr double kQuadsPerCell = kCellSidePx * kCellSidePx / 4.0;

// Shares out each draw's fragment phase over its cells.
class CellShares {
 public:
  CellShares(const PassWork& pass, const PassEstimate& estimate)
      : pass_(pass), estimate_(estimate), total_work_(estimate.draws.size()) {
    for_each([&](uint32_t, const CellDraw& cell) { total_work_[cell.draw] += work(cell); });
  }

  // Calls visit(index of the cell within its layer, one draw's part of it).
  template <class Visit>
  void for_each(Visit visit) const {
    if (!pass_.grid) return;
    const CellGrid& grid = *pass_.grid;
    for (size_t entry = 0; entry < grid.cells.size(); ++entry) {
      for (uint32_t i = grid.starts[entry]; i < grid.starts[entry + 1]; ++i) {
        if (grid.draws[i].draw >= total_work_.size()) continue;
        visit(grid.cells[entry] % (grid.columns * grid.rows), grid.draws[i]);
      }
    }
  }

  // The cell's quads are shaded in the same proportions as the whole draw's.
  double quads_shaded(const CellDraw& cell) const {
    const QuadCounts& all = pass_.draws[cell.draw].fragments.quads;
    const double shaded = estimate_.draws[cell.draw].quads_shaded;
    const auto between = [&](float QuadCounts::*fewer, float QuadCounts::*more) {
      const double span = all.*more - all.*fewer;
      return std::lerp(cell.quads.*fewer, cell.quads.*more,
                       span > 0 ? (shaded - all.*fewer) / span : 0);
    };
    if (shaded <= 0) return 0;
    return shaded > all.depth_passed ? between(&QuadCounts::depth_passed, &QuadCounts::rasterised)
                                     : between(&QuadCounts::visible, &QuadCounts::depth_passed);
  }

  double share(const CellDraw& cell) const {
    return total_work_[cell.draw] > 0 ? work(cell) / total_work_[cell.draw] : 0;
  }

 private:
  double work(const CellDraw& cell) const {
    const DrawEstimate& draw = estimate_.draws[cell.draw];
    const FragmentCounts& all = pass_.draws[cell.draw].fragments;
    const double rest_ms = std::max(0.0, draw.fragment_ms - draw.fragment_shading_ms);
    const double raster_work = all.cell_primitives + all.quads.rasterised;
    const double shading = draw.quads_shaded > 0 ? quads_shaded(cell) / draw.quads_shaded : 0;
    const double raster =
        raster_work > 0 ? (cell.primitives + cell.quads.rasterised) / raster_work : 0;
    return draw.fragment_shading_ms * shading + rest_ms * raster;
  }

  const PassWork& pass_;
  const PassEstimate& estimate_;
  std::vector<double> total_work_;  // by draw
};

}  // namespace

Heatmap heatmap(const PassWork& pass, const PassEstimate& estimate) {
  if (!pass.grid || pass.grid->columns == 0 || pass.grid->rows == 0) return {};
  Heatmap map = {pass.grid->columns, pass.grid->rows};
  map.cells.resize(size_t{map.columns} * map.rows);
  std::vector<double> costliest_ms(map.cells.size());
  const Phase& phase = estimate.phase(Queue::kFragment);
  double rest_ms = phase.work_ms;
  double rest_bytes = estimate.dram.total_bytes();
  const CellShares shares(pass, estimate);
  shares.for_each([&](uint32_t index, const CellDraw& part) {
    const DrawEstimate& draw = estimate.draws[part.draw];
    const double share = shares.share(part);
    const double time_ms = draw.fragment_ms * share;
    const double bytes = draw.dram.total_bytes() * share;
    CellCost& cell = map.cells[index];
    cell.time_ms += static_cast<float>(time_ms);
    cell.dram_bytes += static_cast<float>(bytes);
    cell.overdraw += static_cast<float>(shares.quads_shaded(part) / kQuadsPerCell);
    cell.primitives += part.primitives;
    if (time_ms > costliest_ms[index]) {
      costliest_ms[index] = time_ms;
      cell.bottleneck = draw.bottleneck;
    }
    rest_ms -= time_ms;
    rest_bytes -= bytes;
  });
  const auto cells = static_cast<double>(map.cells.size());
  for (CellCost& cell : map.cells) {
    cell.time_ms += static_cast<float>(std::max(rest_ms, 0.0) / cells);
    cell.dram_bytes += static_cast<float>(std::max(rest_bytes, 0.0) / cells);
  }
  return map;
}

std::vector<DrawShare> draws_in(const PassWork& pass, const PassEstimate& estimate,
                                const VkRect2D& pixels) {
  const auto overlaps = [](int64_t cell, int64_t offset, int64_t size) {
    return cell * kCellSidePx < offset + size && (cell + 1) * kCellSidePx > offset;
  };
  std::vector<DrawShare> draws(estimate.draws.size());
  const CellShares shares(pass, estimate);
  shares.for_each([&](uint32_t index, const CellDraw& part) {
    if (overlaps(index % pass.grid->columns, pixels.offset.x, pixels.extent.width) &&
        overlaps(index / pass.grid->columns, pixels.offset.y, pixels.extent.height)) {
      draws[part.draw].draw = part.draw;
      draws[part.draw].time_ms += estimate.draws[part.draw].fragment_ms * shares.share(part);
    }
  });
  std::erase_if(draws, [](const DrawShare& draw) { return draw.time_ms <= 0; });
  std::ranges::stable_sort(draws, std::greater(), &DrawShare::time_ms);
  return draws;
}

}  // namespace tilecast
