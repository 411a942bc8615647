#include "frontend/raster/bin_stage.h"

#include <algorithm>
#include <utility>

namespace tilecast::frontend {
namespace {

// A sample ends once it has as many quads as a full cell.
constexpr uint32_t kSampleQuads = kCellSidePx * kCellSidePx / 4;

std::pair<uint32_t, uint32_t> pass_and_layer(const BinEntry& entry) {
  return {entry.job->draw->pass_index, entry.run->layer};
}

// A number below `bound` that depends only on the key.
uint32_t seeded_choice(uint64_t key, uint32_t bound) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  key *= kGoldenRatio;
  key = (key ^ key >> 32) * kGoldenRatio;
  return static_cast<uint32_t>((key >> 32) * bound >> 32);
}

}  // namespace

BinStage::BinStage(const DepthSurfaces& surfaces, size_t draw_count, bool keep_every_fragment)
    : surfaces_(surfaces), keep_every_fragment_(keep_every_fragment), tallies_(draw_count) {}

BinResult BinStage::run(std::span<BinEntry> entries) {
  result_.cells.clear();
  result_.draws.clear();
  result_.samples.clear();
  result_.fragments.clear();
  left_px_ = entries.front().run->column * kBinSidePx;
  top_px_ = entries.front().run->row * kBinSidePx;
  bin_surfaces_.begin_bin(left_px_, top_px_);
  if (!std::ranges::is_sorted(entries, {}, pass_and_layer)) {
    std::ranges::stable_sort(entries, {}, pass_and_layer);
  }
  while (!entries.empty()) {
    const auto end =
        std::ranges::upper_bound(entries, pass_and_layer(entries.front()), {}, pass_and_layer);
    rasterise_layer({entries.begin(), end});
    account_layer({entries.begin(), end});
    entries = {end, entries.end()};
  }
  return result_;
}

void BinStage::rasterise_layer(std::span<const BinEntry> entries) {
  log_.truncate(0);
  entry_starts_.assign(1, 0);
  for (const auto& [job, binned, run] : entries) {
    const PreparedDraw& draw = *job->draw;
    const BinDraw bin{draw,
                      binned->triangles,
                      std::span(binned->order).subspan(run->begin, run->end - run->begin),
                      left_px_,
                      top_px_,
                      bin_surfaces_.for_draw(surfaces_, draw, run->layer)};
    if (draw.coverage.slice != nullptr) {
      shader_coverage_.rasterise(*job, bin, log_);
    } else {
      rasterise(bin, log_);
    }
    entry_starts_.push_back(log_.size());
  }
}

std::span<const BlockHit> BinStage::hits_of(size_t entry) const {
  return log_.hits().subspan(entry_starts_[entry], entry_starts_[entry + 1] - entry_starts_[entry]);
}

void BinStage::account_layer(std::span<const BinEntry> entries) {
  if (log_.size() == 0) return;
  uint32_t subpass = kNone;
  for (size_t end = entries.size(); end > 0;) {
    const PreparedDraw& draw = *entries[end - 1].job->draw;
    if (std::exchange(subpass, draw.draw.subpass) != draw.draw.subpass) occlusion_.begin_subpass();
    size_t begin = end;
    while (begin > 0 && entries[begin - 1].job->draw == &draw) --begin;
    if (entry_starts_[begin] != entry_starts_[end]) {
      CellTallies cells{};
      for (size_t entry = end; entry-- > begin;) {
        occlusion_.sweep(hits_of(entry), draw, cells, tallies_[draw.index_in_frame]);
      }
      close_draw(entries.first(end), begin, cells);
    }
    end = begin;
  }
  const auto [pass, layer] = pass_and_layer(entries.front());
  for (uint32_t cell = 0; cell < kBinCells; ++cell) {
    std::vector<CellDraw>& draws = reversed_cells_[cell];
    if (draws.empty()) continue;
    result_.cells.push_back({pass, layer,
                             static_cast<uint16_t>(left_px_ / kCellSidePx + cell % kBinSideCells),
                             static_cast<uint16_t>(top_px_ / kCellSidePx + cell / kBinSideCells),
                             static_cast<uint32_t>(draws.size())});
    for (size_t i = draws.size(); i-- > 0;) result_.draws.push_back(draws[i]);
    draws.clear();
  }
}

// The draw's entries are those from `first_entry` on.
void BinStage::close_draw(std::span<const BinEntry> entries, size_t first_entry,
                          const CellTallies& cells) {
  const PreparedDraw& draw = *entries.back().job->draw;
  QuadTally<uint64_t> sum;
  for (uint32_t cell = 0; cell < kBinCells; ++cell) {
    if (cells[cell].primitives == 0) continue;
    add_quads(sum, cells[cell]);
    reversed_cells_[cell].push_back(
        {draw.index_in_pass, static_cast<float>(cells[cell].primitives), quad_counts(cells[cell])});
  }
  add_quads(tallies_[draw.index_in_frame].quads, sum);
  if (sum.depth_passed == 0 || !draw.linkage->fragment_profile) return;
  if (!keep_every_fragment_) {
    return choose_sample(entries, first_entry, static_cast<uint32_t>(sum.depth_passed));
  }
  for (size_t entry = first_entry; entry < entries.size(); ++entry) {
    for (uint32_t cell = 0; cell < kBinCells; ++cell) {
      keep_fragments(*entries[entry].job, hits_of(entry), cell, nullptr, 0);
    }
  }
}

// Picks one of the draw's quads, each as likely as any other, and keeps its neighbourhood.
void BinStage::choose_sample(std::span<const BinEntry> entries, size_t first_entry,
                             uint32_t quads) {
  const uint64_t draw = entries.back().job->draw->index_in_frame;
  uint32_t skipped = seeded_choice(draw << 32 | left_px_ << 16 | top_px_, quads);
  for (size_t entry = first_entry; entry < entries.size(); ++entry) {
    for (const BlockHit& hit : hits_of(entry)) {
      const uint32_t hit_quads = count_quads(hit.passed);
      if (skipped < hit_quads) {
        return keep_fragments(*entries[entry].job, hits_of(entry), cell_of_block(hit.block), &hit,
                              quads);
      }
      skipped -= hit_quads;
    }
  }
}

// Cuts the cell's hits into samples, and keeps the one with `chosen`, or all if that is null.
void BinStage::keep_fragments(const Job& job, std::span<const BlockHit> hits, uint32_t cell,
                              const BlockHit* chosen, uint32_t represented_quads) {
  std::vector<BlockFragments>& fragments = result_.fragments;
  auto first = static_cast<uint32_t>(fragments.size());
  uint32_t quads = 0;
  const auto keep = [&] {
    const auto end = static_cast<uint32_t>(fragments.size());
    result_.samples.push_back(
        {&job, chosen == nullptr ? quads : represented_quads, first, end - first});
    first = end;
  };
  for (const BlockHit& hit : hits) {
    if (cell_of_block(hit.block) != cell || hit.passed == 0) continue;
    fragments.push_back(fragments_of(hit, left_px_, top_px_));
    quads += count_quads(hit.passed);
    if (quads < kSampleQuads) continue;
    if (chosen != nullptr && &hit >= chosen) break;
    if (chosen == nullptr) keep();
    fragments.resize(first);
    quads = 0;
  }
  if (quads != 0) keep();
}

}  // namespace tilecast::frontend
