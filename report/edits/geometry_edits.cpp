#include "report/edits/geometry_edits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "report/edits/removal.h"
#include "report/edits/shader_edits.h"
#include "report/edits/state_changer.h"

namespace tilecast::report {
namespace {

// Assumed: a cache of 32 cannot hold all that a well ordered mesh shares.
constexpr double kOptimisedRunsPerVertex = 1.3;
constexpr double kSimplestMeshPrimitives = 64;
constexpr uint64_t kSmallDrawVertices = 128;
constexpr double kLanesPerQuad = 4;

constexpr std::array kQuadCounts = {&QuadCounts::rasterised, &QuadCounts::depth_passed,
                                    &QuadCounts::coarse_visible, &QuadCounts::visible};
constexpr std::array kMeshCounts = {&GeometryCounts::outside_view,
                                    &GeometryCounts::facing_away,
                                    &GeometryCounts::between_samples,
                                    &GeometryCounts::rasterised,
                                    &GeometryCounts::clipped,
                                    &GeometryCounts::distinct_vertices,
                                    &GeometryCounts::vertices_after_fifo32,
                                    &GeometryCounts::vertices_in_groups_of_4,
                                    &GeometryCounts::surviving_vertices,
                                    &GeometryCounts::index_bytes,
                                    &GeometryCounts::distinct_fetch_bytes};

double share_of(double part, double whole) { return whole > 0 ? part / whole : 1; }

// Scales each draw's cells by how its totals have changed since `before`.
void spread_over_cells(PassWork& pass, const std::vector<DrawWork>& before) {
  CellGrid grid = *pass.grid;
  for (CellDraw& cell : grid.draws) {
    const FragmentCounts& old = before[cell.draw].fragments;
    const FragmentCounts& now = pass.draws[cell.draw].fragments;
    cell.primitives *= share_of(now.cell_primitives, old.cell_primitives);
    for (const auto count : kQuadCounts) {
      cell.quads.*count *= share_of(now.quads.*count, old.quads.*count);
    }
  }
  pass.grid = std::make_shared<const CellGrid>(std::move(grid));
}

void fail_depth_early(QuadCounts& quads, float count) {
  quads.depth_passed = std::max(quads.depth_passed - count, quads.visible);
  quads.coarse_visible = std::min(quads.coarse_visible, quads.depth_passed);
}

void sort_pass(Workload& workload, uint32_t index, const Selection& selection) {
  PassWork& pass = workload.passes[index];
  std::vector<uint8_t> movable(pass.draws.size());
  std::vector<uint8_t> hides(pass.draws.size());
  for (uint32_t i = 0; i < pass.draws.size(); ++i) {
    const DrawState& state = workload.states[pass.draws[i].state];
    movable[i] = selection.has_draw({index, i}) && !blends(state);
    hides[i] =
        pass.draws[i].occludes && state.depth_stencil.depth_test && state.depth_stencil.depth_write;
  }
  CellGrid grid = *pass.grid;
  std::vector<float> saved(pass.draws.size());
  for (size_t cell = 0; cell < grid.cells.size(); ++cell) {
    float later_quads = 0;
    for (uint32_t i = grid.starts[cell + 1]; i-- > grid.starts[cell];) {
      QuadCounts& quads = grid.draws[i].quads;
      const uint32_t draw = grid.draws[i].draw;
      const float hidden = std::min(quads.depth_passed - quads.visible, later_quads);
      if (hides[draw]) later_quads += quads.depth_passed;
      if (!movable[draw]) continue;
      fail_depth_early(quads, hidden);
      saved[draw] += hidden;
    }
  }
  pass.grid = std::make_shared<const CellGrid>(std::move(grid));
  for (uint32_t i = 0; i < pass.draws.size(); ++i) {
    FragmentCounts& counts = pass.draws[i].fragments;
    const float hidden = counts.quads.depth_passed - counts.quads.visible;
    const float still_hidden = std::max(1 - share_of(saved[i], hidden), 0.0);
    const double old_pixels = counts.pixels_depth_passed;
    fail_depth_early(counts.quads, saved[i]);
    counts.pixels_depth_passed = std::lerp(counts.pixels_visible, old_pixels, still_hidden);
    counts.samples_passed *= share_of(counts.pixels_depth_passed, old_pixels);
    for (float& quads : counts.occluder_delays) quads *= still_hidden;
  }
}

void simplify(DrawWork& draw, double share) {
  GeometryCounts& geometry = draw.geometry;
  geometry.vertices *= share;
  geometry.primitives *= share;
  for (const auto count : kMeshCounts) geometry.*count *= share;
  // Fewer primitives cover the same area, so their edges, and the quads along them, go by the root.
  const double edge_share = std::sqrt(share);
  const auto doublings = static_cast<size_t>(std::lround(-std::log2(edge_share)));
  const ExtentsBySize old = std::exchange(geometry.extents, {});
  for (size_t size = 0; size < old.size(); ++size) {
    ExtentSums& sums = geometry.extents[std::min(size + doublings, old.size() - 1)];
    sums.count += old[size].count * share;
    sums.width_px += old[size].width_px * edge_share;
    sums.height_px += old[size].height_px * edge_share;
    sums.area_px += old[size].area_px;
  }
  FragmentCounts& counts = draw.fragments;
  const double filled =
      share_of(counts.pixels_depth_passed, counts.quads.depth_passed * kLanesPerQuad);
  const float quad_share = std::lerp(filled, 1.0, edge_share);
  counts.cell_primitives *= share;
  for (const auto count : kQuadCounts) counts.quads.*count *= quad_share;
  for (float& quads : counts.occluder_delays) quads *= quad_share;
}

void absorb(DrawWork& batch, const DrawWork& draw) {
  batch.geometry.vertices += draw.geometry.vertices;
  batch.geometry.primitives += draw.geometry.primitives;
  for (const auto count : kMeshCounts) batch.geometry.*count += draw.geometry.*count;
  for (size_t size = 0; size < batch.geometry.extents.size(); ++size) {
    for (const auto sum : {&ExtentSums::count, &ExtentSums::width_px, &ExtentSums::height_px,
                           &ExtentSums::area_px}) {
      batch.geometry.extents[size].*sum += draw.geometry.extents[size].*sum;
    }
  }
  FragmentCounts& counts = batch.fragments;
  counts.samples_passed += draw.fragments.samples_passed;
  counts.last_occluder = std::max(counts.last_occluder, draw.fragments.last_occluder);
  for (const auto count :
       {&FragmentCounts::samples_rasterised, &FragmentCounts::pixels_depth_passed,
        &FragmentCounts::pixels_visible, &FragmentCounts::cell_primitives}) {
    counts.*count += draw.fragments.*count;
  }
  for (const auto count : kQuadCounts) counts.quads.*count += draw.fragments.quads.*count;
  for (size_t i = 0; i < counts.occluder_delays.size(); ++i) {
    counts.occluder_delays[i] += draw.fragments.occluder_delays[i];
  }
  if (!batch.fragment.profile) batch.fragment = draw.fragment;
}

ImageId depth_image(const PassWork& pass, const DrawWork& draw) {
  const uint32_t attachment = pass.subpasses[draw.subpass].depth_stencil;
  return attachment == kNone ? kNone : pass.attachments[attachment].image;
}

// Makes the colour pass start its depth as the pre-pass did.
void take_over_depth_load(Workload& workload, const PrepassPair& pair) {
  const auto depth_of = [&](DrawRef ref) -> AttachmentWork& {
    PassWork& pass = workload.passes[ref.pass];
    return pass.attachments[pass.subpasses[pass.draws[ref.index].subpass].depth_stencil];
  };
  depth_of(pair.colour).load = depth_of(pair.depth).load;
  depth_of(pair.colour).stencil_load = depth_of(pair.depth).stencil_load;
}

}  // namespace

void sort_front_to_back(Workload& workload, const Selection& selection) {
  for (const uint32_t pass : selection.touched_passes()) {
    if (workload.passes[pass].kind == PassKind::kRender) sort_pass(workload, pass, selection);
  }
}

void optimise_indices(Workload& workload, const Selection& selection) {
  for (const DrawRef ref : selection.draws) {
    if (workload.passes[ref.pass].kind != PassKind::kRender) continue;
    GeometryCounts& geometry = workload.passes[ref.pass].draws[ref.index].geometry;
    const double best = geometry.distinct_vertices * kOptimisedRunsPerVertex;
    geometry.vertices_after_fifo32 = std::min(geometry.vertices_after_fifo32, best);
    geometry.vertices_in_groups_of_4 = std::min(geometry.vertices_in_groups_of_4, best);
  }
}

double pixels_per_primitive(const Workload& workload, const DrawWork& draw) {
  const double primitives = draw.geometry.rasterised + draw.geometry.between_samples;
  const double pixels =
      draw.fragments.samples_rasterised / std::max(workload.states[draw.state].raster.samples, 1U);
  return primitives > 0 ? pixels / primitives : HUGE_VAL;
}

void simplify_meshes(Workload& workload, const Selection& selection, double pixels) {
  for (const uint32_t index : selection.touched_passes()) {
    PassWork& pass = workload.passes[index];
    if (pass.kind != PassKind::kRender) continue;
    const std::vector<DrawWork> before = pass.draws;
    for (uint32_t i = 0; i < pass.draws.size(); ++i) {
      DrawWork& draw = pass.draws[i];
      const double meshes = std::max(draw.instances, draw.sub_draws);
      const double least = share_of(kSimplestMeshPrimitives * meshes, draw.geometry.primitives);
      const double share = std::max(pixels_per_primitive(workload, draw) / pixels, least);
      if (share > 0 && share < 1 && selection.has_draw({index, i})) simplify(draw, share);
    }
    spread_over_cells(pass, before);
  }
}

bool can_batch(const DrawWork& earlier, const DrawWork& later) {
  return earlier.state == later.state && earlier.subpass == later.subpass &&
         earlier.images_read == later.images_read && later.unmodelled.empty() &&
         std::max(earlier.geometry.vertices, later.geometry.vertices) <= kSmallDrawVertices;
}

void batch_small_draws(Workload& workload, const Selection& selection) {
  for (const uint32_t index : selection.touched_passes()) {
    PassWork& pass = workload.passes[index];
    std::vector<bool> joins(pass.draws.size());
    for (size_t i = 1; i < joins.size(); ++i)
      joins[i] = can_batch(pass.draws[i - 1], pass.draws[i]);
    for (size_t i = joins.size(); i-- > 1;) {
      if (joins[i]) absorb(pass.draws[i - 1], pass.draws[i]);
    }
    erase_draws(pass, joins, ErasedCells::kGoToDrawBefore);
  }
}

std::vector<PrepassPair> find_depth_prepass(const Workload& workload, uint32_t colour_pass) {
  std::multimap<std::tuple<ImageId, uint64_t, float>, DrawRef> depth_draws;
  std::vector<PrepassPair> pairs;
  // Anything between the two passes might read the depth, so only neighbours count.
  for (uint32_t index = std::max(colour_pass, 1U) - 1; index <= colour_pass; ++index) {
    const PassWork& pass = workload.passes[index];
    for (uint32_t i = 0; i < pass.draws.size(); ++i) {
      const DrawWork& draw = pass.draws[i];
      const DrawState& state = workload.states[draw.state];
      const ImageId depth = depth_image(pass, draw);
      if (depth == kNone || !state.depth_stencil.depth_test || blends(state)) continue;
      const std::tuple key(depth, draw.geometry.primitives, draw.fragments.quads.rasterised);
      if (!writes_colour(state)) {
        if (state.depth_stencil.depth_write) depth_draws.emplace(key, DrawRef{index, i});
      } else if (const auto twin = depth_draws.lower_bound(key);
                 index == colour_pass && twin != depth_draws.end() && twin->first == key) {
        pairs.push_back({twin->second, {index, i}});
        depth_draws.erase(twin);
      }
    }
  }
  return pairs;
}

void drop_depth_prepass(Workload& workload, const Selection& selection) {
  for (const uint32_t index : selection.touched_passes()) {
    const std::vector<PrepassPair> pairs = find_depth_prepass(workload, index);
    if (pairs.empty()) continue;
    PassWork& pass = workload.passes[index];
    const std::vector<DrawWork> before = pass.draws;
    const PassWork& depth_pass = workload.passes[pairs[0].depth.pass];
    const StateId depth_state = depth_pass.draws[pairs[0].depth.index].state;
    StateChanger states(workload.states, [&](DrawState& state) {
      state.depth_stencil = workload.states[depth_state].depth_stencil;
    });
    std::vector<DrawRef> dropped;
    for (const PrepassPair& pair : pairs) {
      DrawWork& draw = pass.draws[pair.colour.index];
      draw.fragments = workload.passes[pair.depth.pass].draws[pair.depth.index].fragments;
      draw.fragments.first_occluder = pair.colour.index;
      draw.fragments.last_occluder = pairs.back().colour.index;
      states.apply(draw.state);
      dropped.push_back(pair.depth);
    }
    spread_over_cells(pass, before);
    const bool whole_pass = &depth_pass != &pass && depth_pass.draws.size() == pairs.size() &&
                            depth_pass.attachments.size() == 1;
    if (whole_pass) take_over_depth_load(workload, pairs[0]);
    drop_work(workload, whole_pass ? select_passes(workload, {pairs[0].depth.pass})
                                   : select_draws(std::move(dropped)));
  }
}

}  // namespace tilecast::report
