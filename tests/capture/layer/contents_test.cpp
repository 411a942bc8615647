// Every command must be stored with the bytes that it saw on the device.
#include <numeric>

#include "device/vulkan/compute.h"
#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerContents = LayerTest;

device::Owned<VkSampler> nearest_sampler(const Device& device) {
  return device::make_sampler(device, {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
}

TEST_F(LayerContents, PingPongWithOneUniformBufferRewrittenBetweenPasses) {
  const Frame frame = capture([](const Device& device) {
    const std::array images{make_target(device, "ping"), make_target(device, "pong")};
    const device::Buffer step = make_buffer(device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, {0});
    const auto sampler = nearest_sampler(device);
    const auto reading = [&](int i) {
      return device::DescriptorSet(
          device, {uniform_buffer(0, step), sampled_image(1, images[i], sampler.get())});
    };
    const std::array sets{reading(0), reading(1)};
    const std::array passes{device::RenderPass(device, {.attachments = {{&images[1]}}}),
                            device::RenderPass(device, {.attachments = {{&images[0]}}})};
    const device::Pipeline add(device,
                               device::GraphicsDescription{.vertex = covering_shader(),
                                                           .fragment = fragment_shader(R"(
        layout(binding = 0) uniform Step { uint amount; };
        layout(binding = 1) uniform usampler2D source;
        layout(location = 0) out uint colour;
        void main() { colour = texelFetch(source, ivec2(gl_FragCoord), 0).x + amount; })"),
                                                           .set_layouts = {sets[0].layout()},
                                                           .pass = passes.data()});
    run_commands(device, [&](Commands& commands) {
      commands.clear(images[0], {.uint32 = {1}});
      commands.bind(add);
      for (uint32_t i = 0; i < 4; ++i) {
        const uint32_t amount = 10 << i;
        commands.barrier();
        vkCmdUpdateBuffer(commands.handle(), step.handle(), 0, sizeof amount, &amount);
        commands.barrier();
        commands.begin_pass(passes[i % 2]);
        commands.bind(add, {sets[i % 2].handle()});
        vkCmdDraw(commands.handle(), 3, 1, 0, 0);
        commands.end_pass();
      }
    });
    EXPECT_EQ(device::values_of<uint32_t>(images[0].read_back(4)), Words(kPixels, 151));
  });

  const std::vector<Pass> passes = passes_of(frame, PassKind::kRender);
  ASSERT_EQ(passes.size(), 4);
  const Words totals{1, 11, 31, 71, 151};
  for (uint32_t i = 0; i < 4; ++i) {
    const DescriptorSet& set = first_set(frame, passes[i].draws.at(0).data);
    EXPECT_EQ(passes[i].submit, passes[0].submit);
    EXPECT_THAT(words_of(frame, set.at(0).buffer), ElementsAre(10 << i));
    EXPECT_EQ(texels_of(frame, set.at(1)), Words(kPixels, totals[i]));
    EXPECT_EQ(words_of(frame, passes[i].attachments.at(0).after_pass),
              Words(kPixels, totals[i + 1]));
  }
}

device::Shader doubling_shader() {
  return compute_shader(R"(
    layout(binding = 0) buffer Data { uint value; };
    layout(binding = 1) buffer Result { uint result; };
    layout(binding = 2) buffer Unused { uint unused; };
    void main() { value *= 2; result = value; })");
}

struct Doubler {
  explicit Doubler(const Device& device)
      : data(make_buffer(device, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, {3})),
        other(make_buffer(device, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, {0})),
        set(device, {storage_buffer(0, data), storage_buffer(1, other), storage_buffer(2, other)}),
        pipeline(device, device::ComputeDescription{"double", doubling_shader(), {set.layout()}}) {}

  device::Buffer data;
  device::Buffer other;
  device::DescriptorSet set;
  device::Pipeline pipeline;
};

Words doubled_inputs(const Frame& frame) {
  Words inputs;
  for (const Pass& pass : frame.passes) {
    for (const Dispatch& dispatch : pass.dispatches) {
      inputs.push_back(words_of(frame, first_set(frame, dispatch.data).at(0).buffer).at(0));
    }
  }
  return inputs;
}

TEST_F(LayerContents, EachDispatchSeesWhatTheLastWroteAndOnlyWhatIsReadIsStored) {
  const Frame frame = capture([](const Device& device) {
    const Doubler doubler(device);
    run_commands(device, [&](Commands& commands) {
      commands.bind(doubler.pipeline, {doubler.set.handle()});
      for (int i = 0; i < 3; ++i) {
        vkCmdDispatch(commands.handle(), 1, 1, 1);
        commands.barrier();
      }
    });
    EXPECT_THAT(device::values_of<uint32_t>(doubler.data.bytes()), ElementsAre(24));
  });
  EXPECT_THAT(doubled_inputs(frame), ElementsAre(3, 6, 12));
  const Dispatch& dispatch = frame.passes.at(0).dispatches.at(0);
  EXPECT_EQ(frame.shaders.at(dispatch.shader).name, "double");
  const DescriptorSet& set = first_set(frame, dispatch.data);
  ASSERT_EQ(set.size(), 2);
  EXPECT_EQ(set[1].buffer.contents, kNoBlob);
}

TEST_F(LayerContents, OldCommandBufferWithADestroyedLayoutSeesWhatTheHostWroteAtSubmit) {
  set(layer::kFramesVariable, "3");
  const Frame frame = capture([](const Device& device) {
    const Doubler doubler(device);
    Commands commands(device);
    {
      const device::Pipeline twin(
          device, device::ComputeDescription{{}, doubling_shader(), {doubler.set.layout()}});
      VkDescriptorSet set = doubler.set.handle();
      vkCmdBindDescriptorSets(commands.handle(), VK_PIPELINE_BIND_POINT_COMPUTE, twin.layout(), 0,
                              1, &set, 0, nullptr);
      commands.bind(doubler.pipeline);
      vkCmdDispatch(commands.handle(), 1, 1, 1);
      commands.finish();
    }
    for (uint8_t number = 1; number <= 4; ++number) {
      for (const uint8_t value : {number, uint8_t{100}}) {
        doubler.data.bytes()[0] = std::byte{value};
        commands.submit();
      }
      device.end_frame();
    }
  });
  EXPECT_EQ(frame.number, 3);
  EXPECT_THAT(doubled_inputs(frame), ElementsAre(3, 100));
}

TEST_F(LayerContents, ALongSubmitIsSplitWithoutLosingItsState) {
  constexpr uint32_t kDispatches = 10;
  const Frame frame = capture([](const Device& device) {
    const Doubler doubler(device);
    const device::Buffer large(device, {.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                        .contents = doubler.data.bytes(),
                                        .size = 16 << 20});
    const device::DescriptorSet set(device,
                                    {storage_buffer(0, large), storage_buffer(1, doubler.other),
                                     storage_buffer(2, doubler.other)});
    run_commands(device, [&](Commands& commands) {
      commands.bind(doubler.pipeline, {set.handle()});
      for (uint32_t i = 0; i < kDispatches; ++i) {
        vkCmdDispatch(commands.handle(), 1, 1, 1);
        commands.barrier();
      }
    });
  });
  EXPECT_THAT(doubled_inputs(frame), ElementsAre(3, 6, 12, 24, 48, 96, 192, 384, 768, 1536));
}

TEST_F(LayerContents, OnlyTheVerticesThatIndicesReachAreStored) {
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    Words numbers(100);
    std::iota(numbers.begin(), numbers.end(), 1);
    const auto vertices = make_buffer(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, numbers);
    const auto indices = make_buffer(device, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, {90, 1, ~0U, 2, 90});
    const device::Pipeline strip(
        device, device::GraphicsDescription{
                    .vertex = vertex_shader(R"(
              layout(location = 0) in uint x;
              layout(location = 1) in uint y;
              void main() { gl_Position = vec4(x, y, 0, 1); })"),
                    .fragment = constant_shader(),
                    .pass = &canvas.pass,
                    .bindings = {{0, 4, VK_VERTEX_INPUT_RATE_VERTEX},
                                 {1, 4, VK_VERTEX_INPUT_RATE_INSTANCE}},
                    .attributes = {{0, 0, VK_FORMAT_R32_UINT, 0}, {1, 1, VK_FORMAT_R32_UINT, 0}},
                    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                    .primitive_restart = true});
    run_commands(device, [&](Commands& commands) {
      commands.begin_pass(canvas.pass);
      commands.bind(strip);
      commands.push(strip, bytes_of_value(0));
      commands.bind_vertices(0, vertices);
      commands.bind_vertices(1, vertices, 50 * sizeof(uint32_t));
      vkCmdBindIndexBuffer(commands.handle(), indices.handle(), 0, VK_INDEX_TYPE_UINT32);
      vkCmdDrawIndexed(commands.handle(), 3, 2, 1, 2, 1);
      commands.end_pass();
    });
  });
  const Draw draw = draws_of(frame).at(0);
  EXPECT_THAT(words_of(frame, draw.index_buffer), ElementsAre(0, 1, ~0U, 2));
  EXPECT_THAT(words_of(frame, draw.vertex_buffers.at(0)), ElementsAre(0, 0, 0, 4, 5));
  EXPECT_THAT(words_of(frame, draw.vertex_buffers.at(1)), ElementsAre(0, 52, 53));
  EXPECT_TRUE(frame.states.at(draw.state).attributes.at(1).per_instance);
}

