#pragma once

#include <cstddef>

#include "formats/pixels.h"

namespace tilecast {

// `source` must hold all its blocks.
void decode_astc(const Pixels& source, std::byte* texels);

}  // namespace tilecast
