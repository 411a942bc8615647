// Decodes BC, ETC2, EAC and ASTC. Any bytes are safe. PVRTC is not decoded, and comes out white.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/pixels.h"

namespace tilecast {

// The uncompressed format that holds a compressed one's texels: R8G8B8A8 as UNORM or SRGB,
// R16G16B16A16_SFLOAT for high dynamic range, R8 or R8G8 for BC4 and BC5, and R16 or R16G16 for
// EAC. Any other format stays as it is.
VkFormat decompressed_format(VkFormat format);

// Fills `texels` with tightly packed rows in the decompressed_format(). It must have room for them.
void decompress(const Pixels& source, std::span<std::byte> texels);

// The alpha of BC3 alone, one byte for each texel, at a fraction of the cost.
void decompress_bc3_alpha(const Pixels& source, uint8_t* alphas);

}  // namespace tilecast