TEST_F(LayerContents, BuffersReachedByAddress) {
  VkDeviceAddress address = 0;
  const Frame frame = capture([&](const Device& device) {
    const auto data = make_buffer(device, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, {5});
    address = data.address();
    const device::Pipeline increment(device, device::ComputeDescription{.shader = compute_shader(R"(
      #extension GL_EXT_buffer_reference : require
      layout(buffer_reference) buffer Counter { uint value; };
      layout(push_constant) uniform Push { Counter counter; };
      void main() { counter.value += 1; })")});
    run_commands(device, [&](Commands& commands) {
      commands.bind(increment);
      commands.push(increment, bytes_of_value(address));
      for (int i = 0; i < 2; ++i) {
        vkCmdDispatch(commands.handle(), 1, 1, 1);
        commands.barrier();
      }
    });
  });
  for (uint32_t i = 0; i < 2; ++i) {
    const ShaderData& data = frame.passes.at(i).dispatches.at(0).data;
    const BufferRange& range = frame.descriptor_sets.at(data.addressable).at(0).buffer;
    EXPECT_EQ(frame.buffers.at(range.buffer).device_address, address);
    EXPECT_THAT(words_of(frame, range), ElementsAre(5 + i));
  }
}

TEST_F(LayerContents, TargetsKeepTheirPixelsFromBeforeTheFrameAndAfterTheLastPassInARow) {
  set(layer::kFramesVariable, "2");
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const device::RenderPass loading(
        device, {.attachments = {{&canvas.target, VK_ATTACHMENT_LOAD_OP_LOAD}}});
    run_commands(device, [&](Commands& commands) { canvas.fill(commands, 7); });
    device.end_frame();
    run_commands(device, [&](Commands& commands) {
      canvas.fill(commands, 8);
      commands.begin_pass(loading);
      commands.end_pass();
      commands.clear(canvas.target, {});
    });
    device.end_frame();
  });
  const Attachment& first = frame.passes.at(0).attachments.at(0);
  const Attachment& second = frame.passes.at(1).attachments.at(0);
  EXPECT_EQ(first.after_pass, kNoBlob);
  EXPECT_EQ(words_of(frame, second.before_frame), Words(kPixels, 7));
  EXPECT_EQ(words_of(frame, second.after_pass), Words(kPixels, 8));
  ASSERT_EQ(frame.presented.size(), 1);
  EXPECT_EQ(frame.images.at(frame.presented[0]).name, "canvas");
}

