// A fragment shader over a whole target, on lavapipe and in the interpreter.

#include <gtest/gtest.h>

#include <algorithm>

#include "device/vulkan/commands.h"
#include "shader_model/exec/executor.h"
#include "tests/shader_model/exec/twin.h"
#include "tests/support/lavapipe.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kTargetWidth = 16;
constexpr uint32_t kTargetHeight = kBatchLanes / kTargetWidth;
constexpr uint32_t kChannels = 4;

std::vector<float> render_on_lavapipe(const Spirv& fragment, const TwinResources& resources) {
  const Spirv vertex = compile_glsl(
      "#version 450\nvoid main() { gl_Position = vec4(ivec2(gl_VertexIndex & 1, gl_VertexIndex / "
      "2) * 4 - 1, 0, 1); }",
      Stage::kVertex);
  const device::Image target(
      lavapipe(), {.format = VK_FORMAT_R32G32B32A32_SFLOAT,
                   .width = kTargetWidth,
                   .height = kTargetHeight,
                   .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
  const device::RenderPass pass(lavapipe(), {.attachments = {{.image = &target}}});
  const device::DescriptorSet set(lavapipe(), resources.descriptors);
  const device::Pipeline pipeline(lavapipe(),
                                  device::GraphicsDescription{.vertex = {vertex},
                                                              .fragment = {fragment},
                                                              .set_layouts = {set.layout()},
                                                              .pass = &pass});
  device::run_commands(lavapipe(), [&](device::Commands& commands) {
    commands.begin_pass(pass);
    commands.bind(pipeline, {set.handle()});
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
    commands.end_pass();
  });
  return device::values_of<float>(target.read_back(kChannels * sizeof(float)));
}

std::vector<float> render_in_interpreter(const Spirv& fragment, const Bindings& bindings) {
  const auto module = parse_spirv(device::bytes_of(fragment), {});
  const auto program = compile(module, {.outputs = {0, 1, 2, 3}, .discards = true});
  const auto bound = shader::bind(program, bindings);
  const auto pixel_of = [](uint32_t lane) {
    const uint32_t quad_x = lane / 4 * 2;
    return std::array{quad_x % kTargetWidth + lane % 2, quad_x / kTargetWidth * 2 + lane / 2 % 2};
  };
  Executor executor;
  executor.load(*bound);
  for (const uint32_t input : needed_inputs(*program)) {
    const uint32_t axis = interface_of(*module).inputs[input].component;
    for (uint32_t lane = 0; lane < kBatchLanes; ++lane)
      executor.input(input)[lane] = pixel_of(lane)[axis] + 0.5F;
  }
  const LaneMask discarded = executor.run({.lanes = kBatchLanes});
  std::vector<float> pixels(kBatchLanes * kChannels);
  for (uint32_t lane = 0; lane < kBatchLanes; ++lane) {
    if ((discarded[lane / 64] >> lane % 64 & 1) != 0) continue;
    const auto [x, y] = pixel_of(lane);
    for (uint32_t channel = 0; channel < kChannels; ++channel) {
      pixels[(y * kTargetWidth + x) * kChannels + channel] = executor.output(channel)[lane];
    }
  }
  return pixels;
}

void expect_pixels_as_lavapipe(const std::string& statements, float tolerance) {
  TwinResources resources;
  resources.add_image(4, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                      {.width = 32, .height = 32, .levels = 5});
  const Spirv fragment = compile_glsl(R"(#version 450
    #extension GL_EXT_demote_to_helper_invocation : require
    layout(binding = 4) uniform sampler2D image;
    layout(location = 0) out vec4 colour;
    void main() { vec2 p = gl_FragCoord.xy;)" +
                                          statements + "}",
                                      Stage::kFragment);
  const std::vector<float> expected = render_on_lavapipe(fragment, resources);
  const std::vector<float> actual = render_in_interpreter(fragment, resources.bindings);
  ASSERT_GT(std::ranges::max(expected), 0);
  for (size_t index = 0; index < expected.size(); ++index) {
    ASSERT_NEAR(actual[index], expected[index], tolerance)
        << "at " << index << " of " << statements;
  }
}

TEST(AgainstLavapipe, Derivatives) {
  expect_pixels_as_lavapipe(R"(float f = p.x * p.x * p.y - 3 * p.y * p.y;
    colour = vec4(dFdxFine(f), dFdyFine(f), fwidthFine(f), dFdxCoarse(p.x * p.x) + dFdy(p.y * p.y));)",
                            0);
}

TEST(AgainstLavapipe, ImplicitLevelsOfDetail) {
  expect_pixels_as_lavapipe(R"(colour = vec4(texture(image, p / 16).x, texture(image, p / 32, 2).y,
    textureProj(image, vec3(p, 8)).z, textureQueryLod(image, p / 4).x);)",
                            0.02F);
}

TEST(AgainstLavapipe, DiscardsInBranchesAndLoops) {
  expect_pixels_as_lavapipe(R"(if (p.x < 3) discard;
    for (int n = 1; n < int(p.y); ++n) if (int(p.x) % (n + 3) == 0) discard;
    colour = p.xyxy;)",
                            0);
}

TEST(AgainstLavapipe, DemotedLanesStillGiveDerivatives) {
  expect_pixels_as_lavapipe(R"(if (int(p.x + p.y) % 3 == 0) demote;
    float f = p.x;
    if (p.y > 3) f *= p.x;
    colour = vec4(dFdxFine(f), dFdyFine(f), helperInvocationEXT(), 1);)",
                            0);
}

}  // namespace
}  // namespace tilecast::shader
