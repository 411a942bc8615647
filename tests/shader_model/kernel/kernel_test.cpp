#include <gmock/gmock.h>

#include "base/error.h"
#include "gpu/presets.h"
#include "shader_model/kernel/launch/kernel_traits.h"
#include "shader_model/kernel/timing/bottlenecks.h"

namespace tilecast::kernel {
namespace {

using testing::HasSubstr;

class KernelModel : public testing::Test {
 protected:
  SampledKernel sample(const std::string& body, const Launch& launch, uint32_t threads = 64) const {
    const std::string source = "#version 450\nlayout(local_size_x = " + std::to_string(threads) +
                               R"() in;
        layout(push_constant) uniform Arguments { uint count; float scale; };
        layout(binding = 0) buffer X { float x[]; };
        layout(binding = 1) buffer Y { float y[]; };
        layout(binding = 2) buffer N { uint n[]; };
        layout(binding = 3) buffer M { uint m[]; };
        shared float tile[64 * 32];
        void main() { uint i = gl_GlobalInvocationID.x; uint l = gl_LocalInvocationID.x;)" +
                               body + "}";
    return sample_kernel(
        make_kernel(compile_glsl(source, shader::Stage::kCompute), {}, gpu.core.rules), launch);
  }
  KernelEstimate estimate(const std::string& body, const Launch& launch,
                          uint32_t threads = 64) const {
    return estimate_kernel(sample(body, launch, threads), gpu);
  }
  Part bottleneck(const KernelEstimate& estimated) const {
    return main_part(rank_bottlenecks(estimated.dispatch, gpu));
  }
  WarpTraits traits(const std::string& body,
                    const Launch& launch = {.groups = {1024, 1, 1}}) const {
    const SampledKernel sampled = sample(body, launch);
    return warp_traits(sampled, estimate_kernel(sampled, gpu));
  }

  Gpu gpu = load_gpu("mali-g610");
  const std::string multiply_adds = R"(
      vec4 v = vec4(i) + vec4(0, 1, 2, 3);
      for (uint k = 0; k < count; ++k) for (int u = 0; u < 16; ++u) v = v * scale + 1;
      y[i] = v.x + v.y + v.z + v.w;)";
};

TEST_F(KernelModel, AnUpdateInPlaceMovesTwelveBytesForEachElement) {
  constexpr double kElements = 1 << 24;
  const KernelEstimate axpy = estimate("y[i] += scale * x[i];", {.groups = {1 << 18, 1, 1}});
  EXPECT_NEAR(axpy.time.dram_read_bytes / kElements, 8, 0.01);
  EXPECT_NEAR(axpy.time.dram_write_bytes / kElements, 4, 0.01);
  EXPECT_NEAR(axpy.time.total_ms() / (12 * kElements / dram_bytes_per_ms(gpu)), 1.1, 0.1);
  EXPECT_EQ(bottleneck(axpy), Part::kDram);
}

TEST_F(KernelModel, MultiplyAddsReachTheArithmeticRoof) {
  const SampledKernel sampled =
      sample(multiply_adds, {.groups = {6000, 1, 1}, .push_constants = {100, 0.5}});
  const KernelEstimate estimated = estimate_kernel(sampled, gpu);
  const Roofline roof = roofline(sampled, estimated, gpu);
  EXPECT_NEAR(roof.flops / (6000.0 * 64 * 100 * 16 * 4 * 2), 1, 0.01);
  EXPECT_FALSE(roof.is_memory_side());
  EXPECT_NEAR(roof.gflops / roof.peak_gflops, 0.92, 0.08);
  EXPECT_EQ(bottleneck(estimated), Part::kArithmetic);
}

TEST_F(KernelModel, OneWorkgroupTooManyTakesAWholeRound) {
  const auto time_of = [&](uint32_t groups) {
    return estimate(multiply_adds, {.groups = {groups, 1, 1}, .push_constants = {1000}}, 1024).time;
  };
  EXPECT_NEAR(time_of(1).total_ms() / time_of(gpu.cores).total_ms(), 1, 0.01);
  EXPECT_NEAR(time_of(gpu.cores + 1).total_ms() / time_of(gpu.cores).total_ms(), 2, 0.1);
  EXPECT_EQ(time_of(4 * gpu.cores).tail_ms, 0);
}

TEST_F(KernelModel, FindsCoalescingBankConflictsAndDivergence) {
  EXPECT_NEAR(traits("y[i] = x[i];").lines_per_access, 1, 1e-3);
  EXPECT_NEAR(traits("y[i * 16] = x[i * 16];").lines_per_access, 16, 1e-3);
  const WarpTraits strided = traits("tile[l * 32] = x[i]; barrier(); y[i] = tile[(63 - l) * 32];");
  EXPECT_NEAR(strided.bank_passes_per_access, 16, 1e-3);
  EXPECT_EQ(strided.barriers, 1);

  Launch launch{.groups = {1024, 1, 1}, .push_constants = {50, 0.25}};
  add_buffer(launch, "0=uniform:0,1");
  EXPECT_NEAR(traits("if (x[i] < scale) {" + multiply_adds + "}", launch).active_lane_share, 0.25,
              0.03);
}

TEST_F(KernelModel, AtomicsOnOneAddressTakeTurns) {
  Launch launch{.groups = {16384, 1, 1}};
  add_buffer(launch, "2=constant:7");
  const KernelEstimate together = estimate("atomicAdd(m[n[i]], 1);", launch);
  EXPECT_NEAR(together.dispatch.contended_updates, 16384 * 64, 1);
  EXPECT_EQ(bottleneck(together), Part::kContention);
  add_buffer(launch, "2=uniform:0,255");
  const KernelEstimate spread = estimate("atomicAdd(m[n[i]], 1);", launch);
  EXPECT_NEAR(spread.dispatch.contended_updates / (16384 * 64 / 256.0), 1, 0.1);
  EXPECT_LT(spread.time.total_ms(), together.time.total_ms() / 2);
}

TEST_F(KernelModel, SaysWhatItAssumedAndRefusesWhatCannotRun) {
  EXPECT_THAT(sample(multiply_adds, {}).assumptions,
              testing::ElementsAre(HasSubstr("push constants")));
  Launch launch;
  add_buffer(launch, "9=constant:1");
  EXPECT_THROW(sample("y[i] = 1;", launch), InputError);
  gpu.core.rules.shared_memory_bytes = 4096;
  EXPECT_THROW(sample("tile[l] = 1; barrier(); y[i] = tile[0];", {}), InputError);
}

TEST(KernelImages, ACopyReadsAndWritesEachTexelOnce) {
  const Gpu gpu = load_gpu("mali-g610");
  const Kernel copy = make_kernel(compile_glsl(R"(#version 450
      layout(local_size_x = 8, local_size_y = 8) in;
      layout(binding = 0) uniform sampler2D from;
      layout(binding = 1) writeonly uniform image2D to;
      void main() {
        ivec2 at = ivec2(gl_GlobalInvocationID.xy);
        imageStore(to, at, texelFetch(from, at, 0));
      })",
                                               shader::Stage::kCompute),
                                  {}, gpu.core.rules);
  Launch launch{.groups = {256, 256, 1}};
  add_image(launch, "0=2048x2048,R16G16B16A16_SFLOAT");
  const DispatchTime time = estimate_kernel(sample_kernel(copy, launch), gpu).time;
  EXPECT_NEAR(time.dram_read_bytes / (2048.0 * 2048), 8, 1);
  EXPECT_NEAR(time.dram_write_bytes / (2048.0 * 2048), 4, 0.5);
}

}  // namespace
}  // namespace tilecast::kernel
