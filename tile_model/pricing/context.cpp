#include "tile_model/pricing/context.h"

#include <cmath>

#include "shader_model/cost/conditions.h"
#include "tile_model/memory/compression.h"
#include "tile_model/pricing/cache_contents.h"

namespace tilecast {
namespace {

const std::shared_ptr<const shader::Module>& module_of(const Workload& workload, ShaderId shader) {
  static const std::shared_ptr<const shader::Module> no_module;
  return shader < workload.shaders.size() ? workload.shaders[shader].module : no_module;
}

}  // namespace

PricingContext::PricingContext(const Workload& priced, const Gpu& target, PricingCache& kept,
                               const PricingOptions& chosen)
    : workload(priced),
      gpu(target),
      options(chosen),
      cache(kept.contents()),
      shaders(cache.shaders_for(gpu.core.rules)),
      rates(gpu),
      memory(memory_conditions(gpu)),
      stored_shares(tilecast::stored_shares(workload, gpu.compression)),
      traits(traits_by_state(workload)),
      histories(depth_histories(workload, traits)) {}

std::optional<TimedShader> time_shader(const ShaderRun& run, const PricingContext& context) {
  const ShaderUse use = {module_of(context.workload, run.work.shader),
                         module_of(context.workload, run.consumer),
                         run.work.profile,
                         run.kind,
                         run.colour_targets,
                         context.stored_shares};
  if (!use.module) return std::nullopt;
  const auto& [variant, summary] = context.shaders->summarised(use);
  const ShaderCore& core = context.gpu.core;
  const shader::CoreTime warp =
      context.options.detailed
          ? shader::detailed_core_time(*variant, core, {use.profile.get(), use.stored_shares},
                                       context.memory)
          : shader::core_time(summary, core, context.memory);
  const auto thread_cycles = static_cast<float>(warp.cycles_per_warp / summary.warp_width);
  return TimedShader{
      summary,
      warp,
      {variant->registers, variant->occupancy, variant->spill_bytes > 0, thread_cycles}};
}

ShaderCost add_shader(Demand& demand, const ShaderRun& run, const PricingContext& context) {
  if (run.threads <= 0) return {};
  const std::optional<TimedShader> timed = time_shader(run, context);
  if (!timed) return {};
  const shader::CoreTime& warp = timed->warp;
  const double width = timed->summary.warp_width;
  const double full_warps = run.threads / width;
  const double warps = full_warps + run.batches / 2 * (1 - 1 / width);
  const double cycle_ms = warps * context.rates.core_cycle_ms;
  const double time_ms = warp.cycles_per_warp * cycle_ms;
  const shader::PipeCycles pipes = shader::by_pipe(warp.busy_cycles);
  demand.shader_ms += time_ms;
  demand.busy[Unit::kArithmetic] += pipes.arithmetic * cycle_ms;
  demand.busy[Unit::kLoadStore] += pipes.load_store * cycle_ms;
  demand.busy[Unit::kVarying] += pipes.varying * cycle_ms;
  demand.busy[Unit::kTexture] += pipes.texture * cycle_ms;
  if (warp.latency_bound) demand.busy[Unit::kLatency] += time_ms;
  demand.l2_bytes += (warp.texture.l2 + warp.loads.l2 + warp.stores.l2) * full_warps;
  demand.dram +=
      {(warp.texture.dram + warp.loads.dram) * full_warps, warp.stores.dram * full_warps};
  return {.estimate = timed->estimate,
          .time_ms = time_ms,
          .texture_bytes = warp.texture.dram * full_warps};
}

}  // namespace tilecast
