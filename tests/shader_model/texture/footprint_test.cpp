#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <random>

#include "shader_model/texture/footprint_recorder.h"
#include "tests/shader_model/texture/test_image.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kScreenSide = 512;
constexpr uint32_t kCellSide = 16;
constexpr double kScreenPixels = kScreenSide * kScreenSide;

// Where an instruction looks for a pixel's centre, in texels.
using Mapping = std::function<std::array<float, 2>(float x, float y, uint32_t instruction)>;

struct ScreenDraw {
  TextureView shape{
      .id = 7, .format = VK_FORMAT_R8G8B8A8_UNORM, .extent = {kScreenSide, kScreenSide, 1}};
  Sampler sampler = trilinear_sampler();
  uint32_t instructions = 1;
  Mapping mapping = [](float x, float y, uint32_t) { return std::array{x, y}; };
};

// Samples one cell in seven of a full-screen draw.
std::vector<TextureProfile> profile_screen(ScreenDraw draw) {
  constexpr uint32_t kCellsAcross = kScreenSide / kCellSide;
  constexpr uint32_t kSamples = kCellsAcross * kCellsAcross / 7;
  draw.shape.read = [](uint32_t, uint64_t, uint64_t) {
    ADD_FAILURE() << "a footprint read texels";
    return std::span<const std::byte>();
  };
  const Texture texture(draw.shape);
  FootprintRecorder recorder;
  std::array<float, kImageOpLanes> u{};
  std::array<float, kImageOpLanes> v{};
  for (uint32_t cell = 0; cell < 7 * kSamples; cell += 7) {
    recorder.begin_sample(double{kCellsAcross} * kCellsAcross / kSamples);
    for (uint32_t first = 0; first < kCellSide * kCellSide; first += kImageOpLanes) {
      recorder.begin_batch();
      for (uint32_t instruction = 0; instruction < draw.instructions; ++instruction) {
        for (uint32_t lane = 0; lane < kImageOpLanes; ++lane) {
          const LanePixel pixel = pixel_of_lane(first + lane, kCellSide);
          const uint32_t x = cell % kCellsAcross * kCellSide + pixel.x;
          const uint32_t y = cell / kCellsAcross * kCellSide + pixel.y;
          const auto texel = draw.mapping(float(x) + 0.5F, float(y) + 0.5F, instruction);
          u[lane] = texel[0] / float(draw.shape.extent.width);
          v[lane] = texel[1] / float(draw.shape.extent.height);
        }
        recorder.record(instruction, texture, draw.sampler,
                        {.lanes = kImageOpLanes, .coords = {u.data(), v.data()}});
      }
    }
  }
  return recorder.finish();
}

Mapping scaled(float across, float down) {
  return [=](float x, float y, uint32_t) { return std::array{across * x, down * y}; };
}

double bytes_per_pixel(const std::vector<TextureProfile>& profiles, double cache_bytes) {
  double bytes = 0;
  for (const TextureProfile& profile : profiles) {
    EXPECT_TRUE(std::ranges::is_sorted(profile.miss_bytes_per_run, std::greater()));
    bytes += miss_bytes(profile.miss_bytes_per_run, cache_bytes);
  }
  return bytes;
}

constexpr double kTinyCache = 1 << 10;
constexpr double kMiddlingCache = 1 << 17;
constexpr double kHugeCache = 1 << 25;

TEST(Footprint, OneToOneCopyMissesTheTextureOnce) {
  const auto profiles = profile_screen({.sampler = {}});
  ASSERT_EQ(profiles.size(), 1);
  EXPECT_EQ(profiles[0].image, 7);
  EXPECT_EQ(profiles[0].linear_share, 0);
  EXPECT_EQ(profiles[0].levels, 1);
  EXPECT_FLOAT_EQ(profiles[0].texels_per_pixel, 1);
  EXPECT_NEAR(bytes_per_pixel(profiles, kTinyCache), 4, 0.01);
  EXPECT_NEAR(bytes_per_pixel(profiles, kHugeCache), 4, 0.01);
}