TEST_F(LayerContents, ATargetThatGoesThroughTheUndefinedLayoutHasNoPixelsFromBeforeTheFrame) {
  set(layer::kFramesVariable, "2");
  const Frame frame = capture([](const Device& device) {
    const Canvas by_barrier(device);
    const Canvas by_pass(device);
    const device::RenderPass forgetting(
        device, {.attachments = {{.image = &by_pass.target, .from_undefined = true}}});
    device.end_frame();
    run_commands(device, [&](Commands& commands) {
      commands.transition(by_barrier.target, VK_IMAGE_LAYOUT_UNDEFINED,
                          by_barrier.target.resting_layout());
      by_barrier.fill(commands, 8);
      commands.begin_pass(forgetting);
      commands.end_pass();
    });
    device.end_frame();
  });
  for (const size_t pass : {0, 1}) {
    EXPECT_NE(frame.passes.at(pass).attachments.at(0).after_pass, kNoBlob);
    EXPECT_EQ(frame.passes.at(pass).attachments.at(0).before_frame, kNoBlob);
  }
}

TEST_F(LayerContents, MipLevelsLayersAndSlices) {
  const Frame frame = capture([](const Device& device) {
    const device::Image array(device, {.format = VK_FORMAT_R32_UINT,
                                       .width = 2,
                                       .levels = 2,
                                       .layers = 2,
                                       .view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY});
    const device::Image volume(
        device, {.format = VK_FORMAT_R32_UINT, .depth = 3, .view_type = VK_IMAGE_VIEW_TYPE_3D});
    array.upload(bytes_of(Words{1, 2, 3, 4}));
    array.upload(bytes_of(Words{5, 6}), 1);
    volume.upload(bytes_of(Words{7, 8, 9}));
    const auto result = make_buffer(device, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, {0});
    const auto sampler = nearest_sampler(device);
    run_compute(device, {compute_shader(R"(
        layout(binding = 0) uniform usampler2DArray layered;
        layout(binding = 1) uniform usampler3D volume;
        layout(binding = 2) buffer Result { uint result; };
        void main() { result = textureLod(layered, vec3(0), 0).x + textureLod(volume, vec3(0), 0).x; })"),
                         {sampled_image(0, array, sampler.get()),
                          sampled_image(1, volume, sampler.get()), storage_buffer(2, result)}});
  });
  const DescriptorSet& set = first_set(frame, frame.passes.back().dispatches.at(0).data);
  EXPECT_THAT(texels_of(frame, set.at(0)), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(words_of(frame, frame.views.at(set.at(0).view).mips.at(1)), ElementsAre(5, 6));
  EXPECT_THAT(texels_of(frame, set.at(1)), ElementsAre(7, 8, 9));
}

}  // namespace
}  // namespace tilecast
