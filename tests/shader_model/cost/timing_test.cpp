#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "shader_model/cost/sensitivity.h"
#include "shader_model/ir/module.h"
#include "tests/shader_model/cost/shaders.h"

namespace tilecast::shader {
namespace {

enum class Mode : uint8_t { kClosedForm, kDetailed };

double cycles_per_warp(const Variant& variant, const ShaderCore& core, Mode mode,
                       const RunFacts& facts = {}, const MemoryConditions& memory = {}) {
  return mode == Mode::kDetailed
             ? detailed_core_time(variant, core, facts, memory).cycles_per_warp
             : core_time(summarise(variant, core.rules, facts), core, memory).cycles_per_warp;
}

class BothModes : public testing::TestWithParam<Mode> {};

INSTANTIATE_TEST_SUITE_P(Timing, BothModes, testing::Values(Mode::kClosedForm, Mode::kDetailed));

TEST_P(BothModes, ADependentChainSaturatesAtLatencyOverGapWarps) {
  constexpr int kSteps = 200;
  constexpr double kLatency = 24;
  constexpr double kGap = 2;
  ShaderCore core = core_of("mali-g78");
  core.fma = {.per_cycle = core.rules.warp_width / kGap, .latency_cycles = kLatency};
  const auto module =
      fragment_shader("colour = a;" + repeated("colour.x = colour.x * u.v.x + u.v.y;", kSteps));
  Variant variant = lower(*module, VariantKind::kMain, core.rules);
  for (const uint32_t warps : {1, 2, 6, 10, 12, 14, 24, 64}) {
    variant.resident_warps = warps;
    const double law = std::max(kLatency / warps, kGap);
    EXPECT_NEAR(cycles_per_warp(variant, core, GetParam()) / kSteps, law, 0.06 * law) << warps;
  }
}

struct PlantedBottleneck {
  Unit unit;
  std::string gpu;
  Stage stage;
  std::string body;  // one long chain of the unit's instructions
};

std::vector<PlantedBottleneck> planted_bottlenecks() {
  const auto chain = [](const std::string& statement) {
    return "colour = vec4(a.x);" + repeated(statement, 40);
  };
  const auto kernel = [](const std::string& statement) {
    return "uint at = id;" + repeated(statement, 20) + "words[id] = at;";
  };
  return {
      {Unit::kFma, "mali-g78", Stage::kFragment, chain("colour.x = colour.x * u.v.x + u.v.y;")},
      {Unit::kConvert, "mali-g78", Stage::kFragment,
       chain("colour.x = max(min(colour.x, u.v.x), u.v.y);")},
      {Unit::kSpecial, "mali-g78", Stage::kFragment, chain("colour.x = inversesqrt(colour.x);")},
      {Unit::kTexture, "mali-g78", Stage::kFragment, chain("colour = texture(image, colour.xy);")},
      {Unit::kVarying, "mali-g78", Stage::kFragment, "colour = a + b;"},
      {Unit::kLoadStore, "mali-g610", Stage::kCompute, kernel("at = words[at];")},
      {Unit::kShared, "adreno-650", Stage::kCompute, "tile[id] = id;" + kernel("at = tile[at];")},
      {Unit::kAtomic, "mali-g78", Stage::kCompute, kernel("at = atomicAdd(words[0], at);")}};
}

TEST_P(BothModes, SensitivityNamesThePlantedBottleneck) {
  for (const PlantedBottleneck& planted : planted_bottlenecks()) {
    const ShaderCore core = core_of(planted.gpu);
    const auto module = planted.stage == Stage::kFragment
                            ? fragment_shader(planted.body)
                            : compute_shader(planted.body, 64, "shared uint tile[64];");
    Variant variant = lower(*module, VariantKind::kMain, core.rules);
    for (const Aspect aspect : {Aspect::kThroughput, Aspect::kLatency}) {
      variant.resident_warps = aspect == Aspect::kLatency ? 1 : 64;
      const auto ranking = rank_sensitivity(core, [&](const ShaderCore& changed) {
        return cycles_per_warp(variant, changed, GetParam());
      });
      ASSERT_FALSE(ranking.empty());
      EXPECT_EQ(describe(ranking[0]), describe({planted.unit, aspect}));
      const CoreTime time = core_time(summarise(variant, core.rules), core);
      EXPECT_EQ(time.limit, planted.unit);
      EXPECT_EQ(time.latency_bound, aspect == Aspect::kLatency);
      if (aspect == Aspect::kThroughput) EXPECT_NEAR(ranking[0].saved_share, 1 - 1 / 1.1, 0.01);
    }
  }
}

TEST_P(BothModes, SensitivityNamesASharedIssuePort) {
  const ShaderCore core = core_of("mali-g610");
  const auto module =
      fragment_shader("colour = a;" + repeated("colour = max(colour * u.v, u.v.wzyx);", 40));
  Variant variant = lower(*module, VariantKind::kMain, core.rules);
  const auto first = [&](const ShaderCore& base) {
    return describe(rank_sensitivity(base, [&](const ShaderCore& changed) {
      return cycles_per_warp(variant, changed, GetParam());
    })[0]);
  };
  EXPECT_EQ(first(core), "issue throughput");
  ShaderCore slow_to_issue = core;
  slow_to_issue.issue.latency_cycles = 4;
  slow_to_issue.rules.scheduled_latency_cycles = 1;
  variant = lower(*module, VariantKind::kMain, slow_to_issue.rules);
  variant.resident_warps = 1;
  EXPECT_EQ(first(slow_to_issue), "issue latency");
}

TEST_P(BothModes, OneResidentWorkgroupCannotHideLatencyAcrossBarriers) {
  const ShaderCore core = core_of("mali-g78");
  const auto rounds = [&](const std::string& barrier) {
    const std::string round =
        "x += floats[id + uint(x)];" + barrier + repeated("x = x * x + 0.5;", 12) + barrier;
    const auto module =
        compute_shader("float x = 0;" + repeated(round, 10) + "results[id] = x;", 1024);
    return cycles_per_warp(lower(*module, VariantKind::kMain, core.rules), core, GetParam());
  };
  EXPECT_GT(rounds("barrier();"), 1.1 * rounds(""));
}

// A fragment shader with one sample, and a profile in which every block runs once.
class OneSample : public testing::Test {
 protected:
  OneSample() {
    BlockProfile once{.runs_per_thread = 1};
    once.runs_per_warp.fill(1);
    profile.blocks.assign(module->blocks.size(), once);
    const auto sample = std::ranges::find(module->instructions, Op::kSample, &Instruction::op);
    profile.textures = {
        {.instruction = static_cast<uint32_t>(sample - module->instructions.begin()),
         .format = VK_FORMAT_R8G8B8A8_UNORM,
         .linear_share = 1}};
  }

