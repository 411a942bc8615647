#include "tile_model/sensitivity.h"

#include <algorithm>
#include <array>
#include <functional>

#include "gpu/schema.h"
#include "shader_model/cost/sensitivity.h"

namespace tilecast {
namespace {

constexpr double kFaster = 1.1;
constexpr double kShorter = 1 / kFaster;
constexpr double kNegligibleShare = 1e-6;

// Something outside the cores. Its keys are all scaled by `factor`.
struct UncoreLever {
  std::string_view name;
  bool latency;
  double factor;
  std::array<std::string_view, 4> keys;
};

constexpr UncoreLever kUncoreLevers[] = {
    {"DRAM bandwidth", false, kFaster, {"dram_gb_per_s", "memory.bus_bytes_per_cycle"}},
    {"DRAM latency", true, kShorter, {"memory.dram_latency_ns"}},
    {"L2 bandwidth", false, kFaster, {"memory.l2_bytes_per_cycle"}},
    {"L2 latency", true, kShorter, {"memory.l2_latency_cycles"}},
    {"attribute throughput", false, kShorter, {"geometry.vertex_cycles"}},
    {"tiler throughput",
     false,
     kShorter,
     {"geometry.primitive_cycles", "geometry.position_cycles", "geometry.list_entry_cycles",
      "geometry.clip_cycles"}},
    {"primitive set-up rate", false, kShorter, {"fragment.primitive_cycles"}},
    {"rasteriser throughput", false, kFaster, {"fragment.raster_quads_per_cycle"}},
    {"late depth latency", true, kShorter, {"fragment.late_depth_cycles"}},
    {"blend throughput", false, kFaster, {"fragment.pixels_per_cycle"}},
    {"tile memory throughput",
     false,
     kFaster,
     {"tiles.write_pixels_per_cycle", "tiles.load_pixels_per_cycle"}},
    {"draw start latency", true, kShorter, {"geometry.draw_cycles", "tiles.draw_cycles"}},
    {"pass start latency",
     true,
     kShorter,
     {"schedule.pass_us", "schedule.dispatch_us", "schedule.transfer_us"}},
};

Gpu with_lever(Gpu gpu, const UncoreLever& lever) {
  for (const std::string_view name : lever.keys) {
    if (name.empty()) continue;
    const KeyId key = find_key(name);
    const KeyInfo& bounds = gpu_keys()[key];
    set_value(gpu, key, std::clamp(get_value(gpu, key) * lever.factor, bounds.min, bounds.max));
  }
  return gpu;
}

double time_in_scope(const Estimate& estimate, const SensitivityScope& scope) {
  if (!scope.pass) return estimate.time_ms;
  const PassEstimate& pass = estimate.passes.at(*scope.pass);
  if (!scope.command) return pass.time_ms;
  if (!pass.draws.empty()) return pass.draws.at(*scope.command).time_ms;
  if (!pass.dispatches.empty()) return pass.dispatches.at(*scope.command).time_ms;
  return pass.transfers.at(*scope.command).time_ms;
}

}  // namespace

std::vector<Lever> sensitivity(const Workload& workload, const Gpu& gpu, PricingCache& cache,
                               const SensitivityScope& scope) {
  Estimate estimate = price(workload, gpu, cache);
  const double base_ms = time_in_scope(estimate, scope);
  const auto time_on = [&](const Gpu& changed) {
    if (!scope.pass) return price(workload, changed, cache).time_ms;
    reprice(estimate, {&*scope.pass, 1}, workload, changed, cache);
    return time_in_scope(estimate, scope);
  };

  std::vector<Lever> levers;
  Gpu other_core = gpu;
  const auto time_with_core = [&](const ShaderCore& core) {
    other_core.core = core;
    return time_on(other_core);
  };
  for (const shader::Sensitivity& found : shader::rank_sensitivity(gpu.core, time_with_core)) {
    levers.push_back(
        {describe(found), found.aspect == shader::Aspect::kLatency, found.saved_share * base_ms});
  }
  for (const UncoreLever& lever : kUncoreLevers) {
    levers.push_back(
        {std::string(lever.name), lever.latency, base_ms - time_on(with_lever(gpu, lever))});
  }
  std::erase_if(levers,
                [&](const Lever& lever) { return lever.saved_ms <= kNegligibleShare * base_ms; });
  std::ranges::stable_sort(levers, std::greater(), &Lever::saved_ms);
  return levers;
}

}  // namespace tilecast
