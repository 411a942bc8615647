// Advice about which draws are made, in what order and with what meshes.
#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "report/advice/rule.h"
#include "report/edits/geometry_edits.h"
#include "report/edits/shader_edits.h"

namespace tilecast::report {
namespace {

// Below the first, most lanes of a primitive's quads are helpers.
constexpr double kTinyPrimitivePixels = 4;
constexpr std::string_view kSensiblePrimitivePixels = "10";
constexpr double kDenseMeshPrimitives = 256;
// These two are the validation layer's thresholds.
constexpr double kPoorRunsPerVertex = 2;
constexpr size_t kManySmallDraws = 10;
constexpr double kDistinctivePrimitives = 16;
// Under MSAA a draw does not hide the pixels along its copy's edges.
constexpr double kEdgeShare = 0.5;
constexpr double kNotableOverdraw = 1.05;

bool is_removable(const PricedFrame& frame, const DrawView& draw) {
  return !has_side_effects(frame.workload, draw.work) && !draw.state.depth_stencil.stencil_test;
}

// Equal for two draws of one mesh in one place, even if each has its own copy of the data.
auto footprint_of(const DrawView& draw) {
  const DrawWork& work = draw.work;
  // With few primitives, different draws can have equal counts, so the data must be equal too.
  const uint64_t data = work.geometry.rasterised < kDistinctivePrimitives ? work.signature : 0;
  return std::tuple(draw.ref.pass, work.subpass, work.state, work.geometry.primitives,
                    work.fragments.samples_rasterised, work.fragments.quads.rasterised, data);
}

Proposal duplicates(const Inspection& frame) {
  return propose_for_draws(frame, frame.repeats, Edit::kDrop);
}

Proposal unseen(const Inspection& frame, bool in_view) {
  // What hides a draw may itself need that draw's depth.
  const bool any_tests_equal =
      std::ranges::any_of(frame.workload.states, [](const DrawState& state) {
        return state.depth_stencil.depth_test &&
               state.depth_stencil.depth_compare == VK_COMPARE_OP_EQUAL;
      });
  const auto is_unseen = [&](const DrawView& draw) {
    const bool lays_depth =
        draw.work.fragments.samples_passed > 0 && (any_tests_equal || !writes_colour(draw.state));
    return draw.work.fragments.pixels_visible == 0 && !lays_depth &&
           (draw.work.fragments.quads.rasterised > 0) == in_view && is_removable(frame, draw) &&
           !std::ranges::binary_search(frame.repeats, draw.ref) &&
           !std::ranges::binary_search(frame.unused_passes, draw.ref.pass);
  };
  return propose_for_draws(frame, draws_where(frame, is_unseen), Edit::kDrop);
}

Proposal off_screen(const Inspection& frame) { return unseen(frame, false); }

Proposal hidden(const Inspection& frame) { return unseen(frame, true); }

Proposal back_to_front(const Inspection& frame) {
  double most_ms = 0;
  const auto is_overdrawn = [&](const DrawView& draw) {
    const FragmentCounts& counts = draw.work.fragments;
    const double shaded = std::min<double>(draw.cost.quads_shaded, counts.quads.depth_passed);
    if (shaded <= counts.quads.visible * kNotableOverdraw || blends(draw.state) ||
        counts.last_occluder <= draw.ref.index ||
        std::ranges::binary_search(frame.repeats, draw.ref)) {
      return false;
    }
    most_ms += draw.cost.fragment_ms * (1 - counts.quads.visible / draw.cost.quads_shaded);
    return true;
  };
  Proposal proposal =
      propose_for_draws(frame, draws_where(frame, is_overdrawn), Edit::kFrontToBack);
  proposal.most_ms = most_ms;
  return proposal;
}

Proposal tiny_triangles(const Inspection& frame) {
  const auto is_dense = [&](const DrawView& draw) {
    const double meshes = std::max(draw.work.instances, draw.work.sub_draws);
    return draw.work.geometry.primitives > kDenseMeshPrimitives * meshes &&
           draw.work.fragments.samples_passed > 0 &&
           draw.state.topology >= VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST &&
           pixels_per_primitive(frame.workload, draw.work) < kTinyPrimitivePixels;
  };
  return propose_for_draws(frame, draws_where(frame, is_dense), Edit::kSimplify,
                           std::string(kSensiblePrimitivePixels));
}

Proposal poor_reuse(const Inspection& frame) {
  const auto reshades = [&](const DrawView& draw) {
    const GeometryCounts& geometry = draw.work.geometry;
    const double runs = frame.gpu.geometry.reuse == VertexReuse::kFifo
                            ? geometry.vertices_after_fifo32
                            : geometry.vertices_in_groups_of_4;
    return geometry.index_bytes > 0 && runs >= kPoorRunsPerVertex * geometry.distinct_vertices;
  };
  return propose_for_draws(frame, draws_where(frame, reshades), Edit::kOptimiseIndices);
}

Proposal small_draws(const Inspection& frame) {
  std::vector<DrawRef> draws = draws_where(frame, [&](const DrawView& draw) {
    const std::vector<DrawWork>& all = frame.workload.passes[draw.ref.pass].draws;
    return draw.ref.index > 0 && can_batch(all[draw.ref.index - 1], draw.work);
  });
  if (draws.size() < kManySmallDraws) return {};
  return propose_for_draws(frame, std::move(draws), Edit::kBatchDraws);
}

constexpr std::array kDrawRules = {
    Rule{"duplicate-draws", "The same thing is drawn twice in one pass", "Draw it once.",
         duplicates},
    Rule{"off-screen-draws", "Draws cover no pixel: they are out of view, facing away or too small",
         "Cull them by view and by size before submitting them.", off_screen},
    Rule{"hidden-draws", "Draws are wholly hidden by others", "Cull them by occlusion.", hidden},
    Rule{"back-to-front", "Opaque pixels are shaded and then drawn over",
         "Sort opaque draws from front to back, with the sky last.", back_to_front},
    Rule{"tiny-triangles", "Triangles average under 4 pixels",
         "Use levels of detail that keep them near 10 pixels.", tiny_triangles},
    Rule{"vertex-reuse", "Vertices are shaded at least twice over",
         "Reorder indices and vertices for the cache, as meshoptimizer does.", poor_reuse},
    Rule{"small-draws", "Many small draws share their state and textures",
         "Batch or instance them.", small_draws},
};

}  // namespace

std::vector<DrawRef> repeated_draws(const PricedFrame& frame) {
  std::map<std::invoke_result_t<decltype(footprint_of), DrawView>, uint32_t> shown;
  std::vector<DrawRef> repeats;
  for_each_draw(frame, [&](const DrawView& draw) {
    const float quads = draw.work.fragments.quads.rasterised;
    if (quads == 0 || blends(draw.state) || !is_removable(frame, draw)) return;
    const auto [entry, is_new] = shown.try_emplace(footprint_of(draw), draw.ref.index);
    if (is_new) return;
    const uint32_t earlier = std::exchange(entry->second, draw.ref.index);
    const PassWork& pass = frame.workload.passes[draw.ref.pass];
    const DrawWork& twin = pass.draws[earlier];
    const auto between = [&](const AttachmentClear& clear) {
      return clear.before_draw > earlier && clear.before_draw <= draw.ref.index;
    };
    if (twin.images_read != draw.work.images_read || std::ranges::any_of(pass.clears, between))
      return;
    if (draw.work.fragments.samples_passed == 0) {
      repeats.push_back(draw.ref);
      entry->second = earlier;
    } else if (twin.signature == draw.work.signature ||
               twin.fragments.pixels_visible < kEdgeShare * draw.work.fragments.pixels_visible) {
      repeats.push_back({draw.ref.pass, earlier});
    }
  });
  std::ranges::sort(repeats);
  return repeats;
}

std::span<const Rule> draw_rules() { return kDrawRules; }

}  // namespace tilecast::report
