// What a VkFormat is made of, and how much memory its images take.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace tilecast {

enum class NumericKind : uint8_t {
  kUnorm,  // sRGB formats too
  kSnorm,
  kUscaled,
  kSscaled,
  kUint,
  kSint,
  kUfloat,
  kSfloat,
};

// kEtc2 includes EAC.
enum class Compression : uint8_t { kNone, kBc, kEtc2, kAstc, kPvrtc };

struct FormatInfo {
  VkFormat format = VK_FORMAT_UNDEFINED;
  std::string_view name = "UNDEFINED";  // without "VK_FORMAT_"
  // A block is one texel unless the format is compressed or subsampled.
  uint32_t block_bytes = 0;
  uint32_t block_width = 1;
  uint32_t block_height = 1;
  uint32_t channels = 0;
  // Of red, green, blue and alpha in the little-endian texel. Depth counts as red, and so does
  // stencil on its own. All zero for a compressed format.
  std::array<uint8_t, 4> bits{};
  std::array<uint8_t, 4> offset_bits{};
  NumericKind kind = NumericKind::kUnorm;
  Compression compression = Compression::kNone;
  bool srgb = false;
  bool ycbcr = false;  // planar or subsampled
  uint8_t depth_bits = 0;
  uint8_t stencil_bits = 0;

  bool known() const { return block_bytes != 0; }
  bool compressed() const { return compression != Compression::kNone; }
  bool integer() const { return kind == NumericKind::kUint || kind == NumericKind::kSint; }
  bool has_depth() const { return depth_bits != 0; }
  bool has_stencil() const { return stencil_bits != 0; }
  double bytes_per_texel() const { return double(block_bytes) / (block_width * block_height); }
  VkImageAspectFlags aspects() const;
};

// Any value that the registry lacks gives the entry for VK_FORMAT_UNDEFINED, which has no bytes.
const FormatInfo& format_info(VkFormat format);

std::span<const FormatInfo> all_formats();

// In any letter case, with or without "VK_FORMAT_".
std::optional<VkFormat> format_from_name(std::string_view name);

// The format in which vkCmdCopyImageToBuffer writes one aspect: X8_D24_UNORM_PACK32 for the depth
// of D24_UNORM_S8_UINT, for example. Depth wins if the mask names both; colour stays as it is.
VkFormat aspect_format(VkFormat format, VkImageAspectFlags aspect);

// The size of one texel or compressed block of that aspect.
uint32_t aspect_block_bytes(VkFormat format, VkImageAspectFlags aspect);

VkExtent3D mip_extent(VkExtent3D base, uint32_t level);

// One aspect of a level of that extent, tightly packed. Saturates instead of overflowing.
uint64_t level_bytes(VkFormat format, VkImageAspectFlags aspect, VkExtent3D extent,
                     uint32_t layers = 1);

}  // namespace tilecast
