// How long a core takes for a variant, in two steps: summarise() once for each draw and set of
// CoreRules, then core_time() for any rates, latencies and caches.
//
//   const Variant variant = lower(module, VariantKind::kMain, core.rules);
//   const WarpSummary summary = summarise(variant, core.rules, {.profile = &profile});
//   const CoreTime time = core_time(summary, core, memory);
//   cycles = time.cycles_per_warp * warps / cores + time.latency_cycles;
#pragma once

#include <cstdint>
#include <span>

#include "gpu/core/shader_core.h"
#include "shader_model/cost/units.h"
#include "shader_model/cost/variant.h"
#include "shader_model/profile/shader_profile.h"

namespace tilecast::shader {

// What is known about one draw or dispatch.
struct RunFacts {
  // With none, or one with no blocks: the longest path, loops once, bilinear samples and no misses.
  // A TextureProfile with no levels is a read of the tile.
  const ShaderProfile* profile = nullptr;
  // Bytes in memory over raw bytes, by TextureProfile::image. Images past its end are raw.
  std::span<const float> stored_share;
};

// What one warp waits for when it runs alone: its time is linear in these.
struct CriticalPath {
  ByUnit<float> latencies;  // how many of each unit's
  float barriers = 0;
};

// The mean warp of one draw or dispatch. It is plain data that owns nothing.
struct WarpSummary {
  uint32_t warp_width = 1;
  uint32_t resident_warps = 1;  // lower it for a launch that cannot fill the core
  uint32_t barrier_warps = 1;   // that wait for each other; one if there is no barrier
  ByUnit<float> work;           // in the terms of each UnitTiming::per_cycle
  ByUnit<float> instructions;
  CriticalPath path;
  float attribute_lines = 0;  // these always come from memory
  MissCurve texture_miss_bytes{};
  MissCurve load_miss_bytes{};   // buffers and spills; vertex attributes are left to the caller
  MissCurve store_miss_bytes{};  // likewise, without varyings and attachments
};

WarpSummary summarise(const Variant& variant, const CoreRules& rules, const RunFacts& facts = {});

// The memory system as one core sees it. Bandwidth beyond the core is shared, so the caller
// accounts for it from the bytes in CoreTime.
struct MemoryConditions {
  double texture_cache_bytes = 32 * 1024;
  double load_store_cache_bytes = 16 * 1024;
  double l2_bytes = 512 * 1024;
  double l2_latency_cycles = 0;    // added by a miss in the core's cache
  double dram_latency_cycles = 0;  // added by a miss in L2
};

struct MissBytes {
  double l2 = 0;    // missed the core's cache
  double dram = 0;  // missed L2 as well
};

// All figures are for one warp, in core cycles and bytes.
struct CoreTime {
  double cycles_per_warp = 0;  // between warps that finish, on a core that is kept full
  double latency_cycles = 0;   // of a warp that runs alone
  ByUnit<double> busy_cycles;
  // The busiest unit, or if `latency_bound`, the one that the warps wait for longest.
  Unit limit = Unit::kIssue;
  bool latency_bound = false;
  MissBytes texture;
  MissBytes loads;
  MissBytes stores;
};

// In closed form, without allocation. It never rises with a rate, a cache or resident warps.
CoreTime core_time(const WarpSummary& summary, const ShaderCore& core,
                   const MemoryConditions& memory = {});

// The same, but `cycles_per_warp` comes from stepping the resident warps event by event.
CoreTime detailed_core_time(const Variant& variant, const ShaderCore& core, const RunFacts& facts,
                            const MemoryConditions& memory = {});

}  // namespace tilecast::shader
