#include "gpu/gpu.h"

#include <fmt/core.h>

#include <algorithm>

namespace tilecast {

double dram_bytes_per_ms(const Gpu& gpu) {
  return std::min(gpu.dram_gb_per_s * gpu.memory.dram_efficiency * 1e6,
                  gpu.memory.bus_bytes_per_cycle / cycle_ms(gpu));
}

std::string describe_error(const Gpu& gpu) {
  if (gpu.measured_on.empty()) return fmt::format("no error has been measured for {}", gpu.family);
  return fmt::format("{:.0f}% mean error for {}, measured on {}", gpu.measured_error_percent,
                     gpu.family, gpu.measured_on);
}

}  // namespace tilecast
