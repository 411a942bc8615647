// How many warps a core holds, and how wide they are.
#pragma once

#include <cstdint>

#include "gpu/core/shader_core.h"
#include "shader_model/ir/interface.h"

namespace tilecast::shader::lowering {

constexpr uint32_t round_up(uint32_t value, uint32_t step) {
  return (value + step - 1) / step * step;
}

uint32_t group_threads(const Interface& interface);

// The most that a thread may use: a whole workgroup has to be resident at once.
uint32_t register_limit(const Interface& interface, const CoreRules& rules);

uint32_t choose_warp_width(const Interface& interface, const CoreRules& rules, uint32_t registers,
                           float half_share);

uint32_t resident_warps(const Interface& interface, const CoreRules& rules, uint32_t registers,
                        uint32_t warp_width);

}  // namespace tilecast::shader::lowering
