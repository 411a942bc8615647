#pragma once

#include <vector>

#include "tests/fuzz/common/mutation.h"

namespace tilecast::fuzz {

// Tiny frames, packed, that between them use all that a Frame can say.
std::vector<Bytes> capture_seeds();

}  // namespace tilecast::fuzz
