#include "shader_model/kernel/timing/bottlenecks.h"

#include <algorithm>

#include "shader_model/cost/sensitivity.h"

namespace tilecast::kernel {
namespace {

// A resource beyond the core, and how to make it `factor` times better.
struct SharedResource {
  Part part;
  std::string_view name;
  void (*improve)(Gpu& gpu, double factor);
};

constexpr SharedResource kSharedResources[] = {
    {Part::kL2Cache, "L2 bandwidth",
     [](Gpu& gpu, double factor) { gpu.memory.l2_bytes_per_cycle *= factor; }},
    {Part::kLatency, "L2 latency",
     [](Gpu& gpu, double factor) { gpu.memory.l2_latency_cycles /= factor; }},
    {Part::kDram, "DRAM bandwidth",
     [](Gpu& gpu, double factor) {
       gpu.dram_gb_per_s *= factor;
       gpu.memory.bus_bytes_per_cycle *= factor;
     }},
    {Part::kLatency, "DRAM latency",
     [](Gpu& gpu, double factor) { gpu.memory.dram_latency_ns /= factor; }},
    {Part::kContention, "updates of one address",
     [](Gpu& gpu, double factor) { gpu.compute.contended_atomic_cycles /= factor; }},
    {Part::kLaunch, "launch",
     [](Gpu& gpu, double factor) {
       gpu.schedule.dispatch_us /= factor;
       gpu.compute.group_cycles /= factor;
       gpu.core.launch_cycles /= factor;
     }},
    {Part::kLatency, "barriers",
     [](Gpu& gpu, double factor) { gpu.core.barrier_cycles /= factor; }},
};

Part part_of(const shader::Sensitivity& sensitivity) {
  if (sensitivity.aspect == shader::Aspect::kLatency) return Part::kLatency;
  if (shader::is_arithmetic(sensitivity.unit)) return Part::kArithmetic;
  return sensitivity.unit == shader::Unit::kTexture ? Part::kTexture : Part::kLoadStore;
}

}  // namespace

std::vector<Bottleneck> rank_bottlenecks(const Dispatch& dispatch, const Gpu& gpu) {
  std::vector<Bottleneck> ranking;
  Gpu changed = gpu;
  const auto time_on = [&](const ShaderCore& core) {
    changed.core = core;
    return dispatch_time(dispatch, changed).total_ms();
  };
  for (const shader::Sensitivity& found : shader::rank_sensitivity(gpu.core, time_on)) {
    ranking.push_back({part_of(found), describe(found), found.saved_share, found.lost_share});
  }
  const double base_ms = dispatch_time(dispatch, gpu).total_ms();
  for (const SharedResource& resource : kSharedResources) {
    const auto change_with = [&](double factor) {
      changed = gpu;
      resource.improve(changed, factor);
      return dispatch_time(dispatch, changed).total_ms() / base_ms - 1;
    };
    const double lost = change_with(1 / shader::kPerturbation);
    if (lost >= shader::kLeastShare) {
      ranking.push_back(
          {resource.part, std::string(resource.name), -change_with(shader::kPerturbation), lost});
    }
  }
  std::ranges::stable_sort(ranking, std::greater{}, [](const Bottleneck& bottleneck) {
    return static_cast<float>(bottleneck.saved_share + bottleneck.lost_share);
  });
  return ranking;
}

Part main_part(const std::vector<Bottleneck>& bottlenecks) {
  std::array<double, kParts.size()> shares{};
  for (const Bottleneck& bottleneck : bottlenecks) {
    shares[static_cast<size_t>(bottleneck.part)] += bottleneck.saved_share + bottleneck.lost_share;
  }
  return kParts[std::ranges::max_element(shares) - shares.begin()];
}

}  // namespace tilecast::kernel
