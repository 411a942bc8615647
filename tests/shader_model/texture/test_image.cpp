#include "tests/shader_model/texture/test_image.h"

#include <algorithm>
#include <random>

#include "formats/format.h"

namespace tilecast::shader {

TestImage::TestImage(const TextureView& shape) : view(shape) {
  const FormatInfo& info = format_info(aspect_format(view.format, view.aspect));
  std::mt19937 random(view.format);
  for (uint32_t level = 0; level < view.levels; ++level) {
    std::vector<std::byte>& bytes = levels.emplace_back(
        level_bytes(view.format, view.aspect, mip_extent(view.extent, level), view.layers));
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
    if (info.kind != NumericKind::kSfloat || info.compressed()) continue;
    // Clearing the sign and the exponent's top bit leaves values from 0 to 2.
    for (size_t top = info.bits[0] / 8 - 1; top < bytes.size(); top += info.bits[0] / 8) {
      bytes[top] = (bytes[top] & std::byte{0x3F}) | std::byte{0x38};
    }
  }
}

Texture TestImage::texture() const {
  TextureView readable = view;
  readable.read = [this](uint32_t level, uint64_t offset_bytes, uint64_t size_bytes) {
    const std::span<const std::byte> all = levels[level];
    const std::span<const std::byte> rest = all.subspan(std::min<size_t>(offset_bytes, all.size()));
    return rest.first(std::min<size_t>(size_bytes, rest.size()));
  };
  return Texture(readable);
}

Sampler trilinear_sampler() {
  return {VK_FILTER_LINEAR, VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR};
}

LanePixel pixel_of_lane(uint32_t lane, uint32_t width) {
  const uint32_t quad = lane / 4;
  return {quad % (width / 2) * 2 + lane % 2, quad / (width / 2) * 2 + lane / 2 % 2};
}

}  // namespace tilecast::shader
