#include "tests/tile_model/model/model_test.h"

namespace tilecast::test {
namespace {

constexpr double kScreenQuads = kScreenPixels / 4;
const std::string kDiscarding = "if (gl_FragCoord.x < 0) discard; colour = vec4(1);";
const std::string kWritingDepth = "gl_FragDepth = gl_FragCoord.x; colour = vec4(1);";

class Visibility : public ModelTest {
 protected:
  void SetUp() override { add_pass(); }

  DrawEstimate draw_on(std::string_view gpu, size_t draw) {
    return pass_on(gpu, {"bins.min_draws=0", "bins.max_unsorted=0", "fragment.window_quads=4096"})
        .draws[draw];
  }
};

TEST_F(Visibility, AnOpaqueLayerRemovesTheOneBehindIt) {
  add_layer();
  add_layer();
  for (const char* gpu : {"mali-g52", "mali-g725", "adreno-750", "powervr-bxm-4-64", "apple-m1"}) {
    EXPECT_EQ(draw_on(gpu, 0).quads_shaded, 0) << gpu;
    EXPECT_EQ(draw_on(gpu, 1).quads_shaded, kScreenQuads) << gpu;
  }
  EXPECT_EQ(draw_on("videocore-vii", 0).quads_shaded, kScreenQuads);
  EXPECT_EQ(pass_on("mali-g52", {"fragment.window_quads=32"}).draws[0].quads_shaded, kScreenQuads);
  EXPECT_EQ(pass_on("adreno-750").draws[0].not_removed, DepthLoss::kDirectRendering);
}

TEST_F(Visibility, DeferredRemovalMissesOccludersOfALaterBatch) {
  add_layer({.triangles = 1 << 20});
  add_layer({.triangles = 1 << 20});
  EXPECT_EQ(pass_on("apple-m1", {"fragment.window_primitives=256"}).draws[0].quads_shaded,
            kScreenQuads);
}

TEST_F(Visibility, WritingDepthLosesTheEarlyTestAndTheKill) {
  add_layer();
  add_layer({.shader_body = kWritingDepth});
  add_layer({.fails_depth = true});
  add_layer({.shader_body = kWritingDepth, .fails_depth = true});
  EXPECT_EQ(draw_on("mali-g610", 1).cannot_remove, DepthLoss::kWritesDepth);
  EXPECT_EQ(draw_on("mali-g610", 0).quads_shaded, kScreenQuads);
  EXPECT_EQ(draw_on("mali-g610", 2).quads_shaded, 0);
  EXPECT_EQ(draw_on("mali-g610", 3).quads_shaded, kScreenQuads);
  EXPECT_EQ(draw_on("mali-g610", 3).late_test, DepthLoss::kWritesDepth);
}

TEST_F(Visibility, DiscardDelaysOnlyAnUpdate) {
  add_layer({.shader_body = kDiscarding});
  EXPECT_EQ(draw_on("mali-g610", 0).late_test, DepthLoss::kNone);
  EXPECT_EQ(draw_on("mali-g610", 0).late_update, DepthLoss::kDiscards);
  workload.states[0].depth_stencil.depth_write = false;
  EXPECT_EQ(draw_on("mali-g610", 0).late_update, DepthLoss::kNone);
}

TEST_F(Visibility, BlendingWithDepthWritesEndsThePrepassAndLrzWrites) {
  add_layer({.blends = true});
  add_layer();
  add_layer();
  for (const char* gpu : {"mali-g725", "adreno-750"}) {
    EXPECT_EQ(draw_on(gpu, 0).cannot_remove, DepthLoss::kBlends) << gpu;
    EXPECT_EQ(draw_on(gpu, 2).cannot_remove, DepthLoss::kEarlierDraw) << gpu;
    EXPECT_EQ(draw_on(gpu, 1).quads_shaded, kScreenQuads) << gpu;
  }
  EXPECT_EQ(draw_on("apple-m1", 0).quads_shaded, kScreenQuads);
  EXPECT_EQ(draw_on("apple-m1", 1).quads_shaded, 0);
}

TEST_F(Visibility, AReversedTestLosesLrzUntilTheNextClear) {
  add_layer();
  add_layer({.depth_compare = VK_COMPARE_OP_GREATER});
  add_layer({.fails_depth = true});
  EXPECT_EQ(draw_on("adreno-750", 1).not_removed, DepthLoss::kDirectionChange);
  EXPECT_EQ(draw_on("videocore-vii", 2).quads_shaded, kScreenQuads);

  add_pass().attachments[1] = workload.passes[0].attachments[1];
  add_layer();
  add_layer();
  EXPECT_EQ(draw_on("adreno-750", 0).not_removed, DepthLoss::kNone);
  workload.passes[1].attachments[1].load = VK_ATTACHMENT_LOAD_OP_LOAD;
  EXPECT_EQ(draw_on("adreno-750", 0).not_removed, DepthLoss::kEarlierDraw);
  EXPECT_EQ(draw_on("adreno-630", 0).not_removed, DepthLoss::kDepthLoaded);
}

}  // namespace
}  // namespace tilecast::test
