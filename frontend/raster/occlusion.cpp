#include "frontend/raster/occlusion.h"

#include <algorithm>

namespace tilecast::frontend {
namespace {

// Whether a hit passes or is hidden is hard to predict, so such hits are listed without a branch,
// this many at a time, and each list has a loop of its own.
constexpr size_t kHitsAtOnce = 256;

}  // namespace

void DrawTally::add(const DrawTally& other) {
  samples_passed += other.samples_passed;
  samples_rasterised += other.samples_rasterised;
  pixels_depth_passed += other.pixels_depth_passed;
  pixels_visible += other.pixels_visible;
  add_quads(quads, other.quads);
  for (size_t i = 0; i < occluder_delays.size(); ++i)
    occluder_delays[i] += other.occluder_delays[i];
  first_occluder = std::min(first_occluder, other.first_occluder);
  last_occluder = std::max(last_occluder, other.last_occluder);
}

FragmentCounts DrawTally::counts() const {
  FragmentCounts result{.samples_passed = samples_passed,
                        .samples_rasterised = static_cast<double>(samples_rasterised),
                        .pixels_depth_passed = static_cast<double>(pixels_depth_passed),
                        .pixels_visible = static_cast<double>(pixels_visible),
                        .quads = quad_counts(quads),
                        .cell_primitives = static_cast<double>(quads.primitives),
                        .first_occluder = std::min(first_occluder, last_occluder),
                        .last_occluder = last_occluder};
  std::ranges::copy(occluder_delays, result.occluder_delays.begin());
  return result;
}

void OcclusionSweep::begin_subpass() {
  hidden_ = {};
  quads_to_end_ = {};
  occluder_count_ = 0;
}

void OcclusionSweep::sweep(std::span<const BlockHit> hits, const PreparedDraw& draw,
                           CellTallies& cells, DrawTally& tally) {
  uint64_t samples_rasterised = 0;
  uint32_t primitive = kNone;
  uint32_t cells_of_primitive = 0;
  while (!hits.empty()) {
    const std::span last = hits.last(std::min(hits.size(), kHitsAtOnce));
    hits = hits.first(hits.size() - last.size());
    std::array<const BlockHit*, kHitsAtOnce> passing;
    size_t count = 0;
    for (size_t i = last.size(); i-- > 0;) {
      const BlockHit& hit = last[i];
      const uint32_t cell_index = cell_of_block(hit.block);
      QuadTally<uint32_t>& cell = cells[cell_index];
      cells_of_primitive = hit.primitive == primitive ? cells_of_primitive : 0;
      primitive = hit.primitive;
      cell.primitives += ~cells_of_primitive >> cell_index & 1;
      cells_of_primitive |= 1U << cell_index;
      cell.rasterised += count_quads(hit.covered);
      samples_rasterised += hit.samples_covered;
      passing[count] = &hit;
      count += hit.passed != 0 ? 1 : 0;
    }
    if (draw.occludes) {
      sweep_passing<true>({passing.data(), count}, draw.index_in_pass, cells, tally);
    } else {
      sweep_passing<false>({passing.data(), count}, draw.index_in_pass, cells, tally);
    }
  }
  tally.samples_rasterised += samples_rasterised;
}

template <bool kOccludes>
void OcclusionSweep::sweep_passing(std::span<const BlockHit* const> hits, uint32_t draw,
                                   CellTallies& cells, DrawTally& tally) {
  if (occluders_.size() < occluder_count_ + hits.size())
    occluders_.resize(2 * (occluder_count_ + hits.size()));
  Occluder* const occluders = occluders_.data();
  uint32_t occluder = occluder_count_;
  std::array<Hiding, kHitsAtOnce> hidings;
  size_t hiding_count = 0;
  uint32_t samples_passed = 0;
  uint32_t pixels_depth_passed = 0;
  uint32_t pixels_visible = 0;
  for (const BlockHit* hit : hits) {
    const uint32_t block = hit->block;
    const BlockMask visible = hit->passed & ~hidden_[block];
    const BlockMask passed_quads = quad_corners(hit->passed);
    const BlockMask hidden_quads = passed_quads ^ quad_corners(visible);
    const uint32_t quads = std::popcount(passed_quads);
    const uint32_t hidden_count = std::popcount(hidden_quads);
    QuadTally<uint32_t>& cell = cells[cell_of_block(block)];
    cell.depth_passed += quads;
    cell.coarse_visible += visible != 0 ? quads : 0;
    cell.visible += quads - hidden_count;
    samples_passed += hit->samples_passed;
    pixels_depth_passed += std::popcount(hit->passed);
    pixels_visible += std::popcount(visible);
    const uint32_t quads_to_end = quads_to_end_[cell_of_block(block)] += quads;

    auto& soonest = soonest_occluders_[block];
    const uint32_t corner = std::countr_zero(hidden_quads | BlockMask{1} << (kBlockPixels - 1));
    hidings[hiding_count] = {soonest[corner >> 4][corner >> 1 & 3], hidden_count, quads_to_end};
    hiding_count += hidden_count != 0 ? 1 : 0;
    if constexpr (kOccludes) {
      hidden_[block] |= hit->solid;
      for (uint32_t row = 0; row < soonest.size(); ++row) {
        const QuadRow quad_pixels = QuadRow{0x303, 0xC0C, 0x3030, 0xC0C0} << row % 2 * 16;
        const auto pixels = static_cast<uint32_t>(hit->solid >> row / 2 * 32);
        soonest[row] = (quad_pixels & pixels) == 0 ? soonest[row] : QuadRow{} + occluder;
      }
      occluders[occluder++] = {quads_to_end, draw};
    }
  }
  occluder_count_ = occluder;
  tally.samples_passed += samples_passed;
  tally.pixels_depth_passed += pixels_depth_passed;
  tally.pixels_visible += pixels_visible;
  blame({hidings.data(), hiding_count}, tally);
}

void OcclusionSweep::blame(std::span<const Hiding> hidings, DrawTally& tally) const {
  for (const Hiding& hiding : hidings) {
    const Occluder occluder = occluders_[hiding.occluder];
    const size_t delay_class = std::bit_width((hiding.quads_to_end - occluder.quads_to_end) / 16);
    tally.occluder_delays[std::min(delay_class, tally.occluder_delays.size() - 1)] += hiding.quads;
    tally.first_occluder = std::min(tally.first_occluder, occluder.draw);
    tally.last_occluder = std::max(tally.last_occluder, occluder.draw);
  }
}

}  // namespace tilecast::frontend
