#include "frontend/analysis/frame_visibility.h"

#include <fmt/core.h>

#include <atomic>
#include <numeric>

#include "base/error.h"
#include "parallel/loops.h"

namespace tilecast::frontend {
namespace {

struct BinLists {
  std::vector<BinEntry> entries;
  std::vector<size_t> starts;  // for each bin, and then the end
};

// Bins go in Z order, so that any stretch of them is a compact patch of the screen.
size_t z_order(uint32_t column, uint32_t row) {
  const auto spread = [](uint32_t bits) {
    bits = (bits | bits << 4) & 0x0F0F;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
  };
  return spread(column) | spread(row) << 1;
}

BinLists list_bins(const FrameGeometry& geometry) {
  PixelRect bounds;
  for (const auto& draw : geometry.draws) bounds = enclose(bounds, draw->bounds);
  const size_t last_bin = z_order(bounds.right / kBinSidePx, bounds.bottom / kBinSidePx);
  BinLists lists{.starts = std::vector<size_t>(last_bin + 2)};
  for (const JobGeometry& result : geometry.results) {
    for (const BinRun& run : result.binned.runs) ++lists.starts[z_order(run.column, run.row) + 1];
  }
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.entries.resize(lists.starts.back());
  std::vector<size_t> cursors = lists.starts;
  for (size_t job = 0; job < geometry.jobs.size(); ++job) {
    const BinnedTriangles& binned = geometry.results[job].binned;
    for (const BinRun& run : binned.runs) {
      lists.entries[cursors[z_order(run.column, run.row)]++] = {&geometry.jobs[job], &binned, &run};
    }
  }
  return lists;
}

CellGrid empty_grid(const Pass& pass) {
  const PixelRect area = to_pixel_rect(pass.area);
  CellGrid grid{.columns = (area.right + kCellSidePx) / kCellSidePx,
                .rows = (area.bottom + kCellSidePx) / kCellSidePx,
                .layers = std::max(pass.layers, 1U)};
  for (const Subpass& subpass : pass.subpasses) {
    grid.layers = std::max<uint32_t>(grid.layers, std::bit_width(subpass.view_mask));
  }
  return grid;
}

}  // namespace

FrameVisibility run_visibility(const Frame& frame, const FrameGeometry& geometry,
                               bool keep_every_fragment, const Progress& progress) {
  BinLists lists = list_bins(geometry);
  const DepthSurfaces surfaces = find_depth_surfaces(frame);
  FrameVisibility visibility{std::vector<BinResult>(lists.starts.size() - 1),
                             std::vector<DrawTally>(geometry.draws.size())};
  PerThread<BinStage> stages;
  std::atomic<uint64_t> cell_draws = 0;
  parallel_for(visibility.bins.size(), [&](size_t bin) {
    progress.report(bin, visibility.bins.size());
    const std::span entries =
        std::span(lists.entries)
            .subspan(lists.starts[bin], lists.starts[bin + 1] - lists.starts[bin]);
    if (entries.empty()) return;
    visibility.bins[bin] =
        stages.local(surfaces, geometry.draws.size(), keep_every_fragment).run(entries);
    cell_draws += visibility.bins[bin].draws.size();
    if (cell_draws > kMaxCellDraws) {
      throw InputError(
          fmt::format("the frame's draws cover more than the limit of {} cells of 16x16 pixels",
                      kMaxCellDraws));
    }
  });
  stages.for_each([&](const BinStage& stage) {
    for (size_t i = 0; i < visibility.tallies.size(); ++i)
      visibility.tallies[i].add(stage.tallies()[i]);
  });
  return visibility;
}

std::vector<CellGrid> gather_cells(const Frame& frame, std::span<const BinResult> bins) {
  std::vector<std::pair<size_t, size_t>> sizes(frame.passes.size());
  for (const BinResult& bin : bins) {
    for (const BinResult::Cell& cell : bin.cells) {
      ++sizes[cell.pass].first;
      sizes[cell.pass].second += cell.draw_count;
    }
  }
  std::vector<CellGrid> grids;
  for (size_t pass = 0; pass < sizes.size(); ++pass) {
    CellGrid& grid = grids.emplace_back(empty_grid(frame.passes[pass]));
    grid.cells.reserve(sizes[pass].first);
    grid.starts.reserve(sizes[pass].first + 1);
    grid.draws.reserve(sizes[pass].second);
  }
  for (const BinResult& bin : bins) {
    const CellDraw* draw = bin.draws.data();
    for (const BinResult::Cell& cell : bin.cells) {
      CellGrid& grid = grids[cell.pass];
      grid.cells.push_back((cell.layer * grid.rows + cell.row) * grid.columns + cell.column);
      for (uint32_t i = 0; i < cell.draw_count; ++i) grid.draws.push_back(*draw++);
      grid.starts.push_back(static_cast<uint32_t>(grid.draws.size()));
    }
  }
  return grids;
}

}  // namespace tilecast::frontend
