#include <algorithm>

#include "tile_model/passes/passes.h"

namespace tilecast {
namespace {

ShaderRun run_of(const DispatchWork& work, const Workload& workload) {
  ShaderRun run = {.work = work.kernel};
  if (work.kernel.shader >= workload.shaders.size()) return run;
  const auto& module = workload.shaders[work.kernel.shader].module;
  if (!module) return run;
  run.group_threads = 1;
  for (const uint32_t size : shader::interface_of(*module).workgroup_size) run.group_threads *= size;
  run.threads = run.group_threads;
  for (const uint32_t groups : work.groups) run.threads *= groups;
  return run;
}

}  // namespace

PassEstimate price_compute_pass(const PassWork& pass, const PricingContext& context) {
  PassEstimate estimate;
  if (pass.dispatches.empty()) return estimate;
  const Rates& rates = context.rates;
  Cost phase;
  double longest_warp_ms = 0;
  estimate.dispatches.reserve(pass.dispatches.size());
  for (const DispatchWork& work : pass.dispatches) {
    DispatchEstimate& dispatch = estimate.dispatches.emplace_back();
    Demand demand;
    const ShaderCost kernel = add_shader(demand, run_of(work, context.workload), context);
    demand.busy[Unit::kFixedCost] = context.gpu.geometry.draw_cycles * rates.cycle_ms;
    add_demand(dispatch, demand, rates);
    finish(dispatch);
    dispatch.kernel = kernel.estimate;
    longest_warp_ms = std::max(longest_warp_ms, kernel.warp_latency_ms);
    add_cost(phase, dispatch);
  }
  // No barrier parts these dispatches, so only the last warp of all drains alone.
  const double core_ms = phase.time_ms;
  add_time(estimate.overhead, Unit::kLatency, longest_warp_ms);
  add_time(estimate.overhead, Unit::kFixedCost, context.gpu.schedule.dispatch_us * 1e-3);
  add_cost(phase, estimate.overhead);
  set_phase(estimate, Queue::kCompute, phase, core_ms, context.gpu);
  return estimate;
}

}  // namespace tilecast
