#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "formats/format.h"
#include "tests/shader_model/texture/driver_sampling.h"
#include "tests/support/lavapipe.h"

namespace tilecast::shader {
namespace {

// BC1 to BC5 leave the rounding of their interpolation to the implementation.
float texel_tolerance(const FormatInfo& info) {
  const bool loose = info.compression == Compression::kBc && info.name[2] <= '5';
  if (info.srgb) return loose ? 0.02F : 0.002F;
  if (!loose) return 1e-6F;
  return info.kind == NumericKind::kSnorm ? 2.1F / 127 : 2.1F / 255;
}

bool same_texel_value(const FormatInfo& info, float ours, float driver) {
  if (std::bit_cast<uint32_t>(ours) == std::bit_cast<uint32_t>(driver)) return true;
  if (info.integer()) return false;
  return (std::isnan(ours) && std::isnan(driver)) ||
         std::abs(ours - driver) <= texel_tolerance(info);
}

SamplingTrial fetch_trial(const FormatInfo& info) {
  const std::string fetch = "texelFetch(t, floatBitsToInt(o.p.xy), 0)";
  SamplingTrial trial{
      .shape = {.format = info.format, .aspect = info.aspects(), .extent = {70, 62, 1}},
      .sampler = {},
      .glsl = fetch,
      .kind = ImageOpKind::kFetch,
      .operands = [](LanePixel pixel) {
        return TrialOperands{
            {std::bit_cast<float>(pixel.x + 6), std::bit_cast<float>(pixel.y % 62)}};
      }};
  if (info.integer()) {
    const bool is_signed = info.kind == NumericKind::kSint;
    trial.sampler_type = is_signed ? "isampler2D" : "usampler2D";
    trial.glsl = (is_signed ? "intBitsToFloat(" : "uintBitsToFloat(") + fetch + ")";
  }
  return trial;
}

TEST(TexelFormats, DecodeAsOnLavapipe) {
  int formats = 0;
  for (const FormatInfo& info : all_formats()) {
    const bool two_aspects = info.has_depth() && info.has_stencil();
    if (info.ycbcr || two_aspects || info.bits[0] == 64 ||
        !lavapipe().supports(info.format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT)) {
      continue;
    }
    ++formats;
    const TrialResults results = run_trial(fetch_trial(info));
    const size_t components = info.aspects() == VK_IMAGE_ASPECT_COLOR_BIT ? 4 : 1;
    int wrong = 0;
    for (size_t i = 0; i < kTrialLanes * components; ++i) {
      const float ours = results.ours[i / components][i % components];
      const float driver = results.driver[i / components][i % components];
      if (!same_texel_value(info, ours, driver) && wrong++ == 0) {
        ADD_FAILURE() << info.name << " value " << i << ": " << ours << ", not " << driver;
      }
    }
  }
  EXPECT_GT(formats, 80);
}

}  // namespace
}  // namespace tilecast::shader