TEST(Footprint, OneToOneCopyReadsNoSecondLevel) {
  ScreenDraw draw;
  draw.shape.extent = {777, 601, 1};
  draw.shape.levels = 10;
  EXPECT_EQ(profile_screen(draw)[0].levels, 1);
}

TEST(Footprint, CompressedTexturesCostTheirStoredSize) {
  ScreenDraw draw;
  draw.shape.format = VK_FORMAT_ASTC_6x6_UNORM_BLOCK;
  EXPECT_NEAR(bytes_per_pixel(profile_screen(draw), kHugeCache), 16.0 / 36, 0.01);
}

TEST(Footprint, BlurTapsShareLines) {
  const auto profiles =
      profile_screen({.instructions = 9, .mapping = [](float x, float y, uint32_t tap) {
                        return std::array{x + 0.3F, y + 1.5F * (float(tap) - 4)};
                      }});
  ASSERT_EQ(profiles.size(), 9);
  EXPECT_EQ(profiles[8].linear_share, 1);
  EXPECT_GT(bytes_per_pixel(profiles, kTinyCache), 8);
  EXPECT_LT(bytes_per_pixel(profiles, kMiddlingCache), 5);
  EXPECT_NEAR(bytes_per_pixel(profiles, kHugeCache), 4, 0.01);
}

TEST(Footprint, MipmapsKeepMinificationCheap) {
  ScreenDraw draw{.mapping = scaled(6, 6)};
  draw.shape.extent = {4096, 4096, 1};
  EXPECT_NEAR(bytes_per_pixel(profile_screen(draw), kHugeCache), 64, 1);  // a line for each pixel
  draw.shape.levels = 13;
  const auto profiles = profile_screen(draw);
  EXPECT_NEAR(profiles[0].level, 2.58, 0.05);
  EXPECT_EQ(profiles[0].levels, 2);
  EXPECT_NEAR(bytes_per_pixel(profiles, kHugeCache), (36.0 / 16 + 36.0 / 64) * 4, 0.1);
}

TEST(Footprint, AnisotropyProbesAFinerLevel) {
  ScreenDraw draw{.mapping = scaled(1, 8)};
  draw.shape.extent = {4096, 4096, 1};
  draw.shape.levels = 13;
  for (const auto [limit, probes, level] : {std::array{1, 1, 3}, {4, 4, 1}, {16, 8, 0}}) {
    draw.sampler.max_anisotropy = float(limit);
    const auto profiles = profile_screen(draw);
    EXPECT_EQ(profiles[0].anisotropic_probes, probes);
    EXPECT_NEAR(profiles[0].level, level, 0.01);
    EXPECT_NEAR(bytes_per_pixel(profiles, kHugeCache), 8.0 * 4 / (1 << 2 * level), 0.1);
  }
}

TEST(Footprint, ARepeatedTextureIsMissedOnceIfItFits) {
  ScreenDraw draw;
  draw.shape.extent = {128, 128, 1};
  const auto profiles = profile_screen(draw);
  EXPECT_GT(bytes_per_pixel(profiles, kTinyCache), 4);
  EXPECT_NEAR(bytes_per_pixel(profiles, kMiddlingCache) * kScreenPixels, 128 * 128 * 4, 1);
}

TEST(Footprint, RandomReadsMissALineEachUntilTheTextureFits) {
  std::mt19937 random(1);
  const auto profiles = profile_screen(
      {.sampler = {}, .mapping = [&](float, float, uint32_t) {
         return std::array{float(random() % kScreenSide), float(random() % kScreenSide)};
       }});
  EXPECT_NEAR(bytes_per_pixel(profiles, kTinyCache), 64, 1);
  EXPECT_NEAR(bytes_per_pixel(profiles, 1 << 19), 34, 2);
  EXPECT_NEAR(bytes_per_pixel(profiles, kHugeCache), 4, 0.01);
}

}  // namespace
}  // namespace tilecast::shader
