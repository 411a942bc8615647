// Render passes in their several forms.
#include <bit>
#include <thread>

#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerPasses = LayerTest;
using device::GraphicsDescription;

TEST_F(LayerPasses, DiscardedTransientInputAttachmentHasItsContents) {
  const Frame frame = capture([](const Device& device) {
    constexpr VkImageUsageFlags kUsage =
        VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    const auto albedo =
        make_target(device, "albedo", {.format = VK_FORMAT_R32_UINT, .usage = kUsage});
    const auto lit = make_target(device, "lit");
    const device::RenderPass pass(
        device,
        {.attachments = {{.image = &albedo, .store = VK_ATTACHMENT_STORE_OP_DONT_CARE}, {&lit}},
         .subpasses = {{.colors = {0}}, {.colors = {1}, .inputs = {0}}}});
    const device::DescriptorSet set(device, {input_attachment(0, albedo)});
    const device::Pipeline fill(
        device, GraphicsDescription{
                    .vertex = covering_shader(), .fragment = constant_shader(), .pass = &pass});
    const device::Pipeline light(device, GraphicsDescription{.vertex = covering_shader(),
                                                             .fragment = fragment_shader(R"(
        layout(input_attachment_index = 0, binding = 0) uniform usubpassInput albedo;
        layout(location = 0) out uint colour;
        void main() { colour = subpassLoad(albedo).x + 1; })"),
                                                             .set_layouts = {set.layout()},
                                                             .pass = &pass,
                                                             .subpass = 1});
    run_commands(device, [&](Commands& commands) {
      commands.begin_pass(pass);
      commands.bind(fill);
      commands.push(fill, bytes_of_value(41));
      vkCmdDraw(commands.handle(), 3, 1, 0, 0);
      vkCmdNextSubpass(commands.handle(), VK_SUBPASS_CONTENTS_INLINE);
      commands.bind(light, {set.handle()});
      vkCmdDraw(commands.handle(), 3, 1, 0, 0);
      commands.end_pass();
    });
  });
  const Pass& pass = frame.passes.at(0);
  EXPECT_THAT(pass.subpasses.at(1).inputs, ElementsAre(0));
  EXPECT_EQ(pass.draws.at(1).subpass, 1);
  EXPECT_EQ(texels_of(frame, first_set(frame, pass.draws[1].data).at(0)), Words(kPixels, 41));
  EXPECT_EQ(words_of(frame, pass.attachments.at(1).after_pass), Words(kPixels, 42));
  // As the program gave them, not as the layer did.
  EXPECT_EQ(pass.attachments[0].store, VK_ATTACHMENT_STORE_OP_DONT_CARE);
  EXPECT_EQ(pass.attachments[0].after_pass, kNoBlob);
  EXPECT_EQ(frame.images.at(frame.views.at(pass.attachments[0].view).image).usage,
            VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT |
                VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

TEST_F(LayerPasses, MultisampledTargetsKeepSampleZeroAndResolve) {
  const Frame frame = capture([](const Device& device) {
    const auto colour = make_target(device, "colour", {.samples = VK_SAMPLE_COUNT_4_BIT});
    const auto depth = make_target(
        device, "depth", {.format = VK_FORMAT_D24_UNORM_S8_UINT, .samples = VK_SAMPLE_COUNT_4_BIT});
    const auto resolved = make_target(device, "resolved", {});
    const device::RenderPass pass(device,
                                  {.attachments = {{&colour}, {&depth}, {&resolved}},
                                   .subpasses = {{.colors = {0}, .depth = 1, .resolves = {2}}}});
    const device::Pipeline first_sample(device,
                                        GraphicsDescription{.vertex = covering_shader(),
                                                            .fragment = fragment_shader(R"(
                                      layout(location = 0) out vec4 colour;
                                      void main() { colour = vec4(200.0 / 255, 0, 0, 0); })"),
                                                            .pass = &pass,
                                                            .sample_mask = 1,
                                                            .depth_test = VK_COMPARE_OP_LESS});
    run_commands(device, [&](Commands& commands) {
      commands.begin_pass(pass);
      commands.bind(first_sample);
      vkCmdDraw(commands.handle(), 3, 1, 0, 0);
      commands.end_pass();
    });
  });
  const Pass& pass = frame.passes.at(0);
  EXPECT_THAT(pass.subpasses.at(0).resolves, ElementsAre(2));
  EXPECT_EQ(frame.states.at(pass.draws.at(0).state).raster.samples, 4);
  EXPECT_EQ(words_of(frame, pass.attachments.at(0).after_pass), Words(kPixels, 200));
  EXPECT_NEAR(words_of(frame, pass.attachments.at(1).after_pass).at(kPixels - 1), 1 << 23, 1);
  EXPECT_EQ(words_of(frame, pass.attachments.at(2).after_pass), Words(kPixels, 50));
}

class LayerLoadedDepth : public LayerTest,
                         public testing::WithParamInterface<VkSampleCountFlagBits> {};

TEST_P(LayerLoadedDepth, IsStoredUnlessAPassOfTheFrameWroteIt) {
  set(layer::kFramesVariable, "2");
  const Frame frame = capture([](const Device& device) {
    const auto depth = make_target(device, "depth",
                                   {.format = VK_FORMAT_D32_SFLOAT_S8_UINT, .samples = GetParam()});
    const device::RenderPass clearing(
        device, {.attachments = {{.image = &depth, .clear_depth_stencil = {0.25F, 9}}}});
    const device::RenderPass loading(device,
                                     {.attachments = {{&depth, VK_ATTACHMENT_LOAD_OP_LOAD}}});
    for (const auto* first : {&clearing, &loading}) {
      run_commands(device, [&](Commands& commands) {
        for (const auto* pass : {first, &loading}) {
          commands.begin_pass(*pass);
          commands.end_pass();
        }
      });
      device.end_frame();
    }
  });
  const Attachment& first = frame.passes.at(0).attachments.at(0);
  EXPECT_EQ(words_of(frame, first.loaded_depth), Words(kPixels, std::bit_cast<uint32_t>(0.25F)));
  EXPECT_EQ(words_of(frame, first.loaded_stencil), Words(kPixels / 4, 0x09090909));
  EXPECT_EQ(frame.passes.at(1).attachments.at(0).loaded_depth, kNoBlob);
}

INSTANTIATE_TEST_SUITE_P(Samples, LayerLoadedDepth,
                         testing::Values(VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_4_BIT));

TEST_F(LayerPasses, MultiviewKeepsEveryLayer) {
  Words expected;
  const Frame frame = capture([&](const Device& device) {
    const auto eyes = make_target(
        device, "eyes",
        {.format = VK_FORMAT_R32_UINT, .layers = 2, .view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY});
    const device::RenderPass pass(device, {.attachments = {{&eyes}}, .view_mask = 3});
    const device::Pipeline pipeline(device, GraphicsDescription{.vertex = covering_shader(),
                                                                .fragment = fragment_shader(R"(
        #extension GL_EXT_multiview : require
        layout(location = 0) out uint colour;
        void main() { colour = 5 + gl_ViewIndex; })"),
                                                                .pass = &pass});
    run_commands(device, [&](Commands& commands) {
      commands.begin_pass(pass);
      commands.bind(pipeline);
      vkCmdDraw(commands.handle(), 3, 1, 0, 0);
      commands.end_pass();
    });
    expected = device::values_of<uint32_t>(eyes.read_back(sizeof(uint32_t)));
  });
  EXPECT_EQ(frame.passes.at(0).subpasses.at(0).view_mask, 3);
  EXPECT_NE(expected.at(0), expected.at(kPixels));
  EXPECT_EQ(words_of(frame, frame.passes[0].attachments.at(0).after_pass), expected);
}

TEST_F(LayerPasses, SecondariesFromSeveralThreadsAreInlinedWithTheirLabels) {
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    std::array<std::optional<Commands>, 3> secondaries;
    std::array<VkCommandBuffer, 3> handles{};
    std::vector<std::jthread> threads;
    for (uint32_t i = 0; i < 3; ++i) {
      threads.emplace_back([&, i] {
        Commands& commands = secondaries[i].emplace(device, canvas.pass, 0);
        commands.begin_label("part " + std::to_string(i));
        commands.bind(canvas.pipeline);
        commands.push(canvas.pipeline, bytes_of_value(i));
        vkCmdDraw(commands.handle(), 3, 1, 0, 0);
        commands.end_label();
        handles[i] = commands.finish();
      });
    }
    threads.clear();
    run_commands(device, [&](Commands& commands) {
      commands.begin_pass(canvas.pass, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
      vkCmdExecuteCommands(commands.handle(), 3, handles.data());
      commands.end_pass();
    });
    EXPECT_EQ(canvas.pixels(), Words(kPixels, 2));
  });
  EXPECT_THAT(constants_of(frame), ElementsAre(0, 1, 2));
  const Pass& pass = frame.passes.at(0);
  EXPECT_EQ(pass.name, "fill");
  EXPECT_EQ(frame.labels.at(pass.draws.at(1).label), "fill/part 1");
  EXPECT_EQ(frame.states.at(pass.draws[1].state).pipeline_name, "constant");
}

void clear_corner(const Commands& commands, uint32_t value) {
  const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {.uint32 = {value}}}};
  const VkClearRect corner{{{0, 0}, {value, 1}}, 0, 1};
  vkCmdClearAttachments(commands.handle(), 1, &clear, 1, &corner);
}

