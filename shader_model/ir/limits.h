#pragma once

#include <cstddef>

namespace tilecast::shader {

inline constexpr size_t kMaxModuleBytes = 64 << 20;

}  // namespace tilecast::shader
