#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/format.h"

namespace tilecast {

// Converts the first `count` texels of an uncompressed format as fetch_attribute() does. sRGB
// becomes linear.
void decode_texels(std::span<const std::byte> bytes, VkFormat format, size_t count,
                   std::array<float*, 4> components);

}  // namespace tilecast