TEST_F(LayerPasses, DynamicRenderingResumedInAnotherCommandBufferIsOnePass) {
  const Frame frame = capture([](const Device& device) {
    const auto target = make_target(device, "target");
    std::array commands{Commands(device), Commands(device)};
    commands[0].transition(target, target.resting_layout(), VK_IMAGE_LAYOUT_GENERAL);
    const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                           .imageView = target.view(),
                                           .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    std::array<VkCommandBuffer, 2> handles{};
    for (uint32_t i = 0; i < 2; ++i) {
      const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .flags = VkRenderingFlags(i == 0 ? VK_RENDERING_SUSPENDING_BIT
                                                                  : VK_RENDERING_RESUMING_BIT),
                                 .renderArea = {{}, {kSide, kSide}},
                                 .layerCount = 1,
                                 .colorAttachmentCount = 1,
                                 .pColorAttachments = &colour};
      vkCmdBeginRendering(commands[i].handle(), &info);
      clear_corner(commands[i], 2 - i);
      vkCmdEndRendering(commands[i].handle());
      handles[i] = commands[i].finish();
    }
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 2,
                              .pCommandBuffers = handles.data()};
    vkQueueSubmit(device.queue(), 1, &submit, VK_NULL_HANDLE);
    vkQueueWaitIdle(device.queue());
    device.end_frame();
  });
  ASSERT_EQ(frame.passes.size(), 1);
  EXPECT_EQ(frame.passes[0].clears.size(), 2);
  Words expected{1, 2};
  expected.resize(kPixels);
  EXPECT_EQ(words_of(frame, frame.passes[0].attachments.at(0).after_pass), expected);
}

