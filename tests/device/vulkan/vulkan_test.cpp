#include <gmock/gmock.h>

#include "base/error.h"
#include "device/vulkan/compute.h"
#include "device/vulkan/queries.h"
#include "shader_model/glsl/glsl.h"
#include "tests/support/lavapipe.h"

namespace tilecast::device {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

TEST(Device, RefusesAnUnknownName) { EXPECT_THROW(Device({.name = "no such GPU"}), InputError); }

TEST(Compute, ReadsAndWritesBuffers) {
  const shader::Spirv spirv = shader::compile_glsl(R"(#version 450
    layout(constant_id = 0) const uint kScale = 1;
    layout(push_constant) uniform Push { uint offset; };
    layout(binding = 0) buffer Data { uint data[]; };
    layout(binding = 1) buffer Source { uint source[]; };
    void main() { data[gl_WorkGroupID.x] = source[gl_WorkGroupID.x] * kScale + offset; })",
                                                   shader::Stage::kCompute);
  const std::vector<uint32_t> inputs = {1, 2, 3};
  constexpr VkBufferUsageFlags kUsage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  const Buffer source(lavapipe(), {.usage = kUsage, .contents = bytes_of(inputs), .mapped = false});
  const Buffer data(lavapipe(), {.usage = kUsage, .size = source.size()});
  run_compute(lavapipe(), {.shader = {spirv, {10}},
                           .descriptors = {storage_buffer(0, data), storage_buffer(1, source)},
                           .groups = {3, 1, 1},
                           .push_constants = bytes_of_value(5U)});
  EXPECT_THAT(values_of<uint32_t>(data.bytes()), ElementsAre(15, 25, 35));
}

TEST(Image, MipmapsAverageTheUploadedTexels) {
  const Image image(lavapipe(),
                    {.format = VK_FORMAT_R8_UNORM,
                     .width = 2,
                     .height = 2,
                     .levels = full_level_count(2, 2),
                     .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
  image.upload(bytes_of(std::vector<uint8_t>{0, 40, 80, 120}));
  image.generate_mipmaps();
  EXPECT_THAT(values_of<uint8_t>(image.read_back(1, 1)), ElementsAre(60));
}

TEST(Graphics, DrawsCountsAndTimesATriangle) {
  const shader::Spirv vertex = shader::compile_glsl(R"(#version 450
    void main() { gl_Position = vec4(gl_VertexIndex & 2, gl_VertexIndex << 1 & 2, 0, 1) * 2 - 1; })",
                                                    shader::Stage::kVertex);
  const shader::Spirv fragment = shader::compile_glsl(R"(#version 450
    layout(location = 0) out vec4 color;
    void main() { color = vec4(1, 0, 0, 1); })",
                                                      shader::Stage::kFragment);
  const Image target(
      lavapipe(), {.width = 8,
                   .height = 4,
                   .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
  const RenderPass pass(lavapipe(), {.attachments = {{&target}}});
  const Pipeline pipeline(
      lavapipe(), {.vertex = {vertex}, .fragment = {fragment}, .pass = &pass, .depth_clamp = true});
  const QueryPool samples(lavapipe(), VK_QUERY_TYPE_OCCLUSION, 1);
  const double time_ms = time_commands_ms(lavapipe(), [&](Commands& commands) {
    commands.begin_pass(pass);
    commands.bind(pipeline);
    vkCmdBeginQuery(commands.handle(), samples.handle(), 0, VK_QUERY_CONTROL_PRECISE_BIT);
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
    vkCmdEndQuery(commands.handle(), samples.handle(), 0);
    commands.end_pass();
  });
  EXPECT_GT(time_ms, 0);
  EXPECT_THAT(samples.result(0), ElementsAre(8 * 4));
  EXPECT_THAT(values_of<uint32_t>(target.read_back(4)), Each(0xFF0000FFU));
}

}  // namespace
}  // namespace tilecast::device
