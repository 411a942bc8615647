#include "tile_model/visibility/visibility.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace tilecast {
namespace {

void apply_early_depth(const DrawWork& work, const DrawTraits& traits, DrawEstimate& draw) {
  const bool tests = traits.tests_depth || traits.stencil_rejects;
  if (traits.early_tests) return;
  if (tests) {
    draw.late_test = first_loss(traits.sets_depth_stencil,
                                loss_if(traits.writes_memory, DepthLoss::kWritesMemory));
  }
  if (traits.writes_depth_stencil() || work.occlusion_query) {
    draw.late_update = first_loss(draw.late_test, traits.changes_coverage);
  }
}

void apply_policy(const VisibilityPass& pass) {
  switch (pass.pipeline.hidden_surfaces) {
    case HiddenSurfaces::kEarlyDepth:
      return apply_directional_early_depth(pass);
    case HiddenSurfaces::kForwardPixelKill:
      return apply_forward_pixel_kill(pass);
    case HiddenSurfaces::kFragmentPrepass:
      return apply_fragment_prepass(pass);
    case HiddenSurfaces::kLowResolutionDepth:
      return apply_low_resolution_depth(pass);
    case HiddenSurfaces::kDeferred:
      return apply_deferred_removal(pass);
  }
}

// The share of hidden quads whose occluder came within so many quads of the same cell.
double share_hidden_within(const OccluderDelays& delays, double quads) {
  constexpr double kFirstBucketQuads = 16;
  double all = 0;
  double within = 0;
  double from = 0;
  double to = kFirstBucketQuads;
  for (const float count : delays) {
    all += count;
    within += count * std::clamp((quads - from) / (to - from), 0.0, 1.0);
    from = to;
    to *= 2;
  }
  return all > 0 ? within / all : 0;
}

// The hidden quads that still wait when their occluder comes. The limits are for the whole tile.
double hidden_while_waiting(const VisibilityPass& pass, const FragmentCounts& fragments,
                            double most_quads) {
  const QuadCounts& quads = fragments.quads;
  const double cells = static_cast<double>(pass.layout.width_px) * pass.layout.height_px /
                       (kCellSidePx * kCellSidePx);
  const double primitive_quads = quads.rasterised / std::max(fragments.cell_primitives, 1.0);
  const double window_quads =
      std::min(most_quads, pass.pipeline.window_primitives * primitive_quads);
  return (quads.depth_passed - quads.visible) *
         share_hidden_within(fragments.occluder_delays, window_quads / cells);
}

// If all the draws that hide them could remove them.
double removable_quads(const VisibilityPass& pass, const FragmentCounts& fragments) {
  const QuadCounts& quads = fragments.quads;
  switch (pass.pipeline.hidden_surfaces) {
    case HiddenSurfaces::kEarlyDepth:
      break;
    case HiddenSurfaces::kForwardPixelKill:
      return hidden_while_waiting(pass, fragments, pass.pipeline.window_quads);
    case HiddenSurfaces::kFragmentPrepass:
      return quads.depth_passed - quads.visible;
    case HiddenSurfaces::kLowResolutionDepth:
      return quads.depth_passed - quads.coarse_visible;
    case HiddenSurfaces::kDeferred:
      return hidden_while_waiting(pass, fragments, std::numeric_limits<double>::infinity());
  }
  return 0;
}

// The Workload gives only the range of draws that hid a quad. Those that can remove it on this GPU
// are taken to have hidden their share of that range's opaque quads.
class Occluders {
 public:
  explicit Occluders(const VisibilityPass& pass) {
    const auto unable = [&](size_t index) {
      return pass.work.draws[index].occludes && pass.draws[index].cannot_remove != DepthLoss::kNone;
    };
    bool any_unable = false;
    for (size_t index = 0; index < pass.draws.size(); ++index) any_unable |= unable(index);
    if (!any_unable) return;
    sums_.resize(pass.draws.size() + 1);
    for (size_t index = 0; index < pass.draws.size(); ++index) {
      const DrawWork& work = pass.work.draws[index];
      const double quads = work.occludes ? work.fragments.quads.depth_passed : 0;
      sums_[index + 1] = {sums_[index].all + quads,
                          sums_[index].able + (unable(index) ? 0 : quads)};
    }
  }

  double able_share(const FragmentCounts& hidden) const {
    if (sums_.empty()) return 1;
    const auto before = [&](size_t draw) { return sums_[std::min(draw, sums_.size() - 1)]; };
    const Sum first = before(hidden.first_occluder);
    const Sum last = before(size_t{hidden.last_occluder} + 1);
    return last.all > first.all ? (last.able - first.able) / (last.all - first.all) : 0;
  }

 private:
  struct Sum {
    double all = 0;
    double able = 0;
  };
  std::vector<Sum> sums_;  // over the draws before each; empty if all are able
};

}  // namespace

void resolve_visibility(const VisibilityPass& pass) {
  for (size_t index = 0; index < pass.draws.size(); ++index) {
    apply_early_depth(pass.work.draws[index], pass.traits_of(index), pass.draws[index]);
  }
  apply_policy(pass);
  const Occluders occluders(pass);
  for (size_t index = 0; index < pass.draws.size(); ++index) {
    const FragmentCounts& fragments = pass.work.draws[index].fragments;
    const QuadCounts& quads = fragments.quads;
    DrawEstimate& draw = pass.draws[index];
    if (!pass.traits_of(index).needs_shading()) continue;
    draw.quads_shaded = draw.late_test == DepthLoss::kNone ? quads.depth_passed : quads.rasterised;
    if (draw.not_removed == DepthLoss::kNone && quads.visible < quads.depth_passed) {
      draw.quads_shaded -= removable_quads(pass, fragments) * occluders.able_share(fragments);
    }
  }
}

}  // namespace tilecast
