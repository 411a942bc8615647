#include "tests/shader_model/texture/driver_sampling.h"

#include <bit>

#include "device/vulkan/commands.h"
#include "shader_model/glsl/glsl.h"
#include "tests/support/lavapipe.h"

namespace tilecast::shader {
namespace {

constexpr const char* kCoveringTriangle = R"(#version 450
void main() { gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1); })";

std::string trial_source(const SamplingTrial& trial) {
  return R"(#version 450
struct Operands { vec4 p, dx, dy; float lod, reference; };
layout(binding = 0) uniform usampler2D operands;
layout(location = 0) out uvec4 result;
layout(binding = 1) uniform )" +
         trial.sampler_type + R"( t;
vec4 operand(int i) {
  return uintBitsToFloat(texelFetch(operands, ivec2(gl_FragCoord) * ivec2(4, 1) + ivec2(i, 0), 0));
}
void main() {
  Operands o = Operands(operand(0), operand(1), operand(2), operand(3).x, operand(3).y);
  result = floatBitsToUint()" +
         trial.glsl + ");\n}";
}

VkSamplerCreateInfo sampler_info(const SamplingTrial& trial) {
  const Sampler& state = trial.sampler;
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = state.mag_filter,
          .minFilter = state.min_filter,
          .mipmapMode = state.mipmap_mode,
          .addressModeU = state.address_modes[0],
          .addressModeV = state.address_modes[1],
          .addressModeW = state.address_modes[2],
          .mipLodBias = state.lod_bias,
          .anisotropyEnable = state.max_anisotropy > 1,
          .maxAnisotropy = state.max_anisotropy,
          .compareEnable = state.compare,
          .compareOp = state.compare_op,
          .minLod = state.min_lod,
          .maxLod = state.max_lod,
          .borderColor = trial.border,
          .unnormalizedCoordinates = state.unnormalized};
}

std::vector<Texel> sample_on_driver(const SamplingTrial& trial, const TestImage& source,
                                    const std::vector<TrialOperands>& operands) {
  const device::Device& gpu = lavapipe();
  const TextureView& view = source.view;
  const device::Image image(gpu, {.format = view.format,
                                  .width = view.extent.width,
                                  .height = view.extent.height,
                                  .depth = view.extent.depth,
                                  .levels = view.levels,
                                  .layers = view.layers,
                                  .view_type = view.type,
                                  .swizzle = view.swizzle});
  for (uint32_t level = 0; level < view.levels; ++level) image.upload(source.levels[level], level);
  const auto sampler = device::make_sampler(gpu, sampler_info(trial));
  // In an image, because lavapipe's helper lanes read zero from a buffer.
  const device::Image inputs(
      gpu, {.format = VK_FORMAT_R32G32B32A32_UINT, .width = 4 * kTrialSide, .height = kTrialSide});
  inputs.upload(device::bytes_of(operands));
  const auto nearest = device::make_sampler(gpu, {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
  const device::DescriptorSet set(gpu, {device::sampled_image(0, inputs, nearest.get()),
                                        device::sampled_image(1, image, sampler.get())});
  const device::Image target(
      gpu, {.format = VK_FORMAT_R32G32B32A32_UINT,
            .width = kTrialSide,
            .height = kTrialSide,
            .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
  const device::RenderPass pass(gpu, {.attachments = {{&target}}});
  static const Spirv kVertex = compile_glsl(kCoveringTriangle, Stage::kVertex);
  const Spirv fragment = compile_glsl(trial_source(trial), Stage::kFragment);
  const device::Pipeline pipeline(gpu, device::GraphicsDescription{.vertex = {kVertex},
                                                                   .fragment = {fragment},
                                                                   .set_layouts = {set.layout()},
                                                                   .pass = &pass});
  device::run_commands(gpu, [&](device::Commands& commands) {
    commands.begin_pass(pass);
    commands.bind(pipeline, {set.handle()});
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
    commands.end_pass();
  });
  return device::values_of<Texel>(target.read_back(sizeof(Texel)));
}

size_t index_of_lane(uint32_t lane) {
  const LanePixel pixel = pixel_of_lane(lane, kTrialSide);
  return pixel.y * kTrialSide + pixel.x;
}

std::vector<Texel> sample_here(const SamplingTrial& trial, const Texture& texture,
                               const std::vector<TrialOperands>& operands) {
  using Lanes = std::array<float, kImageOpLanes>;
  constexpr size_t kWords = sizeof(TrialOperands) / sizeof(float);
  std::array<Lanes, kWords> in{};
  std::array<Lanes, 3> offsets{};
  std::array<Lanes, 4> out{};
  for (size_t axis = 0; axis < 3; ++axis)
    offsets[axis].fill(std::bit_cast<float>(trial.offset[axis]));
  const ImageOp op{.kind = trial.kind,
                   .lod_source = trial.lod_source,
                   .lanes = kImageOpLanes,
                   .coords = {in[0].data(), in[1].data(), in[2].data(), in[3].data()},
                   .lod = trial.glsl.find("o.lod") == std::string::npos ? nullptr : in[12].data(),
                   .ddx = {in[4].data(), in[5].data(), in[6].data()},
                   .ddy = {in[8].data(), in[9].data(), in[10].data()},
                   .offsets = {offsets[0].data(), offsets[1].data(), offsets[2].data()},
                   .depth_reference = trial.sampler.compare ? in[13].data() : nullptr,
                   .gather_component = trial.gather_component};
  std::vector<Texel> texels(kTrialLanes);
  for (uint32_t first = 0; first < kTrialLanes; first += kImageOpLanes) {
    for (uint32_t lane = 0; lane < kImageOpLanes; ++lane) {
      const auto words =
          std::bit_cast<std::array<float, kWords>>(operands[index_of_lane(first + lane)]);
      for (size_t word = 0; word < kWords; ++word) in[word][lane] = words[word];
    }
    (trial.query ? query_lod : read_texels)(
        texture, trial.sampler, op, {out[0].data(), out[1].data(), out[2].data(), out[3].data()});
    for (uint32_t lane = 0; lane < kImageOpLanes; ++lane) {
      texels[index_of_lane(first + lane)] = {out[0][lane], out[1][lane], out[2][lane],
                                             out[3][lane]};
    }
  }
  return texels;
}

}  // namespace

TrialResults run_trial(const SamplingTrial& trial) {
  const TestImage image(trial.shape);
  std::vector<TrialOperands> operands(kTrialLanes);
  for (uint32_t i = 0; i < kTrialLanes; ++i) {
    operands[i] = trial.operands({i % kTrialSide, i / kTrialSide});
  }
  return {sample_on_driver(trial, image, operands), sample_here(trial, image.texture(), operands)};
}

}  // namespace tilecast::shader
