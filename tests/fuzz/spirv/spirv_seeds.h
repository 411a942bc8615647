#pragma once

#include <vector>

#include "tests/fuzz/common/mutation.h"

namespace tilecast::fuzz {

// The shaders of tests/fuzz/seeds, of the bundled scenes and of the examples.
std::vector<Bytes> spirv_seeds();

}  // namespace tilecast::fuzz
