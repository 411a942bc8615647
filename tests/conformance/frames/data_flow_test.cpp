// Every draw must see the bytes that it saw on the device, whoever wrote them and when.
#include <array>

#include "tests/conformance/frames/agreement.h"

namespace tilecast::conformance {
namespace {

constexpr const char* kUvFragments = R"(
  layout(location = 0) in vec2 uv;
  layout(location = 0) out vec4 color;
  void main() { color = vec4(uv, 0, 1); })";

// A pass whose count of samples depends on what `image` holds at that moment.
void draw_where_red(TestFrame& frame, const Image& image) {
  const RenderPass& pass = frame.pass({"reader", {{&frame.target()}}});
  const DescriptorSet& set = frame.set({frame.nearest(0, image)});
  frame.commands.begin_pass(pass);
  frame.commands.bind(frame.pipeline(kCoveringVertices, R"(
    layout(binding = 0) uniform sampler2D image;
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    void main() { color = texture(image, uv); if (color.r < 0.5) discard; })",
                                     {.set_layouts = {set.layout()}, .pass = &pass}),
                      {set.handle()});
  frame.draw(3);
  frame.commands.end_pass();
}

void draw_scattered_colors(TestFrame& frame, const Image& image) {
  const RenderPass& pass = frame.pass({"writer", {{&image}}});
  frame.commands.begin_pass(pass);
  frame.commands.bind(frame.pipeline(kScatteredVertices, kUvFragments, {.pass = &pass}));
  frame.draw(30);
  frame.commands.end_pass();
}

void dispatch(TestFrame& frame, const std::string& source, const std::vector<Descriptor>& bindings,
              uint32_t groups) {
  const DescriptorSet& set = frame.set(bindings);
  frame.commands.barrier();
  frame.commands.bind(frame.kernel(source, set), {set.handle()});
  vkCmdDispatch(frame.commands.handle(), groups, 1, 1);
  frame.commands.barrier();
}

TEST(DataFlow, UniformsRewrittenAndImagesPingPongedInOneSubmit) {
  expect_agreement([](TestFrame& frame) {
    const std::array images = {&frame.target(), &frame.target()};
    const Buffer& uniforms = frame.buffer(bytes_of_value(0.0F));
    draw_scattered_colors(frame, *images[0]);
    for (uint32_t step = 0; step < 5; ++step) {
      const float shift = 0.0625F * static_cast<float>(step + 1);
      frame.commands.barrier();
      vkCmdUpdateBuffer(frame.commands.handle(), uniforms.handle(), 0, sizeof shift, &shift);
      frame.commands.barrier();
      const RenderPass& pass = frame.pass({"step", {{images[1 - step % 2]}}});
      const DescriptorSet& set =
          frame.set({uniform_buffer(0, uniforms), frame.nearest(1, *images[step % 2])});
      frame.commands.begin_pass(pass);
      frame.commands.bind(frame.pipeline(kCoveringVertices, R"(
        layout(binding = 0) uniform Step { float shift; };
        layout(binding = 1) uniform sampler2D previous;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        void main() { color = texture(previous, uv + shift).grba; if (color.r < 2 * shift) discard; })",
                                         {.set_layouts = {set.layout()}, .pass = &pass}),
                          {set.handle()});
      frame.draw(3);
      frame.commands.end_pass();
    }
  });
}

TEST(DataFlow, MappedMemoryRewrittenBetweenSubmits) {
  expect_agreement([](TestFrame& frame) {
    const Buffer& uniforms = frame.buffer(bytes_of_value(0));
    const DescriptorSet& set = frame.set({uniform_buffer(0, uniforms)});
    const RenderPass& pass = frame.color_and_depth_pass();
    const Pipeline& pipeline =
        frame.pipeline(R"(
      layout(binding = 0) uniform First { int first; };
      void main() { gl_Position = scattered(gl_VertexIndex + first); })",
                       kWhiteFragments, {.set_layouts = {set.layout()}, .pass = &pass});
    frame.start();
    for (const int first : {10, 50, 90}) {
      device::run_commands(frame.gpu, [&](Commands& commands) {
        commands.begin_pass(pass);
        commands.bind(pipeline, {set.handle()});
        frame.expect_draws(
            {frame.counted(commands, [](VkCommandBuffer into) { vkCmdDraw(into, 9, 1, 0, 0); })});
        commands.end_pass();
        std::memcpy(uniforms.bytes().data(), &first, sizeof first);
      });
    }
  });
}

