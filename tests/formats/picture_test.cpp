#include "formats/picture.h"

#include <gmock/gmock.h>

namespace tilecast {
namespace {

using testing::ElementsAre;

template <class T>
std::vector<uint8_t> picture_of(const std::vector<T>& data, VkFormat format, uint32_t width) {
  return to_picture({std::as_bytes(std::span(data)), format, width, 1});
}

TEST(Picture, KeepsEveryEightBitCode) {
  std::vector<uint8_t> codes(4 * 257);
  for (size_t i = 0; i < codes.size(); ++i) codes[i] = static_cast<uint8_t>(i / 4 + i % 4);
  EXPECT_EQ(picture_of(codes, VK_FORMAT_R8G8B8A8_UNORM, 257), codes);
  EXPECT_EQ(picture_of(codes, VK_FORMAT_R8G8B8A8_SRGB, 257), codes);
}

TEST(Picture, EncodesFloatsAndStretchesDepth) {
  EXPECT_THAT(picture_of<float>({0.5, -1, 9}, VK_FORMAT_R32G32B32_SFLOAT, 1),
              ElementsAre(188, 0, 255, 255));
  EXPECT_THAT(picture_of<float>({0.99F, 1}, VK_FORMAT_D32_SFLOAT, 2),
              ElementsAre(0, 0, 0, 255, 255, 255, 255, 255));
}

TEST(Picture, DecodesBlocksAndFillsMissingBytes) {
  EXPECT_THAT(picture_of<uint16_t>({0xF800}, VK_FORMAT_BC1_RGB_UNORM_BLOCK, 1),
              ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(picture_of<uint8_t>({}, VK_FORMAT_R8_UNORM, 1), ElementsAre(0, 0, 0, 255));
}

}  // namespace
}  // namespace tilecast
