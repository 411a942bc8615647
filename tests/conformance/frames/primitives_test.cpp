// Input assembly and clipping.
#include <numeric>

#include "tests/conformance/frames/agreement.h"

namespace tilecast::conformance {
namespace {

// Leaves a vertex or two over, which make no primitive.
void draw_topologies(TestFrame& frame, const std::vector<VkPrimitiveTopology>& topologies) {
  const RenderPass& pass = frame.color_and_depth_pass();
  frame.commands.begin_pass(pass);
  for (const VkPrimitiveTopology topology : topologies) {
    frame.commands.bind(frame.pipeline(
        kScatteredVertices, kWhiteFragments,
        {.pass = &pass, .topology = topology, .cull = VK_CULL_MODE_BACK_BIT, .depth_test = kLess}));
    frame.draw(47, 100 * topology);
    frame.draw(1);
  }
  frame.commands.end_pass();
}

TEST(Primitives, TriangleListsStripsAndFans) {
  expect_agreement([](TestFrame& frame) {
    draw_topologies(frame,
                    {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                     VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST});
  });
}

TEST(Primitives, LinesAndLineStrips) {
  // Vulkan leaves the ends of a line to the driver.
  expect_agreement(
      [](TestFrame& frame) {
        draw_topologies(frame, {VK_PRIMITIVE_TOPOLOGY_LINE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_STRIP});
      },
      {.sample_share = 0.01});
}

TEST(Primitives, PointsOfManySizes) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    frame.commands.bind(frame.pipeline(
        R"(void main() {
          gl_Position = scattered(gl_VertexIndex) * vec4(0.7, 0.7, 1, 1);
          gl_PointSize = 1 + gl_VertexIndex % 9;
        })",
        R"(layout(location = 0) out vec4 color;
        void main() { if (gl_PointCoord.x < 0.23 && gl_PointCoord.y < 0.61) discard; color = vec4(1); })",
        {.pass = &pass, .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST, .depth_test = kLess}));
    frame.draw(400);
    frame.commands.end_pass();
  });
}

TEST(Primitives, RestartWithBothIndexSizes) {
  expect_agreement([](TestFrame& frame) {
    std::vector<uint32_t> wide(60);
    std::iota(wide.begin(), wide.end(), 0U);
    for (const size_t cut : {0, 9, 12, 13, 31, 59}) wide[cut] = UINT32_MAX;
    const std::vector<uint16_t> narrow(wide.begin(), wide.end());
    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    for (const bool fan : {false, true}) {
      frame.commands.bind(frame.pipeline(kScatteredVertices, kWhiteFragments,
                                         {.pass = &pass,
                                          .topology = fan ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN
                                                          : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                          .primitive_restart = true,
                                          .cull = VK_CULL_MODE_FRONT_BIT}));
      vkCmdBindIndexBuffer(frame.commands.handle(),
                           frame.buffer(fan ? bytes_of(wide) : bytes_of(narrow)).handle(), 0,
                           fan ? VK_INDEX_TYPE_UINT32 : VK_INDEX_TYPE_UINT16);
      frame.draw([](VkCommandBuffer into) { vkCmdDrawIndexed(into, 60, 1, 0, 0, 0); });
      frame.draw([](VkCommandBuffer into) { vkCmdDrawIndexed(into, 40, 2, 7, 500, 0); });
    }
    frame.commands.end_pass();
  });
}

TEST(Primitives, InstancesWithTheirOwnAttributes) {
  expect_agreement([](TestFrame& frame) {
    const std::vector<float> corners = {9, 9, 0, 0, 1, 0, 0, 1};
    std::vector<int8_t> placements(4 * 40);
    for (size_t i = 0; i < placements.size(); ++i)
      placements[i] = static_cast<int8_t>(i * i * 7 + i);
    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    frame.commands.bind(frame.pipeline(
        R"(layout(location = 0) in vec2 corner;
        layout(location = 1) in vec4 placement;
        void main() {
          gl_Position = vec4(placement.xy + corner * placement.zw, gl_InstanceIndex / 50.0, 1);
          gl_Position.x += 0.05 * (gl_BaseInstance + gl_BaseVertex);
        })",
        kWhiteFragments,
        {.pass = &pass,
         .bindings = {{0, 8}, {1, 4, VK_VERTEX_INPUT_RATE_INSTANCE}},
         .attributes = {{0, 0, VK_FORMAT_R32G32_SFLOAT}, {1, 1, VK_FORMAT_R8G8B8A8_SNORM}},
         .depth_test = kLess}));
    frame.commands.bind_vertices(0, frame.buffer(bytes_of(corners)));
    frame.commands.bind_vertices(1, frame.buffer(bytes_of(placements)), 8);
    frame.draw([](VkCommandBuffer into) { vkCmdDraw(into, 3, 30, 1, 5); });
    frame.draw([](VkCommandBuffer into) { vkCmdDraw(into, 3, 0, 1, 0); });
    frame.commands.end_pass();
  });
}

