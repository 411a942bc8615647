// Runs one image instruction on lavapipe and in the sampler, with the same operands.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/shader_model/texture/test_image.h"

namespace tilecast::shader {

inline constexpr uint32_t kTrialSide = 64;
inline constexpr uint32_t kTrialLanes = kTrialSide * kTrialSide;

using Texel = std::array<float, 4>;

// A lane's operands, under the names that the GLSL uses. Integers are stored as their bits.
struct TrialOperands {
  Texel p{};
  Texel dx{};
  Texel dy{};
  float lod = 0;
  float reference = 0;
  std::array<float, 2> padding{};
};

struct SamplingTrial {
  TextureView shape;
  Sampler sampler = trilinear_sampler();
  VkBorderColor border = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;  // the sampler's border_bits
  std::string sampler_type = "sampler2D";
  std::string glsl = "texture(t, o.p.xy)";  // a vec4
  ImageOpKind kind = ImageOpKind::kSample;
  LodSource lod_source = LodSource::kImplicit;
  std::array<int32_t, 3> offset{};
  uint32_t gather_component = 0;
  bool query = false;
  std::function<TrialOperands(LanePixel pixel)> operands;
};

struct TrialResults {
  std::vector<Texel> driver;
  std::vector<Texel> ours;
};

TrialResults run_trial(const SamplingTrial& trial);

}  // namespace tilecast::shader
