#pragma once

#include <cstdint>

namespace tilecast {

// The cache line of every modelled GPU, and the unit in which a Workload counts memory traffic.
inline constexpr uint32_t kLineBytes = 64;

}  // namespace tilecast
