#include "formats/format.h"

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>

namespace tilecast {
namespace {

constexpr bool name_has(const FormatInfo& info, std::string_view part) {
  return info.name.find(part) != std::string_view::npos;
}

constexpr uint32_t take_number(std::string_view& text) {
  uint32_t number = 0;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '9'; text.remove_prefix(1)) {
    number = number * 10 + (text[0] - '0');
  }
  return number;
}

// Channels come from the name, whose grammar the specification fixes ("Identification of
// Formats"), because the registry's own lists have slips: 1.3.239 gives B5G5R5A1 as B, R, G, A.
constexpr void read_channels(FormatInfo& info) {
  uint32_t word_bits = 0;
  if (const size_t pack = info.name.find("PACK"); pack != std::string_view::npos) {
    std::string_view digits = info.name.substr(pack + 4);
    word_bits = take_number(digits);
  }
  std::string_view text = info.name.starts_with("X8_D24") ? "X8D24" : info.name;
  for (uint32_t position = 0; !text.empty() && text[0] != '_';) {
    const char letter = text[0];
    text.remove_prefix(1);
    const uint32_t bits = take_number(text);
    const size_t channel =
        letter == 'D' || letter == 'S' ? 0 : std::string_view("RGBA").find(letter);
    if (channel != std::string_view::npos) {
      info.bits[channel] = bits;
      // A packed word is named from its most significant bit down.
      info.offset_bits[channel] =
          word_bits == 0 ? position
                         : (position / word_bits + 1) * word_bits - position % word_bits - bits;
    }
    if (letter == 'D') info.depth_bits = bits;
    position += bits;
  }
  if (name_has(info, "S8_UINT")) info.stencil_bits = 8;
}

constexpr FormatInfo describe_format(FormatInfo info) {
  // For depth with stencil, the depth's kind comes first here.
  constexpr std::pair<std::string_view, NumericKind> kKinds[] = {
      {"_UNORM", NumericKind::kUnorm},     {"_SRGB", NumericKind::kUnorm},
      {"_SFLOAT", NumericKind::kSfloat},   {"_UFLOAT", NumericKind::kUfloat},
      {"_SNORM", NumericKind::kSnorm},     {"_USCALED", NumericKind::kUscaled},
      {"_SSCALED", NumericKind::kSscaled}, {"_UINT", NumericKind::kUint},
      {"_SINT", NumericKind::kSint}};
  constexpr std::pair<std::string_view, Compression> kFamilies[] = {{"BC", Compression::kBc},
                                                                    {"ETC2", Compression::kEtc2},
                                                                    {"EAC", Compression::kEtc2},
                                                                    {"ASTC", Compression::kAstc},
                                                                    {"PVRTC", Compression::kPvrtc}};
  for (const auto& [suffix, kind] : kKinds) {
    if (!name_has(info, suffix)) continue;
    info.kind = kind;
    break;
  }
  for (const auto& [prefix, family] : kFamilies) {
    if (info.name.starts_with(prefix)) info.compression = family;
  }
  info.srgb = name_has(info, "_SRGB");
  info.ycbcr = name_has(info, "PLANE") || name_has(info, "_422");
  if (info.compression == Compression::kNone && !info.ycbcr) read_channels(info);
  return info;
}

// One constant for each format keeps each evaluation within the compiler's step limit.
#define TILECAST_FORMAT(name, ...) \
  constexpr FormatInfo kInfo##name = describe_format({VK_FORMAT_##name, #name, __VA_ARGS__});
#include "format_rows.inc"
#undef TILECAST_FORMAT

#define TILECAST_FORMAT(name, ...) kInfo##name,
constexpr FormatInfo kFormats[] = {
    {},
#include "format_rows.inc"
};
#undef TILECAST_FORMAT

uint64_t saturating_product(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? std::numeric_limits<uint64_t>::max() : product;
}

}  // namespace

VkImageAspectFlags FormatInfo::aspects() const {
  if (!has_depth() && !has_stencil()) return VK_IMAGE_ASPECT_COLOR_BIT;
  return (has_depth() ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
         (has_stencil() ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

const FormatInfo& format_info(VkFormat format) {
  // The registry lists the formats of Vulkan 1.0 first, in the order of their values.
  const auto value = static_cast<size_t>(format);
  if (value < std::size(kFormats) && kFormats[value].format == format) return kFormats[value];
  const auto* found = std::ranges::find(kFormats, format, &FormatInfo::format);
  return found == std::end(kFormats) ? kFormats[0] : *found;
}

std::span<const FormatInfo> all_formats() { return std::span(kFormats).subspan(1); }

std::optional<VkFormat> format_from_name(std::string_view name) {
  const auto same = [](std::string_view a, std::string_view b) {
    const auto upper = [](unsigned char letter) { return std::toupper(letter); };
    return std::ranges::equal(a, b, {}, upper, upper);
  };
  constexpr std::string_view kPrefix = "VK_FORMAT_";
  if (same(name.substr(0, kPrefix.size()), kPrefix)) name.remove_prefix(kPrefix.size());
  for (const FormatInfo& info : all_formats()) {
    if (same(info.name, name)) return info.format;
  }
  return std::nullopt;
}

VkFormat aspect_format(VkFormat format, VkImageAspectFlags aspect) {
  const FormatInfo& info = format_info(format);
  if (!info.has_depth() || !info.has_stencil()) return format;
  if (aspect == VK_IMAGE_ASPECT_STENCIL_BIT) return VK_FORMAT_S8_UINT;
  if (info.depth_bits == 16) return VK_FORMAT_D16_UNORM;
  return info.depth_bits == 24 ? VK_FORMAT_X8_D24_UNORM_PACK32 : VK_FORMAT_D32_SFLOAT;
}

uint32_t aspect_block_bytes(VkFormat format, VkImageAspectFlags aspect) {
  return format_info(aspect_format(format, aspect)).block_bytes;
}

VkExtent3D mip_extent(VkExtent3D base, uint32_t level) {
  const auto halved = [&](uint32_t size) { return level < 32 ? std::max(size >> level, 1U) : 1U; };
  return {halved(base.width), halved(base.height), halved(base.depth)};
}

uint64_t level_bytes(VkFormat format, VkImageAspectFlags aspect, VkExtent3D extent,
                     uint32_t layers) {
  const FormatInfo& info = format_info(aspect_format(format, aspect));
  const uint64_t columns = (uint64_t{extent.width} + info.block_width - 1) / info.block_width;
  const uint64_t rows = (uint64_t{extent.height} + info.block_height - 1) / info.block_height;
  return saturating_product(saturating_product(columns * rows, info.block_bytes),
                            uint64_t{extent.depth} * layers);
}

}  // namespace tilecast
