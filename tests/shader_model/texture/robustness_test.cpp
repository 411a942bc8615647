#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <cmath>
#include <random>
#include <thread>

#include "base/error.h"
#include "formats/decompress.h"
#include "formats/format.h"
#include "shader_model/texture/footprint_recorder.h"
#include "tests/shader_model/texture/test_image.h"

namespace tilecast::shader {
namespace {

using LaneValues = std::array<float, kImageOpLanes>;

std::array<float, 4> fetch_at(const Texture& texture, int32_t x, int32_t y, int32_t level = 0) {
  std::array<std::array<float, 8>, 4> values{
      {{std::bit_cast<float>(x)}, {std::bit_cast<float>(y)}, {std::bit_cast<float>(level)}}};
  read_texels(texture, {},
              {.kind = ImageOpKind::kFetch,
               .lanes = 1,
               .coords = {values[0].data(), values[1].data()},
               .lod = values[2].data()},
              {values[0].data(), values[1].data(), values[2].data(), values[3].data()});
  return {values[0][0], values[1][0], values[2][0], values[3][0]};
}

TEST(Texture, ReportsItsSizeAsShadersSeeIt) {
  const Texture cubes(
      {.type = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, .extent = {20, 20, 1}, .levels = 3, .layers = 18});
  EXPECT_THAT(cubes.size(2), testing::ElementsAre(5, 5, 3, 0));
  EXPECT_THAT(cubes.size(3), testing::Each(0));
}

TEST(Texture, WhatIsOutsideOrMissingReadsAsZero) {
  TestImage image({.format = VK_FORMAT_R8G8_UNORM, .extent = {4, 4, 1}});
  image.levels[0].assign(8, std::byte{255});
  const Texture texture = image.texture();
  EXPECT_THAT(fetch_at(texture, 3, 0), testing::ElementsAre(1, 1, 0, 1));
  for (const auto [x, y, level] : {std::array{4, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 1, 0}}) {
    EXPECT_THAT(fetch_at(texture, x, y, level), testing::ElementsAre(0, 0, 0, 1));
  }
}

TEST(Texture, ATraceOfAnEightBitNeighbourRoundsAway) {
  TestImage image({.format = VK_FORMAT_R8_UNORM, .extent = {2, 1, 1}});
  image.levels[0] = {std::byte{0}, std::byte{255}};
  // Just off the centre of each texel, and a fifth of the way from one to the other.
  const LaneValues across{0.2501F, 0.7499F, 0.35F};
  const LaneValues zeros{};
  LaneValues red{};
  read_texels(image.texture(), trilinear_sampler(),
              {.kind = ImageOpKind::kSample,
               .lod_source = LodSource::kExplicit,
               .lanes = 3,
               .coords = {across.data(), zeros.data()}},
              {red.data()});
  EXPECT_EQ(red[0], 0);
  EXPECT_EQ(red[1], 1);
  EXPECT_FLOAT_EQ(red[2], 0.2F);
}

TEST(Texture, ReadsOnlyTheTilesThatItTouchesAndOnlyOnce) {
  uint64_t read_bytes = 0;
  const Texture texture({.format = VK_FORMAT_BC3_UNORM_BLOCK,
                         .extent = {1024, 1024, 1},
                         .levels = 11,
                         .read = [&](uint32_t level, uint64_t, uint64_t size_bytes) {
                           EXPECT_EQ(level, 1);
                           read_bytes += size_bytes;
                           return std::span<const std::byte>();
                         }});
  fetch_at(texture, 300, 200, 1);
  fetch_at(texture, 301, 201, 1);
  EXPECT_EQ(read_bytes, 64 * 16);
}

TEST(Texture, TilesOfOddBlocksMatchTheWholeLevel) {
  TestImage image({.format = VK_FORMAT_ASTC_10x6_UNORM_BLOCK, .extent = {139, 37, 1}});
  // Random ASTC is mostly invalid, so make blocks of one random colour each.
  constexpr std::array<uint8_t, 8> kOneColour{0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
  for (size_t i = 0; i < image.levels[0].size(); ++i) {
    if (i % 16 < 8) image.levels[0][i] = std::byte{kOneColour[i % 16]};
  }
  std::vector<std::byte> whole(size_t{139} * 37 * 4);
  decompress({image.levels[0], image.view.format, 139, 37}, whole);
  const Texture texture = image.texture();
  for (int32_t i = 0; i < 139 * 37; ++i) {
    ASSERT_EQ(std::lround(fetch_at(texture, i % 139, i / 139)[1] * 255), int(whole[4 * i + 1]))
        << i;
  }
}

TEST(Texture, RefusesALevelBeyondItsLimit) {
  const Texture texture({.format = VK_FORMAT_R8_UNORM, .extent = {~0U, ~0U, 1}});
  EXPECT_THROW(fetch_at(texture, 0, 0), InputError);
}

// A small random walk, or wild bits.
struct RandomAccess {
  explicit RandomAccess(std::mt19937& random) {
    const bool wild = random() % 4 == 0;
    const float step = std::ldexp(1.0F, -int(random() % 9 + 3));
    std::uniform_real_distribution<float> spread(-1, 1);
    for (LaneValues& values : operands) {
      const float centre = 2 * spread(random);
      for (float& value : values) {
        value = wild ? std::bit_cast<float>(uint32_t(random())) : centre + step * spread(random);
      }
    }
    sampler = {VkFilter(random() % 2), VkFilter(random() % 2), VkSamplerMipmapMode(random() % 2)};
    for (auto& mode : sampler.address_modes) mode = VkSamplerAddressMode(random() % 5);
    sampler.max_anisotropy = random() % 2 == 0 ? 1 : 16;
    op = {
        .kind = wild ? ImageOpKind(random() % 3) : ImageOpKind::kSample,
        .lod_source = LodSource(random() % 3),
        .lanes = uint32_t(random() % kImageOpLanes + 1),
        .active = {random(), ~uint64_t{0}},
        .coords = {operands[0].data(), operands[1].data(), operands[2].data(), operands[3].data()},
        .lod = operands[4].data(),
        .ddx = {operands[5].data(), operands[6].data()},
        .offsets = {wild ? operands[7].data() : nullptr}};
  }

  std::array<uint32_t, kImageOpLanes> alpha(const Texture& texture) const {
    LaneValues values{};
    read_texels(texture, sampler, op, {nullptr, nullptr, nullptr, values.data()});
    return std::bit_cast<std::array<uint32_t, kImageOpLanes>>(values);
  }

  std::array<LaneValues, 8> operands{};
  Sampler sampler;
  ImageOp op;
};

TEST(Texture, AnyOperandsGiveTheSameWhateverWasDecodedBefore) {
  std::mt19937 random(1);
  for (int type = 0; type <= VK_IMAGE_VIEW_TYPE_CUBE_ARRAY; ++type) {
    for (const VkFormat format : {VK_FORMAT_BC3_UNORM_BLOCK, VK_FORMAT_R4G4B4A4_UNORM_PACK16}) {
      const TestImage image({.type = VkImageViewType(type),
                             .format = format,
                             .extent = {197, 99, 2},
                             .levels = 3,
                             .layers = 6});
      const Texture shared = image.texture();
      const auto check = [&](uint32_t seed) {
        std::mt19937 own(seed);
        FootprintRecorder recorder;
        for (int round = 0; round < 60; ++round) {
          const RandomAccess access(own);
          ASSERT_EQ(access.alpha(shared), access.alpha(image.texture())) << type << ' ' << round;
          recorder.record(0, shared, access.sampler, access.op);
        }
        EXPECT_TRUE(std::isfinite(recorder.finish().at(0).miss_bytes_per_run[0]));
      };
      const std::jthread other(check, random());
      check(random());
    }
  }
}

// Bytes are filtered in pairs and in fixed point, and wider channels as floats.
TEST(Texture, BytesFilterLikeWiderChannels) {
  std::mt19937 random(2);
  for (const VkExtent3D extent : {VkExtent3D{128, 64, 1}, VkExtent3D{150, 41, 1}}) {
    const TestImage narrow({.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                            .format = VK_FORMAT_R8G8B8A8_UNORM,
                            .extent = extent,
                            .levels = 7,
                            .layers = 2});
    TestImage wide = narrow;
    wide.view.format = VK_FORMAT_R16G16B16A16_UNORM;
    for (size_t level = 0; level < wide.levels.size(); ++level) {
      wide.levels[level].clear();
      for (const std::byte byte : narrow.levels[level]) {
        wide.levels[level].insert(wide.levels[level].end(), 2, byte);
      }
    }
    int lanes = 0;
    int different = 0;
    for (int round = 0; round < 400; ++round) {
      const RandomAccess access(random);
      if (access.op.offsets[0]) continue;
      const auto bytes = std::bit_cast<LaneValues>(access.alpha(narrow.texture()));
      const auto words = std::bit_cast<LaneValues>(access.alpha(wide.texture()));
      for (size_t lane = 0; lane < access.op.lanes; ++lane, ++lanes) {
        different += !(std::abs(bytes[lane] - words[lane]) < 0.002F);
      }
    }
    EXPECT_LT(different, lanes / 500);  // a texel on an ellipse's rim may fall either way
  }
}

}  // namespace
}  // namespace tilecast::shader
