#include <gtest/gtest.h>

#include <random>

#include "frontend/input/assembly.h"
#include "shader_model/glsl/glsl.h"
#include "tests/frontend/frame_builder.h"

namespace tilecast::frontend_test {
namespace {

TEST(Coverage, AFullScreenQuadCoversEachSampleOnce) {
  for (const uint32_t samples : {1, 4}) {
    FrameBuilder builder(200, 120, samples);
    builder.draw(builder.rectangle(0, 0, 200, 120));
    const DrawWork draw = builder.analyse_draws()[0];
    EXPECT_EQ(draw.geometry.vertices, 6);
    EXPECT_EQ(draw.geometry.primitives, 2);
    EXPECT_EQ(draw.fragments.samples_passed, 200 * 120 * samples);
    // Quads on the diagonal belong to both triangles.
    EXPECT_GT(draw.fragments.quads.rasterised, 100 * 60);
    EXPECT_LE(draw.fragments.quads.rasterised, 100 * 60 + 160);
  }
}

TEST(Coverage, AJitteredMeshIsWatertight) {
  constexpr int kSide = 40;
  for (uint32_t seed = 0; seed < 8; ++seed) {
    std::mt19937 random(seed);
    const uint32_t samples = seed % 2 == 0 ? 1 : 4;
    FrameBuilder builder(128, 128, samples);
    builder.state.depth_stencil = {};
    std::vector<Vertex> vertices;
    std::vector<uint16_t> indices;
    // Eighths of a pixel put many edges exactly on samples, where the fill rule decides.
    const auto jittered = [&](int step) { return -8 + 4.0F * step + (random() % 9) / 8.0F; };
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        vertices.push_back(builder.at(jittered(x), jittered(y), 0.5F, 1 << random() % 4));
        if (x == 0 || y == 0) continue;
        for (const int back : {0, 1, kSide, 1, kSide + 1, kSide})
          indices.push_back(y * kSide + x - back);
      }
    }
    builder.draw(vertices, indices);
    const DrawWork draw = builder.analyse_draws()[0];
    EXPECT_EQ(draw.fragments.samples_passed, 128 * 128 * samples) << seed;
    EXPECT_LT(draw.geometry.distinct_vertices, 1.1 * kSide * kSide);
  }
}

struct Subpixel {
  int64_t x;
  int64_t y;
};

// By the specification's rule, one sample at a time.
bool covers(std::array<Subpixel, 3> corners, Subpixel sample) {
  const auto side = [](Subpixel from, Subpixel to, Subpixel at) {
    return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
  };
  if (side(corners[0], corners[1], corners[2]) < 0) std::swap(corners[1], corners[2]);
  for (size_t i = 0; i < 3; ++i) {
    const Subpixel from = corners[i];
    const Subpixel to = corners[(i + 1) % 3];
    const bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
    if (side(from, to, sample) < (top_or_left ? 0 : 1)) return false;
  }
  return true;
}

TEST(Coverage, TrianglesOfEveryShapeMatchATestOfEachSample) {
  constexpr int64_t kSidePx = 128;
  const std::vector<Subpixel> centre = {{128, 128}};
  const std::vector<Subpixel> four = {{96, 32}, {224, 96}, {32, 160}, {160, 224}};
  std::mt19937 random(1);
  for (const std::vector<Subpixel>& pattern : {centre, four}) {
    FrameBuilder builder(kSidePx, kSidePx, pattern.size());
    builder.state.depth_stencil = {};
    std::vector<uint64_t> covered;
    while (covered.size() < 100) {
      // Each side of the box is from 1 to 2,048 pixels, and a coarse grid puts edges on samples.
      const int64_t grid = random() % 2 == 0 ? 1 : 32;
      const Subpixel middle(random() % (kSidePx * 256), random() % (kSidePx * 256));
      const Subpixel reach(128 << random() % 12, 128 << random() % 12);
      const auto near = [&](int64_t at, int64_t most) {
        return (at - most + static_cast<int64_t>(random() % (2 * most))) & -grid;
      };
      std::array<Subpixel, 3> corners;
      std::vector<Vertex> vertices;
      for (Subpixel& corner : corners) {
        corner = {near(middle.x, reach.x), near(middle.y, reach.y)};
        vertices.push_back(builder.at(corner.x / 256.0F, corner.y / 256.0F));
      }
      builder.draw(vertices);
      uint64_t& count = covered.emplace_back(0);
      for (int64_t pixel = 0; pixel < kSidePx * kSidePx; ++pixel) {
        for (const Subpixel sample : pattern) {
          count +=
              covers(corners, {pixel % kSidePx * 256 + sample.x, pixel / kSidePx * 256 + sample.y});
        }
      }
    }
    const std::vector<DrawWork> draws = builder.analyse_draws();
    for (size_t i = 0; i < draws.size(); ++i)
      EXPECT_EQ(draws[i].fragments.samples_passed, covered[i]) << i;
  }
}

TEST(Coverage, TheLongestEdgesAreExact) {
  // Only a strip is drawn, through which the diagonal runs.
  FrameBuilder builder(16384, 16384);
  builder.state.depth_stencil = {};
  builder.state.scissor = {{0, 9000}, {16384, 10}};
  builder.draw(
      std::vector{builder.at(-2000, -2000), builder.at(-2000, 18000), builder.at(18000, 18000)});
  // Row y has the y centres left of the diagonal, which as a right edge leaves out its own.
  EXPECT_EQ(builder.analyse_draws()[0].fragments.samples_passed, 10 * 9000 + 45);
}

