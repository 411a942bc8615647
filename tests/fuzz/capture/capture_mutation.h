#pragma once

#include "tests/fuzz/common/mutation.h"

namespace tilecast::fuzz {

// Changes one field or list of a packed capture's frame, or one of its blobs.
Bytes mutate_capture(ByteSpan input, Random& random);

}  // namespace tilecast::fuzz