TEST_F(LayerPasses, ImagelessFramebuffer) {
  const Frame frame = capture([](const Device& device) {
    constexpr VkFormat kFormat = VK_FORMAT_R32_UINT;
    // Without the usage that the layer adds.
    const device::Image target(device, {.name = "late",
                                        .format = kFormat,
                                        .width = kSide,
                                        .height = kSide,
                                        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    const device::RenderPass pass(device, {.attachments = {{&target}}});
    const VkFramebufferAttachmentImageInfo image{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENT_IMAGE_INFO,
        nullptr,
        0,
        target.description().usage,
        kSide,
        kSide,
        1,
        1,
        &kFormat};
    const VkFramebufferAttachmentsCreateInfo images{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO, nullptr, 1, &image};
    const auto framebuffer =
        device::create(device.handle(),
                       VkFramebufferCreateInfo{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, &images,
                                               VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT, pass.handle(),
                                               1, nullptr, kSide, kSide, 1},
                       vkCreateFramebuffer, vkDestroyFramebuffer, "framebuffer");
    run_commands(device, [&](Commands& commands) {
      VkImageView view = target.view();
      const VkRenderPassAttachmentBeginInfo views{
          VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO, nullptr, 1, &view};
      const VkClearValue clear{.color = {.uint32 = {6}}};
      const VkRenderPassBeginInfo info{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                       &views,
                                       pass.handle(),
                                       framebuffer.get(),
                                       {{}, {kSide, kSide}},
                                       1,
                                       &clear};
      vkCmdBeginRenderPass(commands.handle(), &info, VK_SUBPASS_CONTENTS_INLINE);
      vkCmdEndRenderPass(commands.handle());
    });
  });
  const Attachment& attachment = frame.passes.at(0).attachments.at(0);
  EXPECT_EQ(frame.images.at(frame.views.at(attachment.view).image).name, "late");
  EXPECT_EQ(attachment.clear.color.uint32[0], 6);
  EXPECT_EQ(words_of(frame, attachment.after_pass), Words(kPixels, 6));
}

}  // namespace
}  // namespace tilecast