TEST(Coverage, TheScissorCutsAtPixels) {
  FrameBuilder builder(200, 120);
  builder.state.scissor = {{13, 61}, {70, 9}};
  builder.draw(builder.full_screen());
  EXPECT_EQ(builder.analyse_draws()[0].fragments.samples_passed, 70 * 9);
}

TEST(Coverage, EachPrimitiveHasOneFate) {
  FrameBuilder builder(64, 64);
  builder.state.raster.cull_mode = VK_CULL_MODE_BACK_BIT;
  builder.draw(std::vector{
      builder.at(0, 0), builder.at(0, 16), builder.at(16, 0),                  // front
      builder.at(0, 0), builder.at(16, 0), builder.at(0, 16),                  // back
      builder.at(70, 0), builder.at(70, 16), builder.at(90, 0),                // outside
      builder.at(9.6F, 9.6F), builder.at(9.6F, 9.9F), builder.at(9.9F, 9.6F),  // tiny
  });
  const GeometryCounts counts = builder.analyse_draws()[0].geometry;
  EXPECT_EQ(counts.rasterised, 1);
  EXPECT_EQ(counts.facing_away, 1);
  EXPECT_EQ(counts.outside_view, 1);
  EXPECT_EQ(counts.between_samples, 1);
  EXPECT_EQ(counts.surviving_vertices, 3);
  EXPECT_EQ(counts.extents[3].area_px, 16 * 16);
}

TEST(Coverage, TheNearPlaneAndTheGuardBandClip) {
  FrameBuilder builder(64, 64);
  builder.state.depth_stencil = {};
  // Depth crosses zero a quarter of the way down.
  builder.draw(
      std::vector{builder.at(0, 0, -0.1F), builder.at(128, 0, -0.1F), builder.at(0, 128, 0.7F)});
  builder.draw(std::vector{builder.at(-1e6, -1e6), builder.at(3e6, 0), builder.at(0, 3e6)});
  const std::vector<DrawWork> draws = builder.analyse_draws();
  EXPECT_EQ(draws[0].fragments.samples_passed, 64 * 48);
  EXPECT_EQ(draws[0].geometry.clipped, 1);
  EXPECT_EQ(draws[1].fragments.samples_passed, 64 * 64);
}

TEST(Coverage, AWidePointReachesInFromBeyondASide) {
  FrameBuilder builder(64, 64);
  builder.frame.shaders[builder.state.vertex_shader].spirv =
      builder.add_blob(shader::compile_glsl(R"(#version 450
          layout(location = 0) in vec4 position;
          void main() { gl_Position = position; gl_PointSize = 10; })",
                                            shader::Stage::kVertex));
  builder.state.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  builder.draw(std::vector{builder.at(-2, 30), builder.at(30, 68), builder.at(-20, 30)});
  const DrawWork draw = builder.analyse_draws()[0];
  EXPECT_EQ(draw.fragments.samples_passed, 3 * 10 + 10 * 1);
  EXPECT_EQ(draw.geometry.outside_view, 1);
}

TEST(Coverage, ALineFollowsItsMode) {
  FrameBuilder builder(64, 64);
  builder.state.topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
  builder.state.depth_stencil = {};
  builder.state.raster.line_width = 3;
  builder.state.raster.line_mode = VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT;
  builder.draw(std::vector{builder.at(10, 10), builder.at(50, 40)});
  builder.state.raster.line_mode = VK_LINE_RASTERIZATION_MODE_RECTANGULAR_SMOOTH_EXT;
  builder.draw(std::vector{builder.at(10.25F, 10), builder.at(50.25F, 10)});
  const std::vector<DrawWork> draws = builder.analyse_draws();
  EXPECT_EQ(draws[0].fragments.samples_passed, 40 * 3);
  EXPECT_EQ(draws[1].fragments.samples_passed, 41 * 4);
}

TEST(Assembly, RestartsAndIncompletePrimitivesAreNotCounted) {
  FrameBuilder builder(64, 64);
  builder.state.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
  builder.state.primitive_restart = true;
  builder.state.depth_stencil = {};
  builder.state.raster.cull_mode = VK_CULL_MODE_BACK_BIT;
  const std::vector<uint16_t> indices = {0, 1, 2, 3, 0xFFFF, 0, 1, 0xFFFF, 0, 1, 2, 3};
  builder
      .draw(std::vector{builder.at(0, 0), builder.at(0, 8), builder.at(8, 0), builder.at(8, 8)},
            indices)
      .ranges[0]
      .instance_count = 3;
  const DrawWork draw = builder.analyse_draws()[0];
  EXPECT_EQ(draw.geometry.vertices, 8 * 3);
  EXPECT_EQ(draw.geometry.primitives, 4 * 3);
  EXPECT_EQ(draw.fragments.samples_passed, 2 * 64 * 3);
}

TEST(Assembly, ARangeOfNoInstancesIsNotAssembled) {
  FrameBuilder builder(64, 64);
  const std::vector<uint16_t> indices = {0, 1, 2};
  const Draw& draw = builder.draw(builder.full_screen(), indices);
  EXPECT_EQ(frontend::Assembly(builder.frame, draw, {.count = 3, .instance_count = 0}).primitives(),
            0);
}

TEST(Assembly, IndicesOutOfRangeReadZeros) {
  FrameBuilder builder(64, 64);
  const std::vector<uint16_t> indices = {0, 1, 2, 0, 1, 60000};
  builder.draw(builder.full_screen(), indices).ranges[0].count = 300;
  const DrawWork draw = builder.analyse_draws()[0];
  EXPECT_EQ(draw.geometry.primitives, 100);
  EXPECT_EQ(draw.fragments.samples_passed, 64 * 64);
}

}  // namespace
}  // namespace tilecast::frontend_test
