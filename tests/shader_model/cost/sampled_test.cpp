// The cost of shaders under profiles that really were sampled.
#include <gtest/gtest.h>

#include "shader_model/exec/workgroup.h"
#include "tests/shader_model/cost/count_bindings.h"
#include "tests/shader_model/cost/shaders.h"

namespace tilecast::shader {
namespace {

struct SampledCost {
  ByUnit<double> busy;  // cycles for one thread
  double closed_form = 0;
  double detailed = 0;
};

SampledCost sampled_cost(const std::shared_ptr<const Module>& module, const ShaderCore& core,
                         int count = 0) {
  const ShaderProfile profile = profile_dispatch(module, CountBindings(count), {256, 1, 1});
  const Variant variant = lower(*module, VariantKind::kMain, core.rules);
  CoreTime time = core_time(summarise(variant, core.rules, {&profile}), core);
  for (double& cycles : time.busy_cycles.values) cycles /= variant.warp_width;
  return {time.busy_cycles, time.cycles_per_warp / variant.warp_width,
          detailed_core_time(variant, core, {&profile}).cycles_per_warp / variant.warp_width};
}

constexpr int kSideSteps = 100;

// Runs of `count` neighbouring threads take the same side.
std::shared_ptr<const Module> two_sided_kernel() {
  return compute_shader("float x = floats[id]; if (((id >> u.count) & 1) == 0) {" +
                            repeated("x = x * x + 1.0;", kSideSteps) + "} else {" +
                            repeated("x = x * x + 2.0;", kSideSteps) + "} results[id] = x;",
                        128);
}

TEST(Divergence, ADivergentBranchCostsBothSides) {
  const ShaderCore core = core_of("mali-g78");
  const double one_side = kSideSteps / core.fma.per_cycle;
  const SampledCost coherent = sampled_cost(two_sided_kernel(), core, 6);
  const SampledCost divergent = sampled_cost(two_sided_kernel(), core, 0);
  EXPECT_NEAR(coherent.closed_form, one_side, 0.03 * one_side);
  EXPECT_NEAR(coherent.detailed, one_side, 0.03 * one_side);
  EXPECT_NEAR(divergent.closed_form, 2 * one_side, 0.06 * one_side);
  EXPECT_NEAR(divergent.detailed, 2 * one_side, 0.06 * one_side);
}

TEST(Divergence, CostsMoreOnWiderWarps) {
  constexpr int kRunLog2 = 4;
  ShaderCore core = core_of("mali-g78");
  const double one_side = kSideSteps / core.fma.per_cycle;
  for (const uint32_t width : {4, 16, 32, 64}) {
    core.rules.warp_width = width;
    const double sides = width > (1 << kRunLog2) ? 2 : 1;
    const SampledCost cost = sampled_cost(two_sided_kernel(), core, kRunLog2);
    EXPECT_NEAR(cost.closed_form, sides * one_side, 0.06 * one_side) << width;
    EXPECT_NEAR(cost.detailed, sides * one_side, 0.06 * one_side) << width;
  }
}

TEST(SampledCost, ALoopCostsItsRounds) {
  constexpr int kRounds = 300;
  const ShaderCore core = core_of("mali-g78");
  const auto module = compute_shader("float x = floats[id]; for (int i = 0; i < u.count; ++i) {" +
                                     repeated("x = x * x + 1.0;", 20) + "} results[id] = x;");
  const SampledCost cost = sampled_cost(module, core, kRounds);
  const double expected = kRounds * 20 / core.fma.per_cycle;
  EXPECT_NEAR(cost.closed_form, expected, 0.02 * expected);
  EXPECT_NEAR(cost.detailed, expected, 0.02 * expected);
}

TEST(SampledCost, AWarpPaysForEachLineThatItTouches) {
  const auto module = compute_shader("results[id] = floats[id * u.count];");
  const auto lines = [&](int stride) {
    return sampled_cost(module, core_of("mali-g78"), stride).busy[Unit::kLoadStore] * 16;
  };
  EXPECT_DOUBLE_EQ(lines(1), 1 + 1);
  EXPECT_DOUBLE_EQ(lines(4), 4 + 1);
  EXPECT_DOUBLE_EQ(lines(32), 16 + 1);
}

TEST(SampledCost, BankConflictsAndContendedAtomicsSerialise) {
  const ShaderCore core = core_of("apple-m1");
  const auto strided =
      compute_shader("tile[(id * u.count) % 2048] = 1; barrier(); words[id] = tile[0];", 32,
                     "shared uint tile[2048];");
  const auto passes = [&](int stride) {
    return sampled_cost(strided, core, stride).busy[Unit::kShared] * 32 * core.shared.per_cycle;
  };
  EXPECT_DOUBLE_EQ(passes(32) - passes(1), 31);
  const auto counting = compute_shader("atomicAdd(words[id & u.count], 1);", 32);
  const auto updates = [&](int mask) {
    return sampled_cost(counting, core, mask).busy[Unit::kAtomic] * 32 * core.atomic.per_cycle;
  };
  EXPECT_DOUBLE_EQ(updates(1), 16);
  EXPECT_DOUBLE_EQ(updates(7), 4);
}

}  // namespace
}  // namespace tilecast::shader
