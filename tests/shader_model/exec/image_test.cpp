// Filtering itself is tested with the sampler. These tests are of how instructions reach it.

#include <gtest/gtest.h>

#include "tests/shader_model/exec/twin.h"

namespace tilecast::shader {
namespace {

constexpr VkDescriptorType kCombined = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr float kFilterTolerance = 0.02F;  // a driver may filter in fixed point

TEST(AgainstLavapipe, SamplesFetchesAndQueries) {
  TwinResources resources;
  resources.add_image(4, kCombined, {.width = 16, .height = 8, .levels = 3});
  resources.add_image(
      5, kCombined,
      {.width = 4, .height = 4, .layers = 3, .view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY});
  resources.add_image(6, kCombined,
                      {.width = 4, .height = 4, .depth = 4, .view_type = VK_IMAGE_VIEW_TYPE_3D});
  expect_as_lavapipe(
      {.declarations = R"(
    layout(binding = 4) uniform sampler2D plain;
    layout(binding = 5) uniform sampler2DArray layers;
    layout(binding = 6) uniform sampler3D volume;
    const ivec2 kOffsets[4] = ivec2[](ivec2(0), ivec2(1, 2), ivec2(-3, 0), ivec2(2));
    vec4 read(sampler2D image, vec2 at) { return textureLod(image, at, 1); })",
       .results = {"textureLod(plain, a.xy, abs(b.x) / 2)", "read(plain, vec2(0.3, a.y))",
                   "textureLodOffset(plain, a.xy, 0, ivec2(-2, 1))",
                   "textureProjLod(plain, vec3(a.xy, 2 + abs(a.z)), 0)",
                   "textureGrad(plain, a.xy, vec2(0.125, 0), vec2(0, 0.01))",
                   "textureGather(plain, a.xy, 2)", "textureGatherOffset(plain, a.xy, i.xy >> 30)",
                   "textureGatherOffsets(plain, a.xy, kOffsets)", "texelFetch(plain, i.xy & 3, 1)",
                   "texelFetchOffset(plain, i.xy & 3, 0, ivec2(2, 1))",
                   "textureLod(layers, a.xyz, 0)", "texelFetch(layers, ivec3(i.xy & 3, 2), 0)",
                   "textureLod(volume, a.xyz, 0)", "textureSize(plain, 1)",
                   "textureSize(layers, 0)", "textureSize(plain, int(t / 96u))",
                   "textureQueryLevels(plain)"},
       .tolerance = kFilterTolerance},
      resources);
}

TEST(AgainstLavapipe, SeparateSamplersAndArraysOfImages) {
  TwinResources resources;
  for (const uint32_t width : {4, 8})
    resources.add_image(4, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, {.width = width, .height = 4});
  resources.add_image(5, VK_DESCRIPTOR_TYPE_SAMPLER, {});
  expect_as_lavapipe({.declarations = R"(
    layout(binding = 4) uniform texture2D images[2];
    layout(binding = 5) uniform sampler filtering;)",
                      .results = {"textureLod(sampler2D(images[1], filtering), a.xy, 0)",
                                  "textureLod(sampler2D(images[0], filtering), a.xy, 0)"},
                      .tolerance = kFilterTolerance},
                     resources);
}

TEST(AgainstLavapipe, StorageImages) {
  TwinResources resources;
  resources.add_image(4, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {.width = 16, .height = 16});
  resources.add_image(5, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                      {.format = VK_FORMAT_R32_UINT, .width = 16, .height = 16});
  expect_as_lavapipe({.declarations = R"(
    layout(binding = 4, rgba8) readonly uniform image2D colours;
    layout(binding = 5, r32ui) coherent uniform uimage2D counts;)",
                      .statements = R"(
    ivec2 own = ivec2(t % 16u, t / 16u);
    if (a.x > 0) imageStore(counts, own, u);
    uint old = imageAtomicAdd(counts, own, v.x);
    imageAtomicMax(counts, own, w.x);
    memoryBarrierImage();)",
                      .results = {"imageLoad(colours, i.xy & 15)", "imageSize(colours)", "old",
                                  "imageLoad(counts, own).x"},
                      .tolerance = 1e-6F},
                     resources);
}

}  // namespace
}  // namespace tilecast::shader
