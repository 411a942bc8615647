#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace tilecast {

// The bytes of a PNG file, packed for speed rather than size. Rows run from the top.
std::string encode_png(uint32_t width_px, uint32_t height_px, std::span<const uint8_t> rgba);

}  // namespace tilecast
