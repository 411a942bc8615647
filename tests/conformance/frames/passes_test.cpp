// Subpasses, views, layers, clears, and how command buffers reach the queue.
#include <array>
#include <future>

#include "tests/conformance/frames/agreement.h"

namespace tilecast::conformance {
namespace {

constexpr VkFormat kFloatDepth = VK_FORMAT_D32_SFLOAT;

// Draws scattered colours and depths in one subpass, and runs `reader` over them in the next.
void draw_two_subpasses(TestFrame& frame, const std::string& reader) {
  const Image& albedo = frame.target();
  const Image& depth = frame.target({.format = kFloatDepth});
  const RenderPass& pass =
      frame.pass({"deferred",
                  {{&albedo, VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_DONT_CARE},
                   {&depth, VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_DONT_CARE},
                   {&frame.target()}},
                  {{.colors = {0}, .depth = 1}, {.colors = {2}, .depth = 1, .inputs = {0, 1}}}});
  const DescriptorSet& inputs =
      frame.set({device::input_attachment(0, albedo), device::input_attachment(1, depth)});
  frame.commands.begin_pass(pass);
  frame.commands.bind(frame.pipeline(kScatteredVertices, R"(
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    void main() { color = vec4(uv, 0, 1); })",
                                     {.pass = &pass, .depth_test = kLess}));
  frame.draw(30);
  vkCmdNextSubpass(frame.commands.handle(), VK_SUBPASS_CONTENTS_INLINE);
  frame.commands.bind(frame.pipeline(kCoveringVertices,
                                     R"(
    layout(input_attachment_index = 0, binding = 0) uniform subpassInput albedo;
    layout(input_attachment_index = 1, binding = 1) uniform subpassInput depth;
    layout(location = 0) out vec4 color;
    void main() { color = subpassLoad(albedo) * subpassLoad(depth).r; )" +
                                         reader + "}",
                                     {.set_layouts = {inputs.layout()},
                                      .pass = &pass,
                                      .subpass = 1,
                                      .depth_test = VK_COMPARE_OP_GREATER,
                                      .depth_write = false}),
                      {inputs.handle()});
  frame.draw(3);
  frame.commands.end_pass();
}

TEST(Passes, SubpassesWithInputAttachments) {
  const Workload workload =
      expect_agreement([](TestFrame& frame) { draw_two_subpasses(frame, ""); });
  const PassWork& pass = workload.passes.at(0);
  EXPECT_THAT(pass.subpasses.at(1).inputs, ::testing::ElementsAre(0, 1));
  EXPECT_EQ(pass.draws.at(1).subpass, 1U);
}

TEST(Passes, DiscardByADepthInput) {
  expect_agreement([](TestFrame& frame) {
    draw_two_subpasses(frame, "if (subpassLoad(depth).r < 0.3) discard;");
  });
}

TEST(Passes, DiscardByAColourInput) {
  expect_agreement([](TestFrame& frame) {
    draw_two_subpasses(frame, "if (subpassLoad(albedo).r < 0.5) discard;");
  });
}

void draw_two_views(TestFrame& frame, uint32_t view_mask, const std::string& fragment,
                    std::optional<VkCompareOp> depth_test) {
  const RenderPass& pass =
      frame.pass({.attachments = {{&frame.target({.layers = 3})},
                                  {&frame.target({.format = kFloatDepth, .layers = 3})}},
                  .view_mask = view_mask});
  frame.commands.begin_pass(pass);
  frame.commands.bind(
      frame.pipeline("void main() { gl_Position = scattered(gl_VertexIndex + 9 * gl_ViewIndex); }",
                     fragment, {.pass = &pass, .depth_test = depth_test}));
  for (const uint32_t first : {0, 30}) {
    frame.draw([&](VkCommandBuffer into) { vkCmdDraw(into, 30, 1, first, 0); }, 2);
  }
  frame.commands.end_pass();
}

TEST(Passes, Multiview) {
  const Workload workload = expect_agreement(
      [](TestFrame& frame) { draw_two_views(frame, 0b11, kWhiteFragments, std::nullopt); });
  EXPECT_EQ(workload.passes.at(0).layers, 2U);
}

// On Debian's lavapipe later views fail the depth test, and fragments see the wrong view index.
TEST_F(RecentDriver, MultiviewWithDepthAndASkippedView) {
  expect_agreement(
      [](TestFrame& frame) {
        draw_two_views(frame, 0b101, R"(
      layout(location = 0) out vec4 color;
      void main() { if (gl_FragCoord.x < 20 * gl_ViewIndex) discard; color = vec4(1); })",
                       kLess);
      },
      {.driver = recent_lavapipe()});
}

