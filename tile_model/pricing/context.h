// What all passes share while one Workload is priced on one Gpu.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "tile_model/price.h"
#include "tile_model/pricing/demand.h"
#include "tile_model/pricing/shader_cache.h"
#include "tile_model/visibility/draw_traits.h"

namespace tilecast {

struct PricingContext {
  PricingContext(const Workload& priced, const Gpu& target, PricingCache& kept,
                 const PricingOptions& chosen);

  const Workload& workload;
  const Gpu& gpu;
  PricingOptions options;
  PricingCache::Contents& cache;
  std::shared_ptr<ShaderCache> shaders;
  Rates rates;
  shader::MemoryConditions memory;
  std::vector<float> stored_shares;     // by ImageId
  std::vector<DrawTraits> traits;       // by StateId
  std::vector<DepthHistory> histories;  // by pass
};

// A cycle of the unit that works through a tile's primitives.
inline double tile_cycle_ms(const PricingContext& context) {
  const Rates& rates = context.rates;
  return context.gpu.fragment.shared_rasteriser ? rates.cycle_ms : rates.core_cycle_ms;
}

struct ShaderRun {
  const ShaderWork& work;
  shader::VariantKind kind = shader::VariantKind::kMain;
  ShaderId consumer = kNone;
  uint32_t colour_targets = kNone;  // of a fragment shader; its other outputs are removed
  double threads = 0;
  double batches = 0;  // runs of threads that share no warp, each leaving one partly empty
};

// One warp of a run, on a core that is kept full.
struct TimedShader {
  const shader::WarpSummary& summary;
  shader::CoreTime warp;
  ShaderEstimate estimate;
};

// Nothing if the shader could not be read.
std::optional<TimedShader> time_shader(const ShaderRun& run, const PricingContext& context);

struct ShaderCost {
  ShaderEstimate estimate;
  double time_ms = 0;
  double texture_bytes = 0;  // from DRAM
};

// Adds the run to the demand. A shader that could not be read costs nothing.
ShaderCost add_shader(Demand& demand, const ShaderRun& run, const PricingContext& context);

}  // namespace tilecast
