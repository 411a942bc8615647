#pragma once

#include <cstdint>
#include <string_view>

namespace tilecast {

// Frame N is the work that ends in the Nth present.
struct FrameRange {
  uint32_t first = 1;
  uint32_t last = 1;

  uint32_t count() const { return last - first + 1; }
};

// Reads "N" or "A-B". Throws InputError for anything else.
FrameRange parse_frame_range(std::string_view text);

}  // namespace tilecast
