#include "shader_model/cost/lowering/occupancy.h"

#include <algorithm>

namespace tilecast::shader::lowering {
namespace {

// Mesa's ir3 doubles the width while this many warps remain, or for 16-bit arithmetic if any fit.
constexpr uint32_t kLeastWideWarps = 8;
constexpr float kHalfHeavyShare = 0.5;

uint32_t warps_by_registers(const CoreRules& rules, uint32_t registers, uint32_t warp_width) {
  const uint32_t given = round_up(std::max(registers, 1u), rules.register_granule);
  const uint32_t warps = rules.register_file_words / (given * warp_width);
  return warps / rules.warp_granule * rules.warp_granule;
}

}  // namespace

uint32_t group_threads(const Interface& interface) {
  const auto& size = interface.workgroup_size;
  return interface.stage == Stage::kCompute ? std::max(size[0] * size[1] * size[2], 1u) : 1;
}

uint32_t register_limit(const Interface& interface, const CoreRules& rules) {
  const uint32_t threads = round_up(group_threads(interface), rules.warp_width);
  const uint32_t fitting = rules.register_file_words / threads;
  const uint32_t granules = std::max(fitting / rules.register_granule, 1u);
  return std::min(rules.max_registers, granules * rules.register_granule);
}

uint32_t choose_warp_width(const Interface& interface, const CoreRules& rules, uint32_t registers,
                           float half_share) {
  const uint32_t wide = 2 * rules.warp_width;
  const bool too_few_threads =
      interface.stage == Stage::kCompute && group_threads(interface) <= rules.warp_width;
  if (!rules.wide_warps || interface.stage == Stage::kVertex || too_few_threads) {
    return rules.warp_width;
  }
  const uint32_t needed = half_share >= kHalfHeavyShare ? 1 : kLeastWideWarps;
  return warps_by_registers(rules, registers, wide) >= needed ? wide : rules.warp_width;
}

uint32_t resident_warps(const Interface& interface, const CoreRules& rules, uint32_t registers,
                        uint32_t warp_width) {
  const uint32_t warps =
      std::min(most_warps(rules), warps_by_registers(rules, registers, warp_width));
  const uint32_t group_warps = round_up(group_threads(interface), warp_width) / warp_width;
  uint32_t groups = warps / group_warps;
  if (interface.shared_bytes != 0 && rules.shared_memory_bytes != 0) {
    groups = std::min(groups, rules.shared_memory_bytes / interface.shared_bytes);
  }
  return std::max(groups, 1u) * group_warps;
}

}  // namespace tilecast::shader::lowering