TEST(Passes, LayersChosenByTheVertexShader) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.pass(
        {"layered",
         {{&frame.target({.layers = 3})}, {&frame.target({.format = kFloatDepth, .layers = 3})}}});
    frame.commands.begin_pass(pass);
    frame.commands.bind(frame.pipeline(R"(void main() {
        gl_Position = scattered(gl_VertexIndex + 30 * gl_InstanceIndex);
        gl_Layer = gl_InstanceIndex % 3;
      })",
                                       kWhiteFragments, {.pass = &pass, .depth_test = kLess}));
    frame.draw([](VkCommandBuffer into) { vkCmdDraw(into, 30, 7, 0, 0); });
    frame.commands.end_pass();
  });
}

TEST(Passes, ClearsInsideAndBetweenPasses) {
  const Workload workload = expect_agreement([](TestFrame& frame) {
    const Image& depth = frame.target({.format = kFloatDepth});
    const VkClearDepthStencilValue middle{0.6F, 0};
    const VkImageSubresourceRange range = depth.whole_range();
    frame.commands.transition(depth, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdClearDepthStencilImage(frame.commands.handle(), depth.handle(), VK_IMAGE_LAYOUT_GENERAL,
                                &middle, 1, &range);
    frame.commands.transition(depth, VK_IMAGE_LAYOUT_GENERAL, depth.resting_layout());

    const RenderPass& pass = frame.pass({"cleared", {{&frame.target()}, {&depth, kLoad}}});
    frame.commands.begin_pass(pass);
    frame.commands.bind(
        frame.pipeline(kScatteredVertices, kWhiteFragments, {.pass = &pass, .depth_test = kLess}));
    frame.draw(30);
    const VkClearAttachment clear{VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {0.8F, 0}}};
    const VkClearRect area{{{13, 27}, {70, 51}}, 0, 1};
    vkCmdClearAttachments(frame.commands.handle(), 1, &clear, 1, &area);
    frame.draw(30, 30);
    frame.commands.end_pass();
  });
  EXPECT_EQ(workload.passes.at(0).transfers.at(0).kind, TransferKind::kClear);
  EXPECT_EQ(workload.passes.at(1).clears.at(0).before_draw, 1U);
}

TEST(Passes, DepthFromAnEarlierFrameAndFromACopy) {
  expect_agreement([](TestFrame& frame) {
    const Image& color = frame.target();
    const Image& old_depth = frame.target({.format = kFloatDepth});
    const Image& copied_depth = frame.target({.format = kFloatDepth});
    const RenderPass& earlier = frame.pass({"earlier", {{&color}, {&old_depth}}});
    const Pipeline& pipeline = frame.pipeline(kScatteredVertices, kWhiteFragments,
                                              {.pass = &earlier, .depth_test = kLess});
    device::run_commands(frame.gpu, [&](Commands& commands) {
      commands.begin_pass(earlier);
      commands.bind(pipeline);
      vkCmdDraw(commands.handle(), 30, 1, 0, 0);
      commands.end_pass();
    });
    for (const Image* depth : {&old_depth, &copied_depth}) {
      if (depth == &copied_depth) frame.commands.copy(old_depth, copied_depth);
      frame.commands.begin_pass(frame.pass({"loaded", {{&color}, {depth, kLoad}}}));
      frame.commands.bind(pipeline);
      frame.draw(30, depth == &old_depth ? 30 : 60);
      frame.commands.end_pass();
    }
  });
}

