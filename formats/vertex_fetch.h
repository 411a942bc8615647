#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/format.h"

namespace tilecast {

// Fetching is faster if the bytes go on this far after the last element.
inline constexpr uint32_t kFetchSlackBytes = 8;

// Element i starts at offset_bytes + i * stride_bytes.
struct VertexStream {
  std::span<const std::byte> bytes;
  VkFormat format = VK_FORMAT_UNDEFINED;
  uint32_t stride_bytes = 0;
  uint64_t offset_bytes = 0;
};

// Writes elements.size() values to each array that is not null; integers are stored as their bits.
// Components that the format lacks are 0, 0, 0, 1, and an element that is not wholly inside the
// bytes, or lies 2 GiB or more from the first, reads as if its own were zero.
void fetch_attribute(const VertexStream& attribute, std::span<const uint32_t> elements,
                     const std::array<float*, 4>& components);

// What a component that the format lacks reads as.
float missing_component(const FormatInfo& info, size_t component);

}  // namespace tilecast
