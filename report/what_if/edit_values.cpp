#include "report/what_if/edit_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "formats/format.h"

namespace tilecast::report {
namespace {

constexpr std::array<std::pair<std::string_view, VkFormat>, 14> kShortFormatNames = {{
    {"astc4x4", VK_FORMAT_ASTC_4x4_UNORM_BLOCK},
    {"astc5x5", VK_FORMAT_ASTC_5x5_UNORM_BLOCK},
    {"astc6x6", VK_FORMAT_ASTC_6x6_UNORM_BLOCK},
    {"astc8x8", VK_FORMAT_ASTC_8x8_UNORM_BLOCK},
    {"astc10x10", VK_FORMAT_ASTC_10x10_UNORM_BLOCK},
    {"astc12x12", VK_FORMAT_ASTC_12x12_UNORM_BLOCK},
    {"etc2", VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK},
    {"etc2-rgba", VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK},
    {"rgb565", VK_FORMAT_R5G6B5_UNORM_PACK16},
    {"rgba8", VK_FORMAT_R8G8B8A8_UNORM},
    {"rgb10a2", VK_FORMAT_A2B10G10R10_UNORM_PACK32},
    {"r11g11b10", VK_FORMAT_B10G11R11_UFLOAT_PACK32},
    {"rgba16f", VK_FORMAT_R16G16B16A16_SFLOAT},
    {"d16", VK_FORMAT_D16_UNORM},
}};

[[noreturn]] void reject_value(std::string_view text, std::string_view expected) {
  throw InputError(fmt::format("'{}' is not {}", text, expected));
}

double number_within(std::string_view text, double least, double most, std::string_view expected) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number < least || *number > most) reject_value(text, expected);
  return *number;
}

}  // namespace

Scale resolution_value(std::string_view text, VkExtent2D screen) {
  constexpr std::string_view kExpected = "a scale from 0.05 to 8, or a size such as 1280x720";
  const std::vector<std::string_view> sides = split(text, 'x');
  if (sides.size() != 2) {
    const double scale = number_within(text, 0.05, 8, kExpected);
    return {scale, scale};
  }
  return {number_within(sides[0], 1, HUGE_VAL, kExpected) / std::max(screen.width, 1U),
          number_within(sides[1], 1, HUGE_VAL, kExpected) / std::max(screen.height, 1U)};
}

uint32_t samples_value(std::string_view text) {
  constexpr std::string_view kExpected = "1, 2, 4, 8 or 16 samples";
  const double samples = number_within(text, 1, 16, kExpected);
  if (samples != std::bit_floor(static_cast<uint32_t>(samples))) reject_value(text, kExpected);
  return samples;
}

uint32_t threads_value(std::string_view text) {
  return number_within(text, 1, 1024, "from 1 to 1024 threads");
}

double pixels_value(std::string_view text) {
  return number_within(text, 1, 1000, "from 1 to 1000 pixels");
}

bool switch_value(std::string_view text) {
  if (!text.empty() && text != "on" && text != "off") reject_value(text, "on or off");
  return text != "off";
}

TextureFilter filter_value(std::string_view text) {
  if (text == "nearest") return TextureFilter::kNearest;
  if (text == "bilinear") return TextureFilter::kBilinear;
  if (text == "trilinear") return TextureFilter::kTrilinear;
  reject_value(text, "nearest, bilinear or trilinear");
}

VkFormat format_value(std::string_view text) {
  std::vector<std::string> names;
  for (const auto& [name, format] : kShortFormatNames) {
    if (name == lower_case(text)) return format;
    names.emplace_back(name);
  }
  const std::optional<VkFormat> format = format_from_name(text);
  if (!format || !format_info(*format).known()) {
    reject_value(text, "a format" + suggest_nearest(text, names));
  }
  return *format;
}

}  // namespace tilecast::report
