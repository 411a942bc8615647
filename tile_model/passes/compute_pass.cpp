#include <algorithm>

#include "shader_model/kernel/timing/dispatch_time.h"
#include "tile_model/passes/passes.h"

namespace tilecast {
namespace {

// By kernel::Part.
constexpr std::array<Unit, kernel::kParts.size()> kUnitOfPart = {
    Unit::kArithmetic, Unit::kLoadStore, Unit::kTexture,   Unit::kLatency,
    Unit::kL2Cache,    Unit::kDram,      Unit::kLoadStore, Unit::kFixedCost};

Unit unit_of(kernel::Part part) { return kUnitOfPart[static_cast<size_t>(part)]; }

// A shader that could not be read takes no time.
kernel::DispatchTime time_dispatch(const DispatchWork& work, const PricingContext& context,
                                   ShaderEstimate& shader) {
  const std::optional<TimedShader> timed = time_shader({.work = work.kernel}, context);
  if (!timed) return {};
  shader = timed->estimate;
  const shader::Module& module = *context.workload.shaders[work.kernel.shader].module;
  return dispatch_time(
      kernel::make_dispatch(module, work.kernel.profile.get(), timed->summary, work.groups),
      timed->warp, context.gpu);
}

}  // namespace

PassEstimate price_compute_pass(const PassWork& pass, const PricingContext& context) {
  PassEstimate estimate;
  if (pass.dispatches.empty()) return estimate;
  const double set_up_ms = context.gpu.geometry.draw_cycles * context.rates.cycle_ms;
  Cost phase;
  double longest_tail_ms = 0;
  estimate.dispatches.reserve(pass.dispatches.size());
  for (const DispatchWork& work : pass.dispatches) {
    DispatchEstimate& dispatch = estimate.dispatches.emplace_back();
    const kernel::DispatchTime time = time_dispatch(work, context, dispatch.kernel);
    for (const kernel::Part part : kernel::kParts) dispatch.busy[unit_of(part)] += time.busy(part);
    dispatch.time_ms = std::max(time.steady_ms, set_up_ms);
    dispatch.limiting[time.steady_ms < set_up_ms ? Unit::kFixedCost : unit_of(time.limit)] =
        dispatch.time_ms;
    dispatch.dram = {time.dram_read_bytes, time.dram_write_bytes};
    finish(dispatch);
    longest_tail_ms = std::max(longest_tail_ms, time.tail_ms);
    add_cost(phase, dispatch);
  }
  // No barrier parts these dispatches, so each fills the tail of the one before it.
  const double core_ms = phase.time_ms;
  add_time(estimate.overhead, Unit::kLatency, longest_tail_ms);
  add_time(estimate.overhead, Unit::kFixedCost, context.gpu.schedule.dispatch_us * 1e-3);
  add_cost(phase, estimate.overhead);
  set_phase(estimate, Queue::kCompute, phase, core_ms, context.gpu);
  return estimate;
}

}  // namespace tilecast
