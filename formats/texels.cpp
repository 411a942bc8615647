#include "formats/texels.h"

#include <algorithm>
#include <numeric>

#include "formats/vertex_fetch.h"

namespace tilecast {

void decode_texels(std::span<const std::byte> bytes, VkFormat format, size_t count,
                   std::array<float*, 4> components) {
  static constexpr auto kInOrder = [] {
    std::array<uint32_t, 256> elements{};
    std::iota(elements.begin(), elements.end(), 0);
    return elements;
  }();
  const uint32_t texel_bytes = format_info(format).block_bytes;
  for (size_t first = 0; first < count; first += kInOrder.size()) {
    const size_t run = std::min(kInOrder.size(), count - first);
    fetch_attribute({bytes, format, texel_bytes, first * texel_bytes},
                    std::span(kInOrder).first(run), components);
    for (float*& component : components) {
      if (component) component += run;
    }
  }
}

}  // namespace tilecast
