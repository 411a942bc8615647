// How long a GPU takes for a dispatch. Captured frames, kernels, component formulas and skeletons
// all come here.
//
// Workgroups are dealt out to the cores, and each core runs its share in waves of as many as it
// holds. The shader-core engine gives the time of a wave. The L2 cache, DRAM and contended atomics
// serve all cores, and each sets a bound of its own.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "gpu/gpu.h"
#include "shader_model/cost/timing.h"

namespace tilecast::kernel {

// What can take a dispatch's time.
enum class Part : uint8_t {
  kArithmetic,
  kLoadStore,  // with shared memory and atomics
  kTexture,
  kLatency,  // that the resident warps do not cover
  kL2Cache,
  kDram,
  kContention,  // of atomics on one address
  kLaunch,      // of workgroups
};

inline constexpr std::array kParts = {Part::kArithmetic, Part::kLoadStore, Part::kTexture,
                                      Part::kLatency,    Part::kL2Cache,   Part::kDram,
                                      Part::kContention, Part::kLaunch};

std::string_view part_name(Part part);

struct Dispatch {
  shader::WarpSummary warp;
  double groups = 0;
  uint32_t group_threads = 1;
  double contended_updates = 0;  // by all threads, of a typical busy address in a buffer
};

// `profile` may be null.
Dispatch make_dispatch(const shader::Module& module, const shader::ShaderProfile* profile,
                       const shader::WarpSummary& warp, const std::array<uint32_t, 3>& groups);

struct DispatchTime {
  double steady_ms = 0;  // if other work filled the cores at its end
  double tail_ms = 0;    // added by a last wave that leaves cores idle or short of warps
  double start_ms = 0;   // before its first workgroup runs
  Part limit = Part::kLaunch;
  std::array<double, kParts.size()> busy_ms{};  // these overlap
  double waves = 0;
  double l2_bytes = 0;
  double dram_read_bytes = 0;
  double dram_write_bytes = 0;
  shader::CoreTime warp;

  double& busy(Part part) { return busy_ms[static_cast<size_t>(part)]; }
  double busy(Part part) const { return busy_ms[static_cast<size_t>(part)]; }
  double total_ms() const { return start_ms + steady_ms + tail_ms; }
};

// In closed form, without allocation.
DispatchTime dispatch_time(const Dispatch& dispatch, const Gpu& gpu);

// The same, given the time of a warp in a full core, as the engine's detailed mode finds it.
DispatchTime dispatch_time(const Dispatch& dispatch, const shader::CoreTime& warp, const Gpu& gpu);

}  // namespace tilecast::kernel
