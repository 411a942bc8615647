#include "formats/format.h"

#include <gmock/gmock.h>

#include <limits>

namespace tilecast {
namespace {

using testing::ElementsAre;

TEST(Format, PlacesChannelsAsTheNameSays) {
  EXPECT_THAT(format_info(VK_FORMAT_B8G8R8A8_SRGB).offset_bits, ElementsAre(16, 8, 0, 24));
  EXPECT_THAT(format_info(VK_FORMAT_B5G5R5A1_UNORM_PACK16).offset_bits, ElementsAre(1, 6, 11, 0));
  EXPECT_THAT(format_info(VK_FORMAT_B10G11R11_UFLOAT_PACK32).bits, ElementsAre(11, 11, 10, 0));
  EXPECT_THAT(format_info(VK_FORMAT_R10X6G10X6_UNORM_2PACK16).offset_bits,
              ElementsAre(6, 22, 0, 0));
  EXPECT_THAT(format_info(VK_FORMAT_X8_D24_UNORM_PACK32).offset_bits, ElementsAre(0, 0, 0, 0));
  EXPECT_EQ(format_info(VK_FORMAT_D32_SFLOAT_S8_UINT).kind, NumericKind::kSfloat);
}

TEST(Format, NamesRoundTrip) {
  for (const FormatInfo& info : all_formats()) {
    EXPECT_EQ(format_from_name(info.name), info.format);
    EXPECT_EQ(&format_info(info.format), &info);
  }
  EXPECT_EQ(format_from_name("vk_format_astc_6x6_srgb_block"), VK_FORMAT_ASTC_6x6_SRGB_BLOCK);
  EXPECT_EQ(format_from_name("RGBA"), std::nullopt);
}

TEST(Format, LevelsRoundUpToBlocksAndSplitAspects) {
  EXPECT_EQ(level_bytes(VK_FORMAT_ASTC_8x5_UNORM_BLOCK, VK_IMAGE_ASPECT_COLOR_BIT, {9, 11, 1}, 2),
            2 * 3 * 16 * 2);
  EXPECT_EQ(level_bytes(VK_FORMAT_D24_UNORM_S8_UINT, VK_IMAGE_ASPECT_DEPTH_BIT, {3, 3, 1}), 36);
  EXPECT_EQ(level_bytes(VK_FORMAT_D24_UNORM_S8_UINT, VK_IMAGE_ASPECT_STENCIL_BIT, {3, 3, 1}), 9);
  EXPECT_EQ(level_bytes(VK_FORMAT_R8G8_UINT, VK_IMAGE_ASPECT_COLOR_BIT, {~0U, ~0U, ~0U}),
            std::numeric_limits<uint64_t>::max());
}

TEST(Format, UnknownValuesHaveNoBytes) {
  const auto unknown = static_cast<VkFormat>(200);
  EXPECT_FALSE(format_info(unknown).known());
  EXPECT_EQ(level_bytes(unknown, VK_IMAGE_ASPECT_COLOR_BIT, {4, 4, 1}), 0);
}

}  // namespace
}  // namespace tilecast