TEST(DataFlow, ClearsCopiesBlitsAndResolves) {
  const Workload workload = expect_agreement([](TestFrame& frame) {
    const Image& samples = frame.target({.samples = VK_SAMPLE_COUNT_4_BIT});
    const Image& resolved = frame.target();
    const Image& copied = frame.target();
    const Image& shrunk = frame.target({.width = 16, .height = 8});
    draw_scattered_colors(frame, samples);
    frame.commands.resolve(samples, resolved);
    draw_where_red(frame, resolved);
    frame.commands.clear(copied, {{1, 0, 0, 1}});
    draw_where_red(frame, copied);
    frame.commands.copy(resolved, copied);
    draw_where_red(frame, copied);
    frame.commands.blit({&copied}, {&shrunk});
    draw_where_red(frame, shrunk);
  });
  std::vector<TransferKind> kinds;
  for (const PassWork& pass : workload.passes) {
    for (const Transfer& transfer : pass.transfers) kinds.push_back(transfer.kind);
  }
  EXPECT_THAT(kinds, ::testing::ElementsAre(TransferKind::kResolve, TransferKind::kClear,
                                            TransferKind::kCopy, TransferKind::kBlit));
}

TEST(DataFlow, IndirectArgumentsAndCountsWrittenByCompute) {
  const Workload workload = expect_agreement([](TestFrame& frame) {
    std::vector<uint32_t> indices(90);
    for (uint32_t i = 0; i < indices.size(); ++i) indices[i] = i * 7 % 40;
    const Buffer& arguments = frame.buffer(bytes_of(std::vector<uint32_t>(64)));
    dispatch(frame, R"(
      layout(local_size_x = 8) in;
      struct Draw { uint count, instances, first, offset, first_instance; };
      layout(binding = 0) buffer Arguments { uint draw_count; Draw draws[]; };
      void main() {
        uint i = gl_LocalInvocationIndex;
        draws[i] = Draw(3 + 3 * i, (i + 1) % 3, 6 * i, i, 2 * i);
        if (i % 3 != 0) atomicAdd(draw_count, 1);
      })",
             {storage_buffer(0, arguments)}, 1);

    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    frame.commands.bind(
        frame.pipeline("void main() { gl_Position = scattered(gl_VertexIndex + 50 * "
                       "gl_InstanceIndex + 500 * gl_DrawID); }",
                       kWhiteFragments, {.pass = &pass}));
    vkCmdBindIndexBuffer(frame.commands.handle(), frame.buffer(bytes_of(indices)).handle(), 0,
                         VK_INDEX_TYPE_UINT32);
    VkBuffer from = arguments.handle();
    constexpr uint32_t kStride = sizeof(VkDrawIndexedIndirectCommand);
    frame.draw([&](VkCommandBuffer into) { vkCmdDrawIndirect(into, from, 4, 8, kStride); });
    frame.draw([&](VkCommandBuffer into) {
      vkCmdDrawIndexedIndirect(into, from, 4 + kStride, 4, kStride);
    });
    frame.draw(
        [&](VkCommandBuffer into) { vkCmdDrawIndirectCount(into, from, 4, from, 0, 2, kStride); });
    frame.draw([&](VkCommandBuffer into) {
      vkCmdDrawIndexedIndirectCount(into, from, 4, from, 0, 8, kStride);
    });
    frame.commands.end_pass();
  });
  EXPECT_EQ(workload.passes.at(1).draws.at(3).sub_draws, 5U);
}

TEST(DataFlow, VerticesFromSharedMemoryAtomicsAndSubgroups) {
  const Workload workload = expect_agreement([](TestFrame& frame) {
    const Buffer& vertices = frame.buffer(bytes_of(std::vector<float>(4 * 96)));
    const Buffer& total = frame.buffer(bytes_of_value(0));
    dispatch(frame, R"(
      layout(local_size_x = 32) in;
      layout(binding = 0) buffer Vertices { vec4 positions[]; };
      layout(binding = 1) buffer Total { int total; };
      shared int sums[32];
      void main() {
        int lane = int(gl_LocalInvocationIndex);
        sums[lane] = subgroupInclusiveAdd(lane) + int(subgroupBallotBitCount(subgroupBallot(lane > 4)));
        for (int reach = 1; reach < 32; reach *= 2) {
          barrier();
          int earlier = lane >= reach ? sums[lane - reach] : 0;
          barrier();
          sums[lane] += earlier;
        }
        if (subgroupElect()) atomicAdd(total, 1);
        positions[gl_GlobalInvocationID.x] = scattered(sums[lane] + int(gl_WorkGroupID.x));
      })",
             {storage_buffer(0, vertices), storage_buffer(1, total)}, 3);

    const RenderPass& pass = frame.color_and_depth_pass();
    frame.commands.begin_pass(pass);
    frame.commands.bind(frame.pipeline(
        "layout(location = 0) in vec4 position; void main() { gl_Position = position; }",
        kWhiteFragments,
        {.pass = &pass,
         .bindings = {{0, 16}},
         .attributes = {{0, 0, VK_FORMAT_R32G32B32A32_SFLOAT}},
         .depth_test = kLess}));
    frame.commands.bind_vertices(0, vertices);
    frame.draw(96);
    frame.commands.end_pass();
  });
  const DispatchWork& kernel = workload.passes.at(0).dispatches.at(0);
  EXPECT_THAT(kernel.groups, ::testing::ElementsAre(3, 1, 1));
  ASSERT_NE(kernel.kernel.profile, nullptr);
  EXPECT_THAT(kernel.kernel.profile->memory, ::testing::Not(::testing::IsEmpty()));
}