TEST(Primitives, ClipAndCullDistances) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    frame.commands.bind(frame.pipeline(R"(
      out float gl_ClipDistance[2];
      out float gl_CullDistance[1];
      void main() {
        gl_Position = scattered(gl_VertexIndex);
        gl_ClipDistance[0] = gl_Position.x + 0.3 * gl_Position.y;
        gl_ClipDistance[1] = random(gl_VertexIndex, 7) - 0.3;
        gl_CullDistance[0] = random(gl_VertexIndex, 8) - 0.7;
      })",
                                       kWhiteFragments, {.pass = &pass}));
    frame.draw(90);
    frame.commands.end_pass();
  });
}

TEST(Primitives, FlippedViewportScissorAndDepthClamp) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    const VkViewport viewport{10, 110, 100, -90, 0.9F, 0.2F};
    const VkRect2D scissor{{21, 5}, {70, 83}};
    vkCmdSetViewport(frame.commands.handle(), 0, 1, &viewport);
    vkCmdSetScissor(frame.commands.handle(), 0, 1, &scissor);
    for (const bool clamp : {false, true}) {
      frame.commands.bind(frame.pipeline(kScatteredVertices, kWhiteFragments,
                                         {.pass = &pass,
                                          .cull = VK_CULL_MODE_BACK_BIT,
                                          .depth_clamp = clamp,
                                          .depth_test = kLess}));
      frame.draw(60, clamp ? 60 : 0);
    }
    frame.commands.end_pass();
  });
}

TEST(Primitives, GeometryAndTessellationAreListedAsUnmodelled) {
  const CapturedFrame captured = capture_frame([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    const char* const vertex = "void main() { gl_Position = scattered(gl_VertexIndex); }";
    frame.commands.begin_pass(pass);
    frame.commands.bind(frame.pipeline(vertex, kWhiteFragments,
                                       {.geometry = frame.shader("geom", R"(
      layout(triangles) in;
      layout(triangle_strip, max_vertices = 3) out;
      void main() {
        for (int i = 0; i < 3; ++i) { gl_Position = gl_in[i].gl_Position; EmitVertex(); }
      })"),
                                        .pass = &pass}));
    frame.draw(9);
    frame.commands.bind(frame.pipeline(vertex, kWhiteFragments,
                                       {.tessellation_control = frame.shader("tesc", R"(
      layout(vertices = 3) out;
      void main() { gl_TessLevelInner[0] = gl_TessLevelOuter[gl_InvocationID] = 3; })"),
                                        .tessellation_evaluation = frame.shader("tese", R"(
      layout(triangles) in;
      void main() { gl_Position = vec4(gl_TessCoord, 1); })"),
                                        .pass = &pass,
                                        .topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST}));
    frame.draw(9);
    frame.commands.bind(frame.pipeline(vertex, kWhiteFragments, {.pass = &pass}));
    frame.draw(9);
    frame.commands.end_pass();
  });
  const std::vector<DrawWork>& draws = captured.workload.passes.at(0).draws;
  ASSERT_EQ(draws.size(), 3U);
  EXPECT_THAT(draws[0].unmodelled, ::testing::HasSubstr("geometry"));
  EXPECT_THAT(draws[1].unmodelled, ::testing::HasSubstr("tessellation"));
  EXPECT_EQ(draws[2].unmodelled, "");
  for (size_t i = 0; i < draws.size(); ++i) {
    EXPECT_EQ(draws[i].geometry.vertices, captured.driver[i].vertices);
    EXPECT_EQ(draws[i].geometry.primitives, captured.driver[i].primitives);
  }
}

}  // namespace
}  // namespace tilecast::conformance
