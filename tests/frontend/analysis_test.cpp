#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <random>

#include "base/error.h"
#include "tests/frontend/frame_builder.h"

namespace tilecast::frontend_test {
namespace {

constexpr std::string_view kBranchOnAQuarter =
    "colour = vec4(0); if (uv.x < 0.25) { for (float i = 0; i < 3 + uv.y * 1e-9; ++i) colour += "
    "sin(colour + i); }";

float rarest_block_runs(const shader::ShaderProfile& profile) {
  return std::ranges::min(profile.blocks, {}, &shader::BlockProfile::runs_per_thread)
      .runs_per_thread;
}

TEST(SampledShading, FindsTheShareOfABranch) {
  FrameBuilder builder(512, 512);
  builder.state.fragment_shader = builder.fragment_shader(
      "colour = vec4(0); if (uv.x < 0.25) colour = textureLod(image, uv, 0);");
  builder.draw(builder.full_screen());
  const auto runs = [&](const AnalysisOptions& options) {
    return rarest_block_runs(*analyse(builder.frame, options).passes[0].draws[0].fragment.profile);
  };
  EXPECT_FLOAT_EQ(runs({.shade_every_fragment = true}), 0.25F);
  EXPECT_NEAR(runs({}), 0.25, 0.05);
}

TEST(Analysis, IsTheSameOnAnyNumberOfThreads) {
  std::mt19937 random(3);
  FrameBuilder builder(640, 360);
  builder.state.fragment_shader = builder.fragment_shader(kBranchOnAQuarter);
  for (int draw = 0; draw < 6; ++draw) {
    std::vector<Vertex> vertices;
    for (int i = 0; i < 9000; ++i) {
      const int row = i / 180;
      vertices.push_back(builder.at(i / 3 % 60 * 10 + random() % 40, row * 7 + random() % 40,
                                    random() % 99 / 100.0F));
    }
    builder.draw(vertices);
  }
  const auto figures_on = [&](int threads) {
    std::vector<double> figures;
    tbb::task_arena(threads).execute([&] {
      const PassWork pass = analyse(builder.frame).passes[0];
      for (const DrawWork& draw : pass.draws) {
        figures.insert(
            figures.end(),
            {draw.fragments.pixels_visible, draw.fragments.occluder_delays[2],
             draw.geometry.extents[4].area_px, rarest_block_runs(*draw.fragment.profile)});
      }
      for (const CellDraw& cell : pass.grid->draws) figures.push_back(cell.quads.visible);
    });
    return figures;
  };
  EXPECT_EQ(figures_on(1), figures_on(2));
}

TEST(Analysis, AnUnreadableShaderIsListedAndItsDrawStillCounted) {
  FrameBuilder builder(64, 64);
  builder.frame.shaders[0].spirv = builder.add_blob(std::vector<uint32_t>(20, 7));
  builder.draw(builder.full_screen());
  const DrawWork draw = builder.analyse_draws()[0];
  EXPECT_EQ(draw.geometry.primitives, 1);
  EXPECT_NE(draw.unmodelled.find("cannot be read"), std::string::npos);
}

TEST(Analysis, AnAbsurdInstanceCountIsRefused) {
  FrameBuilder builder(64, 64);
  builder.draw(builder.full_screen()).ranges[0].instance_count = 4'000'000'000;
  EXPECT_THROW(analyse(builder.frame), InputError);
}

TEST(Analysis, AShaderThatNeverEndsIsRefused) {
  FrameBuilder builder(256, 256);
  builder.state.fragment_shader = builder.fragment_shader(
      "float x = uv.x; while (x < 2) x = fract(x + 0.3); if (x > 3) discard;");
  builder.draw(builder.full_screen());
  EXPECT_THROW(analyse(builder.frame), InputError);
}

TEST(StoredPixels, FlatUnchangedAndNoisyChangedHalvesAreToldApart) {
  FrameBuilder builder(256, 256);
  std::mt19937 random(5);
  const std::vector<uint32_t> before(256 * 256, 0xFF204060);
  std::vector<uint32_t> after = before;
  for (size_t i = 0; i < after.size(); ++i) {
    if (i % 256 >= 128) after[i] = random();
  }
  Attachment& colour = builder.frame.passes[0].attachments[0];
  colour.before_frame = builder.add_blob(before);
  colour.after_pass = builder.add_blob(after);
  const Workload workload = analyse(builder.frame);
  EXPECT_FLOAT_EQ(workload.passes[0].attachments[0].unchanged_share, 0.5F);
  EXPECT_NEAR(workload.images[0].compressed_share, 0.55, 0.05);
}

}  // namespace
}  // namespace tilecast::frontend_test
