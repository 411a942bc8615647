// Draws, dispatches and transfers of each kind.
#include "device/vulkan/queries.h"
#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerCommands = LayerTest;

Words counts_of(const Draw& draw) {
  Words counts;
  for (const DrawRange& range : draw.ranges) counts.push_back(range.count);
  return counts;
}

TEST_F(LayerCommands, IndirectArgumentsThatAComputePassWrote) {
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const auto arguments = make_buffer(
        device, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
        Words(16));
    const device::DescriptorSet set(device, {storage_buffer(0, arguments)});
    const device::Pipeline cull(device, device::ComputeDescription{{},
                                                                   compute_shader(R"(
        layout(binding = 0) buffer Arguments { uvec4 draws[3]; uvec4 groups_and_count; };
        void main() {
          for (uint i = 0; i < 3; ++i) draws[i] = uvec4(3 + 3 * i, 1, 0, 0);
          groups_and_count = uvec4(1, 2, 1, 2);
        })"),
                                                                   {set.layout()}});
    run_commands(device, [&](Commands& commands) {
      commands.bind(cull, {set.handle()});
      vkCmdDispatch(commands.handle(), 1, 1, 1);
      commands.barrier();
      commands.begin_pass(canvas.pass);
      commands.bind(canvas.pipeline);
      commands.push(canvas.pipeline, bytes_of_value(1));
      vkCmdDrawIndirect(commands.handle(), arguments.handle(), 16, 2, 16);
      vkCmdDrawIndirectCount(commands.handle(), arguments.handle(), 0, arguments.handle(), 60, 3,
                             16);
      commands.end_pass();
      vkCmdDispatchIndirect(commands.handle(), arguments.handle(), 48);
    });
  });
  const std::vector<Draw> draws = draws_of(frame);
  EXPECT_THAT(counts_of(draws.at(0)), ElementsAre(6, 9));
  EXPECT_THAT(counts_of(draws.at(1)), ElementsAre(3, 6));
  EXPECT_NE(draws[1].indirect_buffer, kNone);
  EXPECT_THAT(frame.passes.at(2).dispatches.at(0).groups, ElementsAre(1, 2, 1));
}

TEST_F(LayerCommands, MultiDrawWithAStrideIsOneDraw) {
  VkPhysicalDeviceMultiDrawFeaturesEXT features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT};
  ASSERT_TRUE(enable(VK_EXT_MULTI_DRAW_EXTENSION_NAME, &features));
  const Frame frame = capture([](const Device& device) {
    draw_on(device, Canvas(device), [&](VkCommandBuffer commands) {
      const std::array<VkMultiDrawInfoEXT, 3> draws{{{0, 3}, {0, 99}, {0, 6}}};
      DEVICE_FUNCTION(device, vkCmdDrawMultiEXT)(commands, 2, draws.data(), 1, 0, 16);
    });
  });
  EXPECT_THAT(counts_of(draws_of(frame).at(0)), ElementsAre(3, 6));
}

TEST_F(LayerCommands, ConditionalRenderingDropsTheRanges) {
  VkPhysicalDeviceConditionalRenderingFeaturesEXT features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CONDITIONAL_RENDERING_FEATURES_EXT};
  ASSERT_TRUE(enable(VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME, &features));
  const Frame frame = capture([](const Device& device) {
    const auto flags = make_buffer(device, VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT, {0, 1});
    draw_on(device, Canvas(device), [&](VkCommandBuffer commands) {
      for (const VkDeviceSize offset : {0, 4}) {
        const VkConditionalRenderingBeginInfoEXT info{
            VK_STRUCTURE_TYPE_CONDITIONAL_RENDERING_BEGIN_INFO_EXT, nullptr, flags.handle(),
            offset};
        DEVICE_FUNCTION(device, vkCmdBeginConditionalRenderingEXT)(commands, &info);
        vkCmdDraw(commands, 3, 1, 0, 0);
        DEVICE_FUNCTION(device, vkCmdEndConditionalRenderingEXT)(commands);
      }
    });
  });
  EXPECT_THAT(counts_of(draws_of(frame).at(0)), IsEmpty());
  EXPECT_THAT(counts_of(draws_of(frame).at(1)), ElementsAre(3));
}

TEST_F(LayerCommands, TheProgramsQueriesStillCountEachDrawOnce) {
  const Frame frame = capture([](const Device& device) {
    const device::QueryPool queries(device, VK_QUERY_TYPE_OCCLUSION, 1);
    draw_on(device, Canvas(device), [&](VkCommandBuffer commands) {
      vkCmdBeginQuery(commands, queries.handle(), 0, VK_QUERY_CONTROL_PRECISE_BIT);
      vkCmdDraw(commands, 3, 1, 0, 0);
      vkCmdEndQuery(commands, queries.handle(), 0);
      const VkRect2D scissor{{1, 2}, {3, 4}};
      vkCmdSetScissor(commands, 0, 1, &scissor);
      vkCmdDraw(commands, 3, 1, 0, 0);
    });
    EXPECT_THAT(queries.result(0), ElementsAre(kPixels));
  });
  const std::vector<Draw> draws = draws_of(frame);
  EXPECT_TRUE(draws.at(0).occlusion_query);
  EXPECT_FALSE(draws.at(1).occlusion_query);
  EXPECT_EQ(frame.states.at(draws[0].state).scissor.extent.width, kSide);
  EXPECT_EQ(frame.states.at(draws[1].state).scissor.extent.width, 3);
}

TEST_F(LayerCommands, TransfersHaveTheirKindsAndSizes) {
  const Frame frame = capture([](const Device& device) {
    const auto samples = make_target(device, "samples", {.samples = VK_SAMPLE_COUNT_4_BIT});
    const auto image = make_target(device, "image", {.levels = 2});
    const auto buffer = make_buffer(device, 0, Words(kPixels));
    run_commands(device, [&](Commands& commands) {
      vkCmdFillBuffer(commands.handle(), buffer.handle(), 16, VK_WHOLE_SIZE, 1);
      commands.clear(samples, {});
      commands.resolve(samples, image);
      commands.blit({&image, 0}, {&image, 1});
      commands.copy(image, buffer, 1);
    });
    device.end_frame();
  });
  std::vector<std::tuple<TransferKind, uint64_t, uint64_t>> seen;
  for (const Pass& pass : frame.passes) {
    for (const Transfer& each : pass.transfers) {
      seen.emplace_back(each.kind, each.source.size_bytes, each.destination.size_bytes);
    }
  }
  using enum TransferKind;
  using testing::FieldsAre;
  EXPECT_THAT(seen, ElementsAre(FieldsAre(kClear, 0, 240), FieldsAre(kClear, 0, 256),
                                FieldsAre(kResolve, 256, 256), FieldsAre(kBlit, 256, 64),
                                FieldsAre(kCopy, 64, 64)));
}

}  // namespace
}  // namespace tilecast
