#include "tile_model/passes/fragment_demand.h"

#include <algorithm>
#include <cmath>

#include "formats/format.h"
#include "tile_model/tiles/attachments.h"

namespace tilecast {
namespace {

constexpr double kQuadPixels = 4;
constexpr double kSamplesPerStep = 4;  // that the depth test and the blender take at once

// Of one fragment, in plain writes.
double colour_writes(const PassWork& pass, const DrawWork& draw, const DrawState& state,
                     const FragmentPipeline& pipeline) {
  const std::vector<uint32_t>& colours = pass.subpasses[draw.subpass].colours;
  double writes = 0;
  for (size_t slot = 0; slot < std::min(colours.size(), state.blend.size()); ++slot) {
    if (colours[slot] == kNone || state.blend[slot].colorWriteMask == 0) continue;
    if (state.blend[slot].blendEnable == 0) {
      writes += 1;
      continue;
    }
    const NumericKind kind = format_info(pass.attachments[colours[slot]].format).kind;
    const bool floats = kind == NumericKind::kSfloat || kind == NumericKind::kUfloat;
    writes += floats ? pipeline.float_blend_cost : pipeline.blend_cost;
  }
  return std::max(writes, 1.0);
}

}  // namespace

void add_fragments(Demand& demand, const PassWork& pass, const DrawWork& draw, uint32_t tiles,
                   DrawEstimate& estimate, const PricingContext& context) {
  const Gpu& gpu = context.gpu;
  const FragmentPipeline& pipeline = gpu.fragment;
  const DrawState& state = context.workload.states[draw.state];
  const double core_cycle_ms = context.rates.core_cycle_ms;
  const double samples = hardware_samples(state.raster.samples, gpu.tiles);
  const double steps = std::ceil(samples / kSamplesPerStep);

  double& raster_ms = demand.busy[Unit::kRasteriser];
  raster_ms +=
      draw.fragments.quads.rasterised * steps / pipeline.raster_quads_per_cycle * core_cycle_ms;
  const bool in_prepass = pipeline.hidden_surfaces == HiddenSurfaces::kFragmentPrepass &&
                          estimate.cannot_remove == DepthLoss::kNone;
  if (in_prepass && estimate.quads_shaded > 0) {
    raster_ms *= 1 + estimate.quads_shaded / draw.fragments.quads.rasterised;
  }
  demand.busy[Unit::kFixedCost] += tiles * gpu.tiles.draw_cycles * tile_cycle_ms(context);
  if (estimate.quads_shaded <= 0) return;

  const double threads =
      estimate.quads_shaded * kQuadPixels * (context.traits[draw.state].per_sample ? samples : 1);
  const ShaderCost shading =
      add_shader(demand,
                 {.work = draw.fragment,
                  .colour_targets = static_cast<uint32_t>(state.blend.size()),
                  .threads = threads,
                  .batches = std::min<double>(tiles, estimate.quads_shaded)},
                 context);
  estimate.fragment = shading.estimate;
  estimate.fragment_shading_ms = shading.time_ms;
  estimate.texture_bytes += shading.texture_bytes;
  demand.busy[Unit::kBlend] += threads * steps * colour_writes(pass, draw, state, pipeline) /
                               pipeline.pixels_per_cycle * core_cycle_ms;
  if (estimate.late_update != DepthLoss::kNone) {
    raster_ms += estimate.quads_shaded * pipeline.late_depth_cycles * core_cycle_ms;
  }
}

}  // namespace tilecast
