#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "formats/format.h"
#include "shader_model/texture/levels.h"

namespace tilecast::shader {

// The mask of channels whose planes hold a byte for each texel instead of 32 bits.
uint32_t unorm8_channels(const FormatInfo& format);

// Ends are exclusive.
struct TileBounds {
  int32_t first_x = 0;
  int32_t end_x = 0;
  int32_t first_row = 0;
  int32_t end_row = 0;
};

// Fills that part of each plane that is not null.
void decode_tile(const Texture::Levels& texture, uint32_t level, const TileBounds& tile,
                 const std::array<std::byte*, 4>& planes);

}  // namespace tilecast::shader
