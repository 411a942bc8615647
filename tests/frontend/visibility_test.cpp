#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "tests/frontend/frame_builder.h"

namespace tilecast::frontend_test {
namespace {

TEST(Visibility, RandomRectanglesMatchAPlainDepthBuffer) {
  constexpr int kWidth = 150;
  constexpr int kHeight = 90;
  std::mt19937 random(1);
  FrameBuilder builder(kWidth, kHeight);
  std::vector<float> depths(kWidth * kHeight, 1);
  std::vector<int> owners(kWidth * kHeight, -1);
  std::vector<uint64_t> passed;
  for (int draw = 0; draw < 60; ++draw) {
    const auto [left, right] = std::minmax({random() % kWidth, random() % kWidth});
    const auto [top, bottom] = std::minmax({random() % kHeight, random() % kHeight});
    const float depth = (random() % 8) / 8.0F;
    const auto compare = builder.state.depth_stencil.depth_compare = VkCompareOp(random() % 8);
    builder.draw(builder.rectangle(left, top, right, bottom, depth));
    uint64_t& count = passed.emplace_back(0);
    for (size_t y = top; y < bottom; ++y) {
      for (size_t at = y * kWidth + left; at < y * kWidth + right; ++at) {
        if ((compare & (depth < depths[at] ? 1 : depth == depths[at] ? 2 : 4)) == 0) continue;
        depths[at] = depth;
        owners[at] = draw;
        ++count;
      }
    }
  }
  const std::vector<DrawWork> draws = builder.analyse_draws();
  for (int draw = 0; draw < 60; ++draw) {
    EXPECT_EQ(draws[draw].fragments.samples_passed, passed[draw]) << draw;
    EXPECT_EQ(draws[draw].fragments.pixels_visible, std::ranges::count(owners, draw)) << draw;
  }
}

TEST(Visibility, RandomSlopesMatchAPlainDepthBuffer) {
  constexpr int kSide = 64;
  constexpr int kDraws = 200;
  std::mt19937 random(1);
  FrameBuilder builder(kSide, kSide);
  std::vector<float> depths(kSide * kSide, 1);
  std::vector<uint64_t> passed;
  for (int draw = 0; draw < kDraws; ++draw) {
    // Few bits, so that every depth is exact.
    const auto step = [&](float unit) { return (static_cast<int>(random() % 5) - 2) * unit; };
    const float middle = 0.5F + step(0x1p-5F);
    const float per_x = step(0x1p-10F);
    const float per_y = step(0x1p-10F);
    const auto depth_at = [&](float x, float y) {
      return middle + per_x * (x - 32) + per_y * (y - 32);
    };
    const auto corner = [&](float x, float y) { return builder.at(x, y, depth_at(x, y)); };
    const auto compare = builder.state.depth_stencil.depth_compare = VkCompareOp(random() % 8);
    builder.draw(std::vector{corner(0, 0), corner(0, 2 * kSide), corner(2 * kSide, 0)});
    uint64_t& count = passed.emplace_back(0);
    for (int at = 0; at < kSide * kSide; ++at) {
      const auto [y, x] = std::div(at, kSide);
      const float depth = depth_at(x + 0.5F, y + 0.5F);
      if ((compare & (depth < depths[at] ? 1 : depth == depths[at] ? 2 : 4)) == 0) continue;
      depths[at] = depth;
      ++count;
    }
  }
  const std::vector<DrawWork> draws = builder.analyse_draws();
  for (int draw = 0; draw < kDraws; ++draw)
    EXPECT_EQ(draws[draw].fragments.samples_passed, passed[draw]) << draw;
}

TEST(Visibility, OnlyOpaqueDrawsHideEarlierOnes) {
  FrameBuilder builder(64, 32);
  builder.draw(builder.full_screen(0.9F));
  builder.draw(builder.rectangle(0, 0, 32, 32, 0.5F));
  builder.state.blend[0].blendEnable = VK_TRUE;
  builder.draw(builder.full_screen(0.1F));
  const PassWork pass = analyse(builder.frame).passes[0];
  const FragmentCounts& back = pass.draws[0].fragments;
  EXPECT_EQ(back.quads.depth_passed, 512);
  EXPECT_EQ(back.quads.coarse_visible, 256);
  EXPECT_EQ(back.quads.visible, 256);
  EXPECT_EQ(back.first_occluder, 1);
  EXPECT_EQ(back.last_occluder, 1);
  EXPECT_FALSE(pass.draws[2].occludes);
  EXPECT_EQ(pass.grid->cells.size(), 8);
  EXPECT_EQ(pass.grid->draws.size(), 8 + 4 + 8);
}

TEST(Visibility, DepthCarriesIntoALaterPass) {
  FrameBuilder builder(100, 100);
  const std::vector slanted = {builder.at(3, 7, 0.1F), builder.at(97, 20, 0.9F, 3),
                               builder.at(30, 95, 0.4F, 2)};
  builder.draw(slanted);
  builder.next_pass();
  builder.state.depth_stencil.depth_compare = VK_COMPARE_OP_EQUAL;
  builder.draw(slanted);
  const std::vector<DrawWork> draws = builder.analyse_draws();
  EXPECT_GT(draws[0].fragments.samples_passed, 3000);
  EXPECT_EQ(draws[1].fragments.samples_passed, draws[0].fragments.samples_passed);
}

TEST(Visibility, CapturedDepthIsLoadedAndClearsApplyInOrder) {
  FrameBuilder builder(100, 70);
  std::vector<float> loaded(100 * 70, 0);
  std::fill_n(&loaded[100 * 65], 130, 1.0F);
  Pass& pass = builder.frame.passes[0];
  pass.attachments[1].load = VK_ATTACHMENT_LOAD_OP_LOAD;
  pass.attachments[1].loaded_depth = builder.add_blob(loaded);
  pass.clears.push_back(
      {1, 0, 1, VK_IMAGE_ASPECT_DEPTH_BIT, {.depthStencil = {1}}, {{{60, 3}, {10, 5}}, 0, 1}});
  builder.draw(builder.full_screen());
  builder.draw(builder.full_screen());
  const std::vector<DrawWork> draws = builder.analyse_draws();
  EXPECT_EQ(draws[0].fragments.samples_passed, 130);
  EXPECT_EQ(draws[1].fragments.samples_passed, 50);
}

TEST(Visibility, StencilCountsLayers) {
  FrameBuilder builder(100, 100);
  VkStencilOpState face{.passOp = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
                        .compareOp = VK_COMPARE_OP_ALWAYS,
                        .compareMask = 0xFF,
                        .writeMask = 0xFF,
                        .reference = 2};
  builder.state.depth_stencil = {.stencil_test = true, .front = face, .back = face};
  builder.draw(builder.rectangle(0, 0, 70, 70));
  builder.draw(builder.rectangle(50, 40, 100, 100));
  face.compareOp = VK_COMPARE_OP_EQUAL;
  builder.state.depth_stencil.front = builder.state.depth_stencil.back = face;
  builder.draw(builder.full_screen());
  EXPECT_EQ(builder.analyse_draws()[2].fragments.samples_passed, 20 * 30);
}

TEST(Visibility, DiscardedFragmentsLeaveDepthAlone) {
  FrameBuilder builder(128, 80);
  const ShaderId plain = builder.state.fragment_shader;
  builder.state.fragment_shader =
      builder.fragment_shader("if (uv.x < 0.25) discard; colour = vec4(1);");
  builder.draw(builder.rectangle(0, 0, 128, 80, 0.2F));
  builder.state.fragment_shader = plain;
  builder.draw(builder.full_screen(0.5F));
  const std::vector<DrawWork> draws = builder.analyse_draws();
  EXPECT_EQ(draws[0].fragments.samples_passed, 96 * 80);
  EXPECT_EQ(draws[0].fragments.pixels_depth_passed, 128 * 80);
  EXPECT_EQ(draws[1].fragments.samples_passed, 32 * 80);
}

TEST(Visibility, AUniformChoosesTheAlphaTest) {
  FrameBuilder builder(128, 80);
  builder.state.depth_stencil = {};
  builder.state.fragment_shader = builder.fragment_shader(
      "if (mode == 1) { if (uv.x < 0.25) discard; } else if (mode == 2 && uv.x < 0.5) discard;");
  for (const uint8_t mode : {0, 1, 2}) {
    builder.draw(builder.full_screen()).data.push_constants = {std::byte{mode}, {}, {}, {}};
  }
  const std::vector<DrawWork> draws = builder.analyse_draws();
  EXPECT_EQ(draws[0].fragments.samples_passed, 128 * 80);
  EXPECT_FALSE(draws[0].occludes);
  EXPECT_EQ(draws[1].fragments.samples_passed, 96 * 80);
  EXPECT_EQ(draws[2].fragments.samples_passed, 64 * 80);
}

TEST(Visibility, AShaderCanWriteDepth) {
  FrameBuilder builder(128, 80);
  builder.draw(builder.full_screen(0.25F));
  builder.state.fragment_shader =
      builder.fragment_shader("gl_FragDepth = gl_FragCoord.y / 80; colour = vec4(1);");
  builder.draw(builder.full_screen(0.9F));
  EXPECT_EQ(builder.analyse_draws()[1].fragments.samples_passed, 128 * 20);
}

TEST(Visibility, ANegativeZeroIsTheNearestDepth) {
  FrameBuilder builder(16, 16);
  builder.state.fragment_shader =
      builder.fragment_shader("gl_FragDepth = -0.0 * uv.x; colour = vec4(1);");
  builder.draw(builder.full_screen());
  EXPECT_EQ(builder.analyse_draws()[0].fragments.samples_passed, 16 * 16);
}

}  // namespace
}  // namespace tilecast::frontend_test
