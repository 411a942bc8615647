#include "shader_model/cost/conditions.h"

namespace tilecast {

shader::MemoryConditions memory_conditions(const Gpu& gpu) {
  const MemorySystem& memory = gpu.memory;
  return {.texture_cache_bytes = memory.texture_cache_kib * kBytesPerKib,
          .load_store_cache_bytes = memory.load_store_cache_kib * kBytesPerKib,
          .l2_bytes = memory.l2_kib * kBytesPerKib,
          .l2_latency_cycles = memory.l2_latency_cycles,
          .dram_latency_cycles = memory.dram_latency_ns * 1e-6 / cycle_ms(gpu)};
}

}  // namespace tilecast
