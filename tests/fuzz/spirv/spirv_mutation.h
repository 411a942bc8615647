#pragma once

#include "tests/fuzz/common/mutation.h"

namespace tilecast::fuzz {

// Changes one instruction, or the order of two, and keeps every instruction's length true.
Bytes mutate_spirv(ByteSpan spirv, Random& random);

}  // namespace tilecast::fuzz
