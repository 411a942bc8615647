#include "frontend/raster/occlusion.h"

#include <algorithm>

namespace tilecast::frontend {
namespace {

size_t quad_of_corner(int corner) { return (corner >> 4) * 4 + (corner >> 1 & 3); }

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
}

void OcclusionSweep::sweep(std::span<const BlockHit> hits, const PreparedDraw& draw,
                           CellTallies& cells, DrawTally& tally) {
  uint64_t samples_passed = 0;
  uint64_t samples_rasterised = 0;
  uint64_t pixels_depth_passed = 0;
  uint64_t pixels_visible = 0;
  uint32_t primitive = kNone;
  uint32_t cells_of_primitive = 0;
  for (size_t i = hits.size(); i-- > 0;) {
    const BlockHit& hit = hits[i];
    const uint32_t cell_index = cell_of_block(hit.block);
    QuadTally<uint32_t>& cell = cells[cell_index];
    cells_of_primitive = hit.primitive == primitive ? cells_of_primitive : 0;
    primitive = hit.primitive;
    cell.primitives += ~cells_of_primitive >> cell_index & 1;
    cells_of_primitive |= 1U << cell_index;
    cell.rasterised += count_quads(hit.covered);
    samples_rasterised += hit.samples_covered;
    if (hit.passed == 0) continue;

    const BlockMask visible = hit.passed & ~hidden_[hit.block];
    const BlockMask passed_quads = quad_corners(hit.passed);
    const BlockMask visible_quads = quad_corners(visible);
    const uint32_t quads = std::popcount(passed_quads);
    cell.depth_passed += quads;
    cell.coarse_visible += visible != 0 ? quads : 0;
    cell.visible += std::popcount(visible_quads);
    samples_passed += hit.samples_passed;
    pixels_depth_passed += std::popcount(hit.passed);
    pixels_visible += std::popcount(visible);
    const uint32_t quads_to_end = quads_to_end_[cell_index] += quads;
    if (passed_quads != visible_quads)
      blame(hit, passed_quads ^ visible_quads, quads_to_end, tally);
    if (draw.occludes) occlude(hit, {quads_to_end, draw.index_in_pass});
  }
  tally.samples_passed += samples_passed;
  tally.samples_rasterised += samples_rasterised;
  tally.pixels_depth_passed += pixels_depth_passed;
  tally.pixels_visible += pixels_visible;
}

// The first hidden quad of a block speaks for the others.
void OcclusionSweep::blame(const BlockHit& hit, BlockMask hidden_quads, uint32_t quads_to_end,
                           DrawTally& tally) const {
  const Occluder occluder = occluders_[hit.block][quad_of_corner(std::countr_zero(hidden_quads))];
  const uint32_t count = std::popcount(hidden_quads);
  const size_t delay_class = std::bit_width((quads_to_end - occluder.quads_to_end) / 16);
  tally.occluder_delays[std::min(delay_class, tally.occluder_delays.size() - 1)] += count;
  tally.first_occluder = std::min(tally.first_occluder, occluder.draw);
  tally.last_occluder = std::max(tally.last_occluder, occluder.draw);
}

void OcclusionSweep::occlude(const BlockHit& hit, Occluder occluder) {
  hidden_[hit.block] |= hit.solid;
  if (hit.solid == kWholeBlock) return occluders_[hit.block].fill(occluder);
  for (BlockMask left = quad_corners(hit.solid); left != 0; left &= left - 1) {
    occluders_[hit.block][quad_of_corner(std::countr_zero(left))] = occluder;
  }
}

}  // namespace tilecast::frontend
