#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>

namespace tilecast::frontend {

// The largest framebuffer side. It keeps edge functions within 32 bits.
inline constexpr int32_t kMaxSidePx = 16384;

// Both ends are included.
struct PixelRect {
  int32_t left = 0;
  int32_t top = 0;
  int32_t right = -1;
  int32_t bottom = -1;

  bool operator==(const PixelRect&) const = default;
  bool empty() const { return right < left || bottom < top; }
  int32_t width() const { return right - left + 1; }
  int32_t height() const { return bottom - top + 1; }
};

inline PixelRect intersect(const PixelRect& a, const PixelRect& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

inline PixelRect moved(const PixelRect& rect, int32_t by_x, int32_t by_y) {
  return {rect.left + by_x, rect.top + by_y, rect.right + by_x, rect.bottom + by_y};
}

inline PixelRect enclose(const PixelRect& a, const PixelRect& b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

inline PixelRect to_pixel_rect(const VkRect2D& rect) {
  const auto limited = [](int64_t px) {
    return static_cast<int32_t>(std::clamp<int64_t>(px, 0, kMaxSidePx));
  };
  return {limited(rect.offset.x), limited(rect.offset.y),
          limited(int64_t{rect.offset.x} + rect.extent.width) - 1,
          limited(int64_t{rect.offset.y} + rect.extent.height) - 1};
}

}  // namespace tilecast::frontend
