#include "tile_model/price.h"

#include "parallel/loops.h"
#include "tile_model/frame/frame_totals.h"
#include "tile_model/passes/passes.h"

namespace tilecast {
namespace {

PassEstimate price_pass(uint32_t index, const PricingContext& context) {
  const PassWork& pass = context.workload.passes[index];
  if (pass.kind == PassKind::kRender) return price_render_pass(index, context);
  if (pass.kind == PassKind::kCompute) return price_compute_pass(pass, context);
  return price_transfer_pass(pass, context);
}

}  // namespace

Estimate price(const Workload& workload, const Gpu& gpu, PricingCache& cache,
               const PricingOptions& options) {
  const PricingContext context(workload, gpu, cache, options);
  Estimate estimate;
  estimate.passes.resize(workload.passes.size());
  parallel_for(estimate.passes.size(),
               [&](size_t index) { estimate.passes[index] = price_pass(index, context); });
  total_frame(estimate, context);
  return estimate;
}

void reprice(Estimate& estimate, std::span<const uint32_t> edited_passes, const Workload& workload,
             const Gpu& gpu, PricingCache& cache) {
  const PricingContext context(workload, gpu, cache, {});
  for (const uint32_t index : edited_passes) estimate.passes[index] = price_pass(index, context);
  total_frame(estimate, context);
}

}  // namespace tilecast
