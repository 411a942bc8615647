// Known answers for frames that go through the frontend too.
#include <gtest/gtest.h>

#include "frontend/analysis/analyse.h"
#include "gpu/presets.h"
#include "tests/report/support/sketch.h"
#include "tile_model/price.h"

namespace tilecast::test {
namespace {

constexpr uint32_t kSketchSide = 256;
constexpr double kSketchPixels = kSketchSide * kSketchSide;

Workload full_screen_quad(const std::string& shader) {
  report_test::Sketch sketch(kSketchSide, kSketchSide);
  sketch.main_pass();
  sketch.draw({.shader = shader});
  return analyse(sketch.frame);
}

TEST(WholePath, AFullScreenQuadShadesEachPixelAndStoresFourBytesForIt) {
  const Workload workload = full_screen_quad(report_test::kFlat);
  EXPECT_EQ(workload.passes[0].draws[0].fragments.samples_passed, kSketchPixels);
  Gpu gpu = load_gpu("mali-g610");
  gpu.compression.enabled = false;
  PricingCache cache;
  const PassEstimate pass = price(workload, gpu, cache).passes[0];
  // Both triangles shade the quads on the diagonal.
  EXPECT_EQ(pass.draws[0].quads_shaded, kSketchPixels / 4 + kSketchSide / 2.0);
  EXPECT_EQ(pass.attachments[0].stored_bytes, 4 * kSketchPixels);
  EXPECT_EQ(pass.attachments[1].stored_bytes, 0);
}

TEST(WholePath, ALoopOfMultiplyAddsRunsNearThePeakRate) {
  constexpr double kMultiplyAdds = 16 * 32 * 4;
  constexpr double kPeakPerMs = 6 * 64 * 950e3;  // cores, lanes and clock of a Dimensity 8200
  const Workload workload = full_screen_quad(
      "vec4 x = vec4(uv, gl_FragCoord.xy);"
      "for (int i = 0; i < 16; ++i) for (int j = 0; j < 32; ++j) x = x * x + 0.37;"
      "colour = x;");
  PricingCache cache;
  const DrawEstimate draw = price(workload, load_gpu("mali-g610"), cache).passes[0].draws[0];
  EXPECT_EQ(draw.bottleneck, Unit::kArithmetic);
  EXPECT_NEAR(draw.fragment_ms * kPeakPerMs / (kSketchPixels * kMultiplyAdds), 1.03, 0.03);
}

}  // namespace
}  // namespace tilecast::test
