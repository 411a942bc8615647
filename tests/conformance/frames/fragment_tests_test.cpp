// Depth, stencil, discard and sample coverage.
#include "tests/conformance/frames/agreement.h"

namespace tilecast::conformance {
namespace {

constexpr VkSampleCountFlagBits kFourSamples = VK_SAMPLE_COUNT_4_BIT;

// Begins a pass and leaves scattered triangles in its depth.
void begin_with_depth(TestFrame& frame, const RenderPass& pass) {
  frame.commands.begin_pass(pass);
  frame.commands.bind(
      frame.pipeline(kScatteredVertices, kWhiteFragments, {.pass = &pass, .depth_test = kLess}));
  frame.draw(30);
}

const RenderPass& multisampled_pass(TestFrame& frame) {
  return frame.pass({"multisampled",
                     {{&frame.target({.samples = kFourSamples})},
                      {&frame.target({.format = VK_FORMAT_D32_SFLOAT, .samples = kFourSamples})},
                      {&frame.target()}},
                     {{.colors = {0}, .depth = 1, .resolves = {2}}}});
}

TEST(FragmentTests, EveryDepthComparison) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    begin_with_depth(frame, pass);
    for (int op = VK_COMPARE_OP_NEVER; op <= VK_COMPARE_OP_ALWAYS; ++op) {
      frame.commands.bind(frame.pipeline(
          kScatteredVertices, kWhiteFragments,
          {.pass = &pass, .depth_test = static_cast<VkCompareOp>(op), .depth_write = false}));
      frame.draw(30, 15);
    }
    frame.commands.end_pass();
  });
}

TEST(FragmentTests, DepthBiasInEachFormat) {
  expect_agreement([](TestFrame& frame) {
    // For floats the unit depends on a triangle's greatest depth, which clipping would change.
    const char* const unclipped = R"(void main() {
      gl_Position = scattered(gl_VertexIndex) * vec4(0.8, 0.8, 0, 1);
      gl_Position.z = random(gl_VertexIndex, 9) * gl_Position.w;
    })";
    for (const auto& [format, units] :
         {std::pair(VK_FORMAT_D16_UNORM, 4e3F), std::pair(VK_FORMAT_D24_UNORM_S8_UINT, 1e6F),
          std::pair(VK_FORMAT_D32_SFLOAT, 1e6F)}) {
      const RenderPass& pass =
          frame.pass({"biased", {{&frame.target()}, {&frame.target({.format = format})}}});
      begin_with_depth(frame, pass);
      for (const device::DepthBias bias : {device::DepthBias{-units}, {0, 12}, {0, -40, -0.05F}}) {
        frame.commands.bind(frame.pipeline(
            unclipped, kWhiteFragments,
            {.pass = &pass, .depth_bias = bias, .depth_test = kLess, .depth_write = false}));
        frame.draw(60, 30);
      }
      frame.commands.end_pass();
    }
  });
}

TEST(FragmentTests, TwoSidedStencilKeptBetweenPasses) {
  expect_agreement([](TestFrame& frame) {
    const Image& color = frame.target();
    const Image& stencil = frame.target({.format = VK_FORMAT_D24_UNORM_S8_UINT});
    const RenderPass& first = frame.pass({"volumes", {{&color}, {&stencil}}});
    begin_with_depth(frame, first);
    const auto counting = [](VkStencilOp passed, VkStencilOp hidden) {
      return VkStencilOpState{
          VK_STENCIL_OP_KEEP, passed, hidden, VK_COMPARE_OP_ALWAYS, 0xFF, 0x0F, 5};
    };
    frame.commands.bind(frame.pipeline(
        kScatteredVertices, kWhiteFragments,
        {.pass = &first,
         .depth_test = kLess,
         .depth_write = false,
         .stencil = counting(VK_STENCIL_OP_INCREMENT_AND_WRAP, VK_STENCIL_OP_INVERT),
         .back_stencil = counting(VK_STENCIL_OP_DECREMENT_AND_CLAMP, VK_STENCIL_OP_REPLACE)}));
    frame.draw(60, 30);
    frame.commands.end_pass();

    const RenderPass& second = frame.pass({"masked", {{&color, kLoad}, {&stencil, kLoad}}});
    frame.commands.begin_pass(second);
    for (const VkCompareOp op : {VK_COMPARE_OP_EQUAL, VK_COMPARE_OP_LESS, VK_COMPARE_OP_GREATER}) {
      const VkStencilOpState test{.failOp = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
                                  .compareOp = op,
                                  .compareMask = 7,
                                  .writeMask = 0xFF,
                                  .reference = 4};
      frame.commands.bind(
          frame.pipeline(kCoveringVertices, kWhiteFragments, {.pass = &second, .stencil = test}));
      frame.draw(3);
    }
    frame.commands.end_pass();
  });
}

