#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "tests/shader_model/texture/driver_sampling.h"

namespace tilecast::shader {
namespace {

// A turned floor in perspective, from magnified to minified, that runs past the texture's edges.
TrialOperands floor_operands(LanePixel pixel) {
  const float x = (static_cast<float>(pixel.x) - 30.3F) / kTrialSide;
  const float y = (static_cast<float>(pixel.y) + 0.4F) / kTrialSide;
  const float distance = 0.21F / (1.09F - y);
  const float side = x * distance;
  const uint32_t quad = pixel.x / 2 + 7 * (pixel.y / 2);
  return {.p = {0.8F * side + 0.6F * distance - 0.17F, 0.8F * distance - 0.6F * side - 0.23F,
                3.1F * x + y, 2 * y},
          .dx = {0.07F * y * y, 0.01F * x, 0.02F * y},
          .dy = {0.03F * x, 0.05F * y, 0.01F},
          .lod = static_cast<float>(quad % 23) * 0.23F - 1.3F,
          .reference = 1.2F * y - 0.1F};
}

// Sweeps every face and edge of a cube.
TrialOperands sphere_operands(LanePixel pixel) {
  const float around = 0.1013F * static_cast<float>(pixel.x);
  const float down = 0.0487F * static_cast<float>(pixel.y) + 0.02F;
  return {.p = {std::sin(down) * std::cos(around), std::cos(down),
                std::sin(down) * std::sin(around), pixel.x / 2 % 2 == 0 ? -0.7F : 1.2F}};
}

SamplingTrial floor_trial() {
  return {.shape = {.format = VK_FORMAT_R16G16B16A16_UNORM, .extent = {128, 64, 1}, .levels = 8},
          .operands = floor_operands};
}

struct Agreement {
  float tolerance = 0.002F;
  double share = 0.999;  // rounding may put a lane on the other side of a texel's edge
  size_t first_component = 0;
  size_t end_component = 4;
};

void expect_agreement(const SamplingTrial& trial, const Agreement& expected = {}) {
  const TrialResults results = run_trial(trial);
  int close = 0;
  for (size_t lane = 0; lane < kTrialLanes; ++lane) {
    bool same = true;
    for (size_t c = expected.first_component; c < expected.end_component; ++c) {
      same &= std::abs(results.ours[lane][c] - results.driver[lane][c]) <= expected.tolerance;
    }
    close += same;
  }
  EXPECT_GE(double(close) / kTrialLanes, expected.share) << trial.glsl;
}

TEST(Filtering, EveryMixOfFiltersChoosesLavapipesLevels) {
  for (int mix = 0; mix < 8; ++mix) {
    SCOPED_TRACE(mix);
    SamplingTrial trial = floor_trial();
    trial.sampler = {VkFilter(mix & 1), VkFilter(mix >> 1 & 1), VkSamplerMipmapMode(mix >> 2)};
    expect_agreement(trial);
  }
}

TEST(Filtering, EveryAddressModeWrapsAnOddSize) {
  for (int mode = 0; mode < 5; ++mode) {
    SCOPED_TRACE(mode);
    SamplingTrial trial = floor_trial();
    trial.shape.extent = {150, 37, 1};
    trial.sampler.address_modes = {VkSamplerAddressMode(mode),
                                   VkSamplerAddressMode((mode + 1) % 5)};
    trial.border = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
    trial.sampler.border_bits.fill(0x3F800000);
    trial.glsl = "textureOffset(t, o.p.xy, ivec2(-3, 2))";
    trial.offset = {-3, 2};
    expect_agreement(trial);
  }
}

TEST(Filtering, BiasesAndClampsTheLevel) {
  SamplingTrial trial = floor_trial();
  trial.sampler.lod_bias = 0.4F;
  trial.sampler.min_lod = 0.7F;
  trial.sampler.max_lod = 3.2F;
  trial.glsl = "texture(t, o.p.xy, o.lod)";
  expect_agreement(trial);
}

TEST(Filtering, TakesExplicitLevelsAndGradients) {
  SamplingTrial trial = floor_trial();
  trial.lod_source = LodSource::kExplicit;
  trial.glsl = "textureLod(t, o.p.xy, o.lod)";
  expect_agreement(trial);
  trial.lod_source = LodSource::kGradients;
  trial.glsl = "textureGrad(t, o.p.xy, o.dx.xy, o.dy.xy)";
  expect_agreement(trial);
}

TEST(Filtering, AnswersLevelQueries) {
  SamplingTrial trial = floor_trial();
  trial.query = true;
  trial.glsl = "textureQueryLod(t, o.p.xy).xyxy";
  expect_agreement(trial, {.end_component = 2});
}

TEST(Filtering, SamplesLinesArraysAndVolumes) {
  const auto check = [](VkImageViewType type, VkExtent3D extent, uint32_t layers,
                        const std::string& sampler_type, const std::string& coordinates) {
    SamplingTrial trial = floor_trial();
    trial.shape = {.type = type,
                   .format = trial.shape.format,
                   .extent = extent,
                   .levels = 4,
                   .layers = layers};
    trial.sampler_type = sampler_type;
    trial.glsl = "texture(t, o.p." + coordinates + ")";
    expect_agreement(trial);
  };
  check(VK_IMAGE_VIEW_TYPE_1D, {300, 1, 1}, 1, "sampler1D", "x");
  check(VK_IMAGE_VIEW_TYPE_1D_ARRAY, {300, 1, 1}, 2, "sampler1DArray", "xy");
  check(VK_IMAGE_VIEW_TYPE_2D_ARRAY, {70, 21, 1}, 3, "sampler2DArray", "xyz");
  check(VK_IMAGE_VIEW_TYPE_3D, {32, 20, 12}, 1, "sampler3D", "xyz");
}

// Lanes at a cube's eight corners may differ.
TEST(Filtering, CrossesTheEdgesOfCubes) {
  SamplingTrial trial = floor_trial();
  trial.shape = {.type = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
                 .format = trial.shape.format,
                 .extent = {32, 32, 1},
                 .levels = 2,
                 .layers = 12};
  trial.sampler_type = "samplerCubeArray";
  trial.glsl = "texture(t, o.p)";
  trial.operands = sphere_operands;
  expect_agreement(trial, {.share = 0.99});
}

TEST(Filtering, ComparesDepthBeforeFiltering) {
  SamplingTrial trial = floor_trial();
  trial.shape.format = VK_FORMAT_D16_UNORM;
  trial.sampler.compare = true;
  trial.sampler_type = "sampler2DShadow";
  trial.sampler.compare_op = VK_COMPARE_OP_LESS_OR_EQUAL;
  trial.glsl = "vec4(texture(t, vec3(o.p.xy, o.reference)))";
  expect_agreement(trial, {.end_component = 1});
  trial.sampler.compare_op = VK_COMPARE_OP_GREATER;
  trial.kind = ImageOpKind::kGather;
  trial.glsl = "textureGather(t, o.p.xy, o.reference)";
  expect_agreement(trial);
}

TEST(Filtering, SwizzlesSamplesAndGathers) {
  SamplingTrial trial = floor_trial();
  trial.shape.format = VK_FORMAT_B8G8R8A8_SRGB;
  trial.shape.swizzle = {VK_COMPONENT_SWIZZLE_A, VK_COMPONENT_SWIZZLE_ONE, VK_COMPONENT_SWIZZLE_G,
                         VK_COMPONENT_SWIZZLE_ZERO};
  expect_agreement(trial);
  trial.kind = ImageOpKind::kGather;
  trial.gather_component = 2;
  trial.glsl = "textureGather(t, o.p.xy, 2)";
  expect_agreement(trial);
}

TEST(Filtering, TakesCoordinatesInTexels) {
  SamplingTrial trial = floor_trial();
  trial.shape.levels = 1;
  trial.sampler = {.mag_filter = VK_FILTER_LINEAR,
                   .min_filter = VK_FILTER_LINEAR,
                   .max_lod = 0,
                   .unnormalized = true};
  trial.sampler.address_modes.fill(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
  trial.lod_source = LodSource::kExplicit;
  trial.glsl = "textureLod(t, o.p.xy, 0)";
  expect_agreement(trial);
}

// What alpha tests do. Lavapipe filters such a format with 8-bit weights.
TEST(Filtering, FiltersTheAlphaOfBc3) {
  SamplingTrial trial = floor_trial();
  trial.shape.format = VK_FORMAT_BC3_UNORM_BLOCK;
  expect_agreement(trial, {.tolerance = 0.015F, .first_component = 3});
}

// Mirrored ellipses are left out, because lavapipe places them one texel off.
TEST(Filtering, WeighsAnisotropicEllipses) {
  for (const VkFormat format : {VK_FORMAT_BC3_UNORM_BLOCK, VK_FORMAT_R16G16B16A16_UNORM}) {
    for (const auto mode : {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                            VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER}) {
      SCOPED_TRACE(testing::Message() << "format " << format << ", mode " << mode);
      SamplingTrial trial = floor_trial();
      trial.shape.format = format;
      trial.shape.extent = {256, 256, 1};
      trial.sampler.max_anisotropy = 16;
      trial.sampler.address_modes.fill(mode);
      expect_agreement(trial, {.tolerance = 0.01F, .share = 0.98, .first_component = 3});
    }
  }
}

}  // namespace
}  // namespace tilecast::shader
