#include "tests/shader_model/exec/twin.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <spirv-tools/optimizer.hpp>

#include "device/vulkan/compute.h"
#include "shader_model/exec/workgroup.h"
#include "tests/support/lavapipe.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kDataWords = 16384;
constexpr uint32_t kResultBinding = 2;
constexpr uint32_t kResultWords = 8;  // four of bits, then whether they are floats

constexpr std::string_view kPrelude = R"(#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = THREADS) in;
layout(binding = 0) readonly buffer Reals { vec4 reals[]; };
layout(binding = 1) readonly buffer Words { uvec4 words[]; };
layout(binding = 2) writeonly buffer Results { uvec4 results[]; };
void put(uint at, uvec4 x) { results[2 * at] = x; }
void put(uint at, vec4 x) { put(at, floatBitsToUint(x)); results[2 * at + 1].x = 1; }
void put(uint at, ivec4 x) { put(at, uvec4(x)); }
void put(uint at, bvec4 x) { put(at, uvec4(x)); }
#define WIDEN(one, two, three) \
  void put(uint at, one x) { put(at, x.xxxx); } \
  void put(uint at, two x) { put(at, x.xyxy); } \
  void put(uint at, three x) { put(at, x.xyzx); }
WIDEN(float, vec2, vec3) WIDEN(uint, uvec2, uvec3) WIDEN(int, ivec2, ivec3) WIDEN(bool, bvec2, bvec3)
)";

Spirv compile_twin(const TwinShader& shader, std::string_view source_thread) {
  std::string text = fmt::format(
      "{}{}\nvoid main() {{\nuint t = gl_GlobalInvocationID.x, first = 3 * {};\n"
      "vec4 a = reals[first], b = reals[first + 1], c = reals[first + 2];\n"
      "uvec4 u = words[first], v = words[first + 1], w = words[first + 2];\n"
      "ivec4 i = ivec4(u), j = ivec4(v), k = ivec4(w);\n{}\n",
      kPrelude, shader.declarations, source_thread, shader.statements);
  for (size_t index = 0; index < shader.results.size(); ++index) {
    text +=
        fmt::format("put({} * t + {}, {});\n", shader.results.size(), index, shader.results[index]);
  }
  return compile_glsl(text + "}", Stage::kCompute,
                      {.defines = {fmt::format("THREADS={}", shader.group_threads)}});
}

Spirv optimised(const Spirv& spirv) {
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_2);
  optimizer.RegisterPass(spvtools::CreateDeadBranchElimPass())
      .RegisterPass(spvtools::CreateMergeReturnPass())
      .RegisterPass(spvtools::CreateInlineExhaustivePass())
      .RegisterPass(spvtools::CreatePrivateToLocalPass())
      .RegisterPass(spvtools::CreateSSARewritePass())
      .RegisterPass(spvtools::CreateBlockMergePass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Spirv result;
  EXPECT_TRUE(optimizer.Run(spirv.data(), spirv.size(), &result, options));
  return result;
}

uint32_t lavapipe_subgroup_lanes() {
  VkPhysicalDeviceSubgroupProperties subgroup{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
  vkGetPhysicalDeviceProperties2(lavapipe().physical(), &properties);
  return subgroup.subgroupSize;
}

bool agree(uint32_t expected, uint32_t actual, bool as_floats, float tolerance) {
  if (!as_floats) return expected == actual;
  const auto x = std::bit_cast<float>(expected);
  const auto y = std::bit_cast<float>(actual);
  return x == y || (std::isnan(x) && std::isnan(y)) ||
         std::abs(x - y) <= tolerance * std::max(1.0F, std::abs(x));
}

void expect_results(const TwinShader& shader, std::span<const uint32_t> expected,
                    std::span<const uint32_t> actual) {
  const size_t count = shader.results.size();
  for (size_t result = 0; result < count; ++result) {
    for (size_t thread = 0; thread < shader.group_threads * shader.groups; ++thread) {
      const size_t first = (thread * count + result) * kResultWords;
      const bool as_floats = expected[first + 4] != 0;
      size_t at = first;
      while (at < first + 4 && agree(expected[at], actual[at], as_floats, shader.tolerance)) ++at;
      if (at == first + 4) continue;
      ADD_FAILURE() << fmt::format(
          "{}, thread {}, component {}: lavapipe has {} ({:#x}), the interpreter {} ({:#x})",
          shader.results[result], thread, at - first, std::bit_cast<float>(expected[at]),
          expected[at], std::bit_cast<float>(actual[at]), actual[at]);
      break;
    }
  }
}

void compare_twins(const TwinShader& shader, TwinResources& resources,
                   std::string_view source_thread) {
  std::vector<uint32_t> blank(shader.results.size() * shader.group_threads * shader.groups *
                              kResultWords);
  const device::Buffer& results = resources.add_buffer(
      kResultBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(blank));
  const Spirv spirv = compile_twin(shader, source_thread);
  device::run_compute(lavapipe(), {.shader = {spirv, shader.constants},
                                   .descriptors = resources.descriptors,
                                   .groups = {shader.groups, 1, 1},
                                   .push_constants = resources.bindings.constants});
  const auto expected = device::values_of<uint32_t>(results.bytes());
  ASSERT_NE(expected, blank);

  EntryPoint entry{.subgroup_lanes = lavapipe_subgroup_lanes()};
  for (uint32_t id = 0; id < shader.constants.size(); ++id) {
    entry.specialisations.push_back({id, shader.constants[id]});
  }
  for (const bool optimise : {false, true}) {
    SCOPED_TRACE(optimise ? "after spirv-opt" : "as glslang wrote it");
    const auto module = parse_spirv(device::bytes_of(optimise ? optimised(spirv) : spirv), entry);
    std::vector<uint32_t> actual = blank;
    run_dispatch(module, resources.bindings, {shader.groups, 1, 1})
        .patch(kResultBinding, 0, std::as_writable_bytes(std::span(actual)));
    expect_results(shader, expected, actual);
  }
}

}  // namespace