TEST(DataFlow, ImageStoredByAnIndirectDispatch) {
  const Workload workload = expect_agreement([](TestFrame& frame) {
    const Image& image =
        frame.target({.usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                               VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    const Buffer& groups = frame.buffer(bytes_of(std::vector<uint32_t>(4)));
    frame.commands.clear(image, {});
    dispatch(frame,
             "layout(binding = 0) buffer Groups { uvec3 groups; }; void main() { groups = uvec3(9, "
             "5, 1); }",
             {storage_buffer(0, groups)}, 1);
    const DescriptorSet& set = frame.set({device::storage_image(0, image)});
    frame.commands.bind(frame.kernel(R"(
      layout(local_size_x = 8, local_size_y = 8) in;
      layout(binding = 0, rgba8) uniform writeonly image2D image;
      void main() {
        ivec2 at = ivec2(gl_GlobalInvocationID.xy);
        imageStore(image, at, vec4(random(at.x, at.y)));
      })",
                                     set),
                        {set.handle()});
    vkCmdDispatchIndirect(frame.commands.handle(), groups.handle(), 0);
    frame.commands.barrier();
    draw_where_red(frame, image);
  });
  EXPECT_THAT(workload.passes.at(2).dispatches.at(0).groups, ::testing::ElementsAre(9, 5, 1));
}

TEST(DataFlow, BufferDeviceAddressesThatPointToMore) {
  expect_agreement([](TestFrame& frame) {
    constexpr VkBufferUsageFlags kAddressed = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    const Buffer& seeds = frame.buffer(
        bytes_of(std::vector<int>{0, 0, 0, 0, 3, 14, 15, 92, 65, 35, 89, 79, 32}), kAddressed);
    const Buffer& root = frame.buffer(bytes_of_value(seeds.address() + 16), kAddressed);
    const RenderPass& pass = frame.color_and_depth_pass();
    const Pipeline& pipeline = frame.pipeline(R"(
      layout(buffer_reference) readonly buffer Seeds { int seeds[]; };
      layout(buffer_reference) readonly buffer Root { Seeds list; };
      layout(push_constant) uniform Push { Root root; };
      void main() { gl_Position = scattered(root.list.seeds[gl_VertexIndex]); })",
                                              kWhiteFragments, {.pass = &pass});
    frame.commands.begin_pass(pass);
    frame.commands.bind(pipeline);
    frame.commands.push(pipeline, bytes_of_value(root.address()));
    frame.draw(9);
    frame.commands.end_pass();
  });
}

TEST_F(RecentDriver, DescriptorIndexing) {
  expect_agreement(
      [](TestFrame& frame) {
        Descriptor textures{.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                            .unbound_elements = 60};
        for (const uint8_t level : {30, 200, 90, 250}) {
          const Image& texel =
              frame.make<Image>(device::ImageDescription{.format = VK_FORMAT_R8_UNORM});
          texel.upload(bytes_of_value(level));
          textures.images.push_back(frame.nearest(0, texel).images[0]);
        }
        const DescriptorSet& set = frame.set({textures});
        const RenderPass& pass = frame.color_and_depth_pass();
        frame.commands.begin_pass(pass);
        frame.commands.bind(frame.pipeline(kCoveringVertices, R"(
      layout(binding = 0) uniform sampler2D textures[];
      layout(location = 0) in vec2 uv;
      layout(location = 0) out vec4 color;
      void main() {
        int index = int(4 * random(int(gl_FragCoord.x), int(gl_FragCoord.y)));
        color = texture(textures[nonuniformEXT(index)], uv);
        if (color.r < uv.x) discard;
      })",
                                           {.set_layouts = {set.layout()}, .pass = &pass}),
                            {set.handle()});
        frame.draw(3);
        frame.commands.end_pass();
      },
      {.driver = recent_lavapipe()});
}

}  // namespace
}  // namespace tilecast::conformance