TEST(Passes, SecondariesRecordedOnSeveralThreads) {
  expect_agreement([](TestFrame& frame) {
    const RenderPass& pass = frame.color_and_depth_pass();
    const Pipeline& pipeline =
        frame.pipeline(R"(
      layout(push_constant) uniform Push { int first; };
      void main() { gl_Position = scattered(gl_VertexIndex + first); })",
                       kWhiteFragments, {.pass = &pass, .depth_test = kLess});
    std::vector<Commands> secondaries;
    std::vector<std::future<uint32_t>> draws;
    constexpr uint32_t kThreads = 4;
    for (uint32_t i = 0; i < kThreads; ++i) secondaries.emplace_back(frame.gpu, pass, 0);
    for (uint32_t i = 0; i < kThreads; ++i) {
      draws.push_back(std::async(std::launch::async, [&, i] {
        secondaries[i].bind(pipeline);
        secondaries[i].push(pipeline, bytes_of_value(100 * i));
        return frame.counted(secondaries[i],
                             [&](VkCommandBuffer into) { vkCmdDraw(into, 12 + 3 * i, 1, 0, 0); });
      }));
    }
    frame.commands.begin_pass(pass, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    for (const uint32_t i : {2, 0, 3, 1}) {
      frame.expect_draws({draws[i].get()});
      VkCommandBuffer secondary = secondaries[i].finish();
      vkCmdExecuteCommands(frame.commands.handle(), 1, &secondary);
    }
    frame.commands.end_pass();
    frame.finish();
  });
}

TEST(Passes, TwoQueuesAndThreadsJoinedByASemaphore) {
  const Workload workload = expect_agreement(
      [](TestFrame& frame) {
        const Image& color = frame.target();
        const Image& depth = frame.target({.format = kFloatDepth});
        const std::array passes = {&frame.pass({"first", {{&color}, {&depth}}}),
                                   &frame.pass({"second", {{&color, kLoad}, {&depth, kLoad}}})};
        const Pipeline& pipeline = frame.pipeline(kScatteredVertices, kWhiteFragments,
                                                  {.pass = passes[0], .depth_test = kLess});
        const auto joint = device::create(
            frame.gpu.handle(), VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO},
            vkCreateSemaphore, vkDestroySemaphore, "vkCreateSemaphore");
        std::array recorded = {Commands(frame.gpu), Commands(frame.gpu)};
        const auto record_and_submit = [&](uint32_t i, VkQueue queue) {
          recorded[i].begin_pass(*passes[i]);
          recorded[i].bind(pipeline);
          frame.expect_draws({frame.counted(
              recorded[i], [&](VkCommandBuffer into) { vkCmdDraw(into, 30, 1, 30 * i, 0); })});
          recorded[i].end_pass();
          VkCommandBuffer commands = recorded[i].finish();
          VkSemaphore semaphore = joint.get();
          const VkPipelineStageFlags waiting = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
          const VkSubmitInfo submit{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                    nullptr,
                                    i,
                                    &semaphore,
                                    &waiting,
                                    1,
                                    &commands,
                                    1 - i,
                                    &semaphore};
          device::check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
        };
        frame.start();
        std::async(std::launch::async, record_and_submit, 0, frame.gpu.queues().back()).get();
        std::async(std::launch::async, record_and_submit, 1, frame.gpu.queues().front()).get();
        frame.finish();
      },
      {.driver = installed_file("lib/two_queue_driver.json")});
  ASSERT_EQ(workload.passes.size(), 2U);
  EXPECT_NE(workload.passes[0].queue, workload.passes[1].queue);
  EXPECT_THAT(workload.passes[1].dependencies,
              ::testing::Contains(::testing::Truly([](const Dependency& on) {
                return on.after_pass == 0 &&
                       (on.destination_stages & VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT) != 0;
              })));
}

}  // namespace
}  // namespace tilecast::conformance