TwinResources::TwinResources() : sampler_(device::make_sampler(lavapipe())) {
  constexpr size_t kPushedBytes = 64;
  std::mt19937 random(1);
  std::vector<float> reals(kDataWords);
  std::vector<uint32_t> words(kDataWords);
  std::ranges::generate(reals, [&] { return static_cast<float>(random()) * 0x1p-29F - 4; });
  std::ranges::generate(words, random);
  add_buffer(0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(reals));
  add_buffer(1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(words));
  bindings.constants = device::values_of<std::byte>(device::bytes_of(reals).first(kPushedBytes));
  bindings.sampler_state = {VK_FILTER_LINEAR, VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR};
}

device::Descriptor& TwinResources::descriptor(uint32_t binding, VkDescriptorType type) {
  const auto found = std::ranges::find(descriptors, binding, &device::Descriptor::binding);
  return found != descriptors.end() ? *found
                                    : descriptors.emplace_back(device::Descriptor{binding, type});
}

const device::Buffer& TwinResources::add_buffer(uint32_t binding, VkDescriptorType type,
                                                std::span<const std::byte> bytes) {
  const device::Buffer& buffer = buffers_.emplace_back(
      lavapipe(), device::BufferDescription{.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                                     VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                                            .contents = bytes});
  std::vector<VkDescriptorBufferInfo>& elements = descriptor(binding, type).buffers;
  bindings.add_buffer(binding + TestBindings::kElementIds * elements.size(), bytes,
                      buffer.address());
  elements.push_back({buffer.handle(), 0, VK_WHOLE_SIZE});
  return buffer;
}

void TwinResources::add_image(uint32_t binding, VkDescriptorType type,
                              device::ImageDescription description) {
  constexpr size_t kTexelBytes = 4;
  if (type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) description.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  const device::Image& image = images_.emplace_back(lavapipe(), description);
  std::mt19937 random(images_.size());
  std::vector<std::vector<std::byte>> levels;
  for (uint32_t level = 0; level < description.levels; ++level) {
    const VkExtent3D extent = image.extent(level);
    levels.emplace_back(kTexelBytes * extent.width * extent.height * extent.depth *
                        description.layers);
    std::ranges::generate(levels.back(), [&] { return static_cast<std::byte>(random()); });
    image.upload(levels.back(), level);
  }
  std::vector<VkDescriptorImageInfo>& elements = descriptor(binding, type).images;
  bindings.add_image(binding + TestBindings::kElementIds * elements.size(),
                     {.type = description.view_type,
                      .format = description.format,
                      .extent = image.extent(),
                      .levels = description.levels,
                      .layers = description.layers},
                     std::move(levels));
  elements.push_back({sampler_.get(), image.view(), image.resting_layout()});
}

void expect_as_lavapipe(const TwinShader& shader, TwinResources& resources) {
  compare_twins(shader, resources, "t");
}

void expect_as_lavapipe(const TwinShader& shader) {
  TwinResources resources;
  expect_as_lavapipe(shader, resources);
}

void expect_arithmetic_as_lavapipe(std::vector<std::string> results, float tolerance) {
  const TwinShader shader{.results = std::move(results), .tolerance = tolerance};
  expect_as_lavapipe(shader);
  SCOPED_TRACE("on uniform values");
  TwinResources resources;
  compare_twins(shader, resources, "7");
}

}  // namespace tilecast::shader