TEST(FragmentTests, DiscardByVaryingsDerivativesAndFacing) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    for (const std::string condition :
         {"fract(uv.x * 5) < uv.y", "gl_FrontFacing == (gl_FragCoord.x < 50)",
          "fwidth(uv.x) > 0.012", "gl_FragCoord.z * gl_FragCoord.w > 0.3",
          "gl_PrimitiveID % 3 == 1"}) {
      frame.commands.bind(frame.pipeline(kScatteredVertices, R"(
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        void main() { if ()" + condition + ") discard; color = vec4(1); }",
                                         {.pass = &pass, .depth_test = kLess}));
      frame.draw(24, 7 * condition.size());
    }
    frame.commands.end_pass();
  });
}

TEST(FragmentTests, DepthWrittenByTheShader) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    begin_with_depth(frame, pass);
    frame.commands.bind(frame.pipeline(kScatteredVertices, R"(
      layout(location = 0) in vec2 uv;
      layout(location = 0) out vec4 color;
      void main() { gl_FragDepth = fract(uv.x * 3) * uv.y; color = vec4(1); })",
                                       {.pass = &pass, .depth_test = kLess}));
    frame.draw(30, 30);
    frame.commands.bind(
        frame.pipeline(kScatteredVertices, kWhiteFragments, {.pass = &pass, .depth_test = kLess}));
    frame.draw(60, 60);
    frame.commands.end_pass();
  });
}

TEST(FragmentTests, MultisamplingWithMasksAndAResolve) {
  const Workload workload = expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = multisampled_pass(frame);
    begin_with_depth(frame, pass);
    frame.commands.bind(
        frame.pipeline(kScatteredVertices, kWhiteFragments,
                       {.pass = &pass, .sample_mask = 0b0101, .depth_test = kLess}));
    frame.draw(30, 30);
    frame.commands.bind(frame.pipeline(kScatteredVertices, R"(
      layout(location = 0) out vec4 color;
      void main() { gl_SampleMask[0] = int(gl_FragCoord.x) & 15; color = vec4(1); })",
                                       {.pass = &pass, .depth_test = kLess}));
    frame.draw(30, 60);
    frame.commands.end_pass();
  });
  const PassWork& pass = workload.passes.at(0);
  EXPECT_EQ(pass.attachments.at(0).samples, 4U);
  EXPECT_THAT(pass.subpasses.at(0).resolves, ::testing::ElementsAre(2));
}

TEST(FragmentTests, DiscardOfSingleSamples) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = multisampled_pass(frame);
    frame.commands.begin_pass(pass);
    frame.commands.bind(
        frame.pipeline(kScatteredVertices, R"(
      layout(location = 0) out vec4 color;
      void main() { if (gl_SampleID == 2) discard; color = vec4(1); })",
                       {.pass = &pass, .sample_shading = true, .depth_test = kLess}));
    frame.draw(30);
    frame.commands.end_pass();
  });
}

TEST(FragmentTests, AlphaToCoverage) {
  // Between whole quarters, drivers round and dither as they like.
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = multisampled_pass(frame);
    frame.commands.begin_pass(pass);
    frame.commands.bind(frame.pipeline(kCoveringVertices, R"(
      layout(location = 0) in vec2 uv;
      layout(location = 0) out vec4 color;
      void main() { color = vec4(floor(uv.x * uv.x * 5) / 4); })",
                                       {.pass = &pass, .alpha_to_coverage = true}));
    frame.draw(3);
    frame.commands.end_pass();
  });
}

TEST_F(RecentDriver, EarlyTestsCountAndWriteBeforeDiscard) {
  expect_agreement(
      [](TestFrame& frame) {
        const RenderPass& pass = frame.color_and_depth_pass();
        frame.commands.begin_pass(pass);
        frame.commands.bind(frame.pipeline(kScatteredVertices, R"(
      layout(early_fragment_tests) in;
      layout(location = 0) in vec2 uv;
      layout(location = 0) out vec4 color;
      void main() { if (uv.x < 0.5) discard; color = vec4(1); })",
                                           {.pass = &pass, .depth_test = kLess}));
        frame.draw(30);
        frame.draw(30, 30);
        frame.commands.end_pass();
      },
      {.driver = recent_lavapipe()});
}

TEST_F(RecentDriver, ScissorUnderMultisampling) {
  expect_agreement(
      [](TestFrame& frame) {
        const RenderPass& pass = multisampled_pass(frame);
        begin_with_depth(frame, pass);
        const VkRect2D scissor{{33, 17}, {21, 40}};
        vkCmdSetScissor(frame.commands.handle(), 0, 1, &scissor);
        frame.draw(90, 30);
        frame.commands.end_pass();
      },
      {.driver = recent_lavapipe()});
}

}  // namespace
}  // namespace tilecast::conformance