  CoreTime time(const MemoryConditions& memory = {}) const {
    return core_time(summarise(variant, core.rules, {&profile}), core, memory);
  }
  double samples() const {
    return time().busy_cycles[Unit::kTexture] * core.texture.per_cycle / 16;
  }

  ShaderCore core = core_of("mali-g78");
  std::shared_ptr<const Module> module = fragment_shader("colour = b * texture(image, a.xy);");
  Variant variant = lower(*module, VariantKind::kMain, core.rules);
  ShaderProfile profile;
};

TEST_F(OneSample, FiltersMultiplyAsArmsDatasheetSays) {
  TextureProfile& texture = profile.textures[0];
  EXPECT_DOUBLE_EQ(samples(), 1);
  texture.levels = 2;
  EXPECT_DOUBLE_EQ(samples(), 2);
  texture.anisotropic_probes = 4;
  EXPECT_DOUBLE_EQ(samples(), 8);
  texture.format = VK_FORMAT_R16G16B16A16_SFLOAT;
  EXPECT_DOUBLE_EQ(samples(), 16);
  texture.format = VK_FORMAT_R32G32B32A32_SFLOAT;
  EXPECT_DOUBLE_EQ(samples(), 32);
}

TEST_F(OneSample, MissesMoveBytesAndAddLatency) {
  MissCurve& curve = profile.textures[0].miss_bytes_per_run;
  curve.fill(2);
  std::fill_n(curve.begin(), 7, 8);  // up to 64 KiB
  const CoreTime missing = time({.l2_latency_cycles = 50, .dram_latency_cycles = 200});
  EXPECT_DOUBLE_EQ(missing.texture.l2, 8 * 16);
  EXPECT_DOUBLE_EQ(missing.texture.dram, 2 * 16);
  // Each warp misses two lines of its core's cache, and every other warp one of L2.
  EXPECT_NEAR(missing.latency_cycles - time().latency_cycles, 50 + 200 / 2., 1e-3);
}

TEST_F(OneSample, NoImprovementMakesItSlower) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(-3, 3);
  profile.textures[0].miss_bytes_per_run.fill(3);
  const MemoryConditions memory{.l2_latency_cycles = 50, .dram_latency_cycles = 200};
  const ShaderCore base = core;
  for (int trial = 0; trial < 300; ++trial) {
    core = base;
    variant.resident_warps = 1 + random() % 64;
    for (const Unit unit : kUnits)
      (core.*kUnitTimings[unit]).per_cycle *= std::exp2(exponent(random));
    double before = time(memory).cycles_per_warp;
    const auto expect_no_slower = [&] {
      const double after = time(memory).cycles_per_warp;
      EXPECT_LE(after, before * (1 + 1e-12));
      before = after;
    };
    for (const Unit unit : kUnits) {
      (core.*kUnitTimings[unit]).per_cycle *= 1.05;
      expect_no_slower();
      (core.*kUnitTimings[unit]).latency_cycles /= 1.05;
      expect_no_slower();
    }
    ++variant.resident_warps;
    expect_no_slower();
  }
}

TEST_F(OneSample, TheOccupancyCurveFallsAndMarksTheShader) {
  variant.resident_warps = 32;
  const auto curve = occupancy_curve(summarise(variant, core.rules), core);
  ASSERT_EQ(curve.size(), 64);
  EXPECT_TRUE(std::ranges::is_sorted(curve, std::greater{}, &OccupancyPoint::cycles_per_warp));
  EXPECT_EQ(std::ranges::count(curve, true, &OccupancyPoint::own), 1);
  EXPECT_TRUE(curve[31].own);
  EXPECT_DOUBLE_EQ(curve[31].cycles_per_warp, time().cycles_per_warp);
}

}  // namespace
}  // namespace tilecast::shader
