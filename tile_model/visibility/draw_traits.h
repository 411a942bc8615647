// The facts about a draw's state and fragment shader that depth rules ask for.
#pragma once

#include <span>
#include <vector>

#include "frontend/workload/workload.h"
#include "tile_model/estimate.h"

namespace tilecast {

enum class DepthDirection : uint8_t { kNone, kLess, kGreater };

// Each DepthLoss is the first reason for the fact, or kNone if it does not hold.
struct DrawTraits {
  DepthLoss sets_depth_stencil = DepthLoss::kNone;  // in its shader
  DepthLoss changes_coverage = DepthLoss::kNone;
  DepthLoss translucent = DepthLoss::kNone;  // what it covers shows through

  bool has_shader = false;
  bool early_tests = false;         // declared by the shader
  bool conservative_depth = false;  // its shader only moves depth away from the eye
  bool writes_memory = false;
  bool reads_coverage = false;
  bool per_sample = false;
  bool writes_colour = false;
  bool blends = false;

  bool tests_depth = false;
  bool writes_depth = false;
  bool any_depth_order = false;  // ALWAYS or NOT_EQUAL
  DepthDirection direction = DepthDirection::kNone;
  bool stencil_rejects = false;
  bool writes_stencil = false;
  bool writes_stencil_on_depth_fail = false;

  bool writes_depth_stencil() const { return writes_depth || writes_stencil; }
  // Without colour or side effects, the shader need not run at all.
  bool needs_shading() const {
    return has_shader && (writes_colour || writes_memory || changes_coverage != DepthLoss::kNone ||
                          sets_depth_stencil != DepthLoss::kNone);
  }
};

std::vector<DrawTraits> traits_by_state(const Workload& workload);

// Coarse depth holds one bound, so it works only while all writes move depth the same way.
struct DepthHistory {
  DepthDirection direction = DepthDirection::kNone;
  bool broken = false;

  // Why the draw cannot use coarse depth. Records what it does to later draws.
  DepthLoss add_draw(const DrawTraits& traits);
};

// For each pass, that of its depth attachment since the last clear.
std::vector<DepthHistory> depth_histories(const Workload& workload,
                                          std::span<const DrawTraits> traits);

// The attachment of the first subpass that has depth or stencil, or null.
const AttachmentWork* depth_attachment(const PassWork& pass);

}  // namespace tilecast
