#include "formats/compressibility.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace tilecast {
namespace {

constexpr uint32_t kWidth = 1024;
constexpr uint32_t kHeight = 32;

template <class Colour>
float share_of(Colour colour, VkFormat format = VK_FORMAT_R8G8B8A8_UNORM) {
  std::vector<uint32_t> texels(kWidth * kHeight);
  for (uint32_t i = 0; i < texels.size(); ++i) texels[i] = colour(i % kWidth, i / kWidth);
  return compressed_share({std::as_bytes(std::span(texels)), format, kWidth, kHeight});
}

float share_of_noise(uint32_t side) {
  std::vector<uint32_t> noise(kWidth * kHeight);
  std::mt19937 random(side);
  for (uint32_t& texel : noise) texel = random();
  return share_of([&](uint32_t x, uint32_t y) { return noise[y / side * kWidth + x / side]; });
}

// The expected shares are the Mali-G57's measured reads.
TEST(Compressibility, MatchesMeasuredPatterns) {
  EXPECT_NEAR(share_of_noise(1), 1.06, 0.02);
  EXPECT_NEAR(share_of_noise(2), 1.06, 0.05);
  EXPECT_NEAR(share_of_noise(4), 0.18, 0.02);
  EXPECT_NEAR(share_of_noise(8), 0.12, 0.02);
  EXPECT_NEAR(share_of_noise(16), 0.05, 0.01);
  EXPECT_NEAR(share_of([](uint32_t x, uint32_t y) { return x / 10 | y / 10 << 8; }), 0.13, 0.05);
}

TEST(Compressibility, GreyNoiseCostsOneChannel) {
  std::mt19937 random(1);
  EXPECT_NEAR(share_of([&](uint32_t, uint32_t) { return random() % 256 * 0x010101; }), 0.42, 0.03);
  EXPECT_NEAR(share_of([&](uint32_t, uint32_t) { return random() % 1024 * 0x100401; },
                       VK_FORMAT_A2B10G10R10_UNORM_PACK32),
              0.48, 0.03);
}

TEST(Compressibility, IsOneWhereNothingCanBeJudged) {
  const std::vector<std::byte> bytes(64);
  EXPECT_EQ(compressed_share({bytes, VK_FORMAT_BC3_UNORM_BLOCK, 8, 8}), 1);
  EXPECT_EQ(compressed_share({bytes, VK_FORMAT_R8G8B8A8_UNORM, 64, 16}), 1);
  EXPECT_EQ(compressed_share({bytes, VK_FORMAT_R8_UNORM, 3, 3}), 1);
}

}  // namespace
}  // namespace tilecast
