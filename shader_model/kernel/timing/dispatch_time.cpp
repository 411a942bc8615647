#include "shader_model/kernel/timing/dispatch_time.h"

#include <algorithm>
#include <cmath>

#include "shader_model/cost/conditions.h"
#include "shader_model/cost/lowering/occupancy.h"
#include "shader_model/ir/module.h"

namespace tilecast::kernel {
namespace {

constexpr double kMsPerUs = 1e-3;

double unhidden_cycles(const shader::CoreTime& warp, const Gpu& gpu) {
  const shader::PipeCycles pipes = shader::by_pipe(warp.busy_cycles);
  const double all = pipes.arithmetic + pipes.load_store + pipes.texture;
  const double serial = pipes.busiest() + gpu.compute.serial_share * (all - pipes.busiest());
  // Time that is spent waiting has room for the pipes that do not overlap.
  return std::max(warp.cycles_per_warp, serial);
}

// Of the core that is dealt the most workgroups.
double last_core_cycles(const Dispatch& dispatch, double full_cycles_per_warp, const Gpu& gpu) {
  const uint32_t group_warps = (dispatch.group_threads - 1) / dispatch.warp.warp_width + 1;
  const double warps = std::ceil(dispatch.groups / gpu.cores) * group_warps;
  shader::WarpSummary last_wave = dispatch.warp;
  last_wave.resident_warps = static_cast<uint32_t>(std::fmod(warps, dispatch.warp.resident_warps));
  if (last_wave.resident_warps == 0) return warps * full_cycles_per_warp;
  const double last_cycles_per_warp =
      unhidden_cycles(shader::core_time(last_wave, gpu.core, memory_conditions(gpu)), gpu);
  return warps * full_cycles_per_warp +
         last_wave.resident_warps * std::max(last_cycles_per_warp - full_cycles_per_warp, 0.0);
}

// The parts that serve all cores work beside them, and beside each other.
double with_shared_parts(double core_ms, const DispatchTime& time, const Gpu& gpu) {
  const double l2_ms = time.busy(Part::kL2Cache);
  const double dram_ms = time.busy(Part::kDram);
  const double longest = std::max({core_ms, l2_ms, dram_ms});
  const double others = core_ms + l2_ms + dram_ms - longest;
  return std::max({longest + gpu.schedule.serial_share * others, time.busy(Part::kContention),
                   time.busy(Part::kLaunch)});
}

double contended_updates_per_thread(const shader::Module& module,
                                    const shader::ShaderProfile& profile) {
  if (profile.blocks.size() != module.blocks.size()) return 0;
  double most = 0;
  for (const shader::MemoryProfile& memory : profile.memory) {
    if (memory.distinct_addresses <= 0) continue;
    const shader::Instruction& atomic = module.instructions[memory.instruction];
    if (module.memory_accesses[atomic.immediate].space == shader::Space::kShared) continue;
    const double updates = profile.blocks[atomic.block].runs_per_thread;
    most = std::max(most, updates / memory.distinct_addresses);
  }
  return most;
}

}  // namespace

std::string_view part_name(Part part) {
  constexpr std::array<std::string_view, kParts.size()> kNames = {
      "arithmetic", "load/store", "texture",           "latency",
      "L2 cache",   "DRAM",       "atomic contention", "launch"};
  return kNames[static_cast<size_t>(part)];
}

Dispatch make_dispatch(const shader::Module& module, const shader::ShaderProfile* profile,
                       const shader::WarpSummary& warp, const std::array<uint32_t, 3>& groups) {
  Dispatch dispatch{.warp = warp,
                    .groups = 1.0 * groups[0] * groups[1] * groups[2],
                    .group_threads = shader::lowering::group_threads(module.interface)};
  if (profile != nullptr) {
    dispatch.contended_updates =
        contended_updates_per_thread(module, *profile) * dispatch.groups * dispatch.group_threads;
  }
  return dispatch;
}

DispatchTime dispatch_time(const Dispatch& dispatch, const Gpu& gpu) {
  return dispatch_time(dispatch, shader::core_time(dispatch.warp, gpu.core, memory_conditions(gpu)),
                       gpu);
}

DispatchTime dispatch_time(const Dispatch& dispatch, const shader::CoreTime& warp, const Gpu& gpu) {
  DispatchTime time{.start_ms = gpu.schedule.dispatch_us * kMsPerUs, .warp = warp};
  if (dispatch.groups <= 0) return time;

  // A workgroup takes whole warps, but only its threads move data.
  const double group_warps = static_cast<double>(dispatch.group_threads) / dispatch.warp.warp_width;
  const double full_warps = dispatch.groups * group_warps;
  const double warps_per_core = dispatch.groups * std::ceil(group_warps) / gpu.cores;
  time.waves = warps_per_core / dispatch.warp.resident_warps;
  time.l2_bytes = (warp.texture.l2 + warp.loads.l2 + warp.stores.l2) * full_warps;
  time.dram_read_bytes = (warp.texture.dram + warp.loads.dram) * full_warps;
  time.dram_write_bytes = warp.stores.dram * full_warps;

  const double cycle = cycle_ms(gpu);
  const double cycles_per_warp = unhidden_cycles(warp, gpu);
  const double core_ms = cycles_per_warp * warps_per_core * cycle;
  const shader::PipeCycles pipes = shader::by_pipe(warp.busy_cycles);
  time.busy(Part::kArithmetic) = pipes.arithmetic * warps_per_core * cycle;
  time.busy(Part::kLoadStore) = pipes.load_store * warps_per_core * cycle;
  time.busy(Part::kTexture) = pipes.texture * warps_per_core * cycle;
  time.busy(Part::kLatency) = warp.latency_bound ? core_ms : 0;
  time.busy(Part::kL2Cache) = time.l2_bytes / gpu.memory.l2_bytes_per_cycle / gpu.cores * cycle;
  time.busy(Part::kDram) = (time.dram_read_bytes + time.dram_write_bytes) / dram_bytes_per_ms(gpu);
  time.busy(Part::kContention) =
      dispatch.contended_updates * gpu.compute.contended_atomic_cycles * cycle;
  time.busy(Part::kLaunch) = dispatch.groups * gpu.compute.group_cycles / gpu.cores * cycle;
  time.limit = kParts[std::ranges::max_element(time.busy_ms) - time.busy_ms.begin()];

  time.steady_ms = with_shared_parts(core_ms, time, gpu);
  const double last_core_ms = last_core_cycles(dispatch, cycles_per_warp, gpu) * cycle;
  time.tail_ms = with_shared_parts(last_core_ms, time, gpu) - time.steady_ms;
  return time;
}

}  // namespace tilecast::kernel
