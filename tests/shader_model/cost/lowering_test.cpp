#include <gtest/gtest.h>

#include "shader_model/cost/machine_code.h"
#include "tests/shader_model/cost/shaders.h"

namespace tilecast::shader {
namespace {

constexpr const char* kMediump = "precision mediump float;";

Variant lowered(const std::shared_ptr<const Module>& module, std::string_view gpu = "mali-g78",
                const LoweringOptions& options = {}) {
  return lower(*module, VariantKind::kMain, core_of(gpu).rules, options);
}

ByUnit<float> counts_of(const std::string& body, const std::string& prefix = "") {
  return instruction_counts(lowered(fragment_shader(body, prefix)));
}

TEST(Lowering, FusesAMultiplyAndAnAddUnlessPrecise) {
  EXPECT_EQ(counts_of("colour = a * b + u.v;")[Unit::kFma], 4);
  EXPECT_EQ(counts_of("precise vec4 c = a * b + u.v; colour = c;")[Unit::kFma], 8);
}

TEST(Lowering, ACoreWithoutMultiplyAddUsesBothPipes) {
  const auto module = compute_shader("results[0] = floats[id] * u.v.x + u.v.y;");
  const auto with_add = instruction_counts(lowered(module, "videocore-vii"));
  const auto without = instruction_counts(
      lowered(compute_shader("results[0] = floats[id] * u.v.x;"), "videocore-vii"));
  EXPECT_EQ(with_add[Unit::kFma], without[Unit::kFma]);
  EXPECT_EQ(with_add[Unit::kConvert], without[Unit::kConvert] + 1);
}

TEST(Lowering, ModifiersAndClampsAreFree) {
  const auto counts = counts_of("colour = clamp(-abs(a) * b, 0.0, 1.0);");
  EXPECT_EQ(counts[Unit::kFma], 4);
  EXPECT_EQ(counts[Unit::kConvert], 0);
}

TEST(Lowering, UniformWorkCostsNothing) {
  const auto counts = counts_of(R"(
      vec4 scale = sin(u.matrix * u.v);
      if (u.count > 2) scale = exp(scale);
      colour = a / scale;)");
  EXPECT_EQ(counts[Unit::kFma], 4);
  EXPECT_EQ(counts[Unit::kSpecial], 0);
  EXPECT_EQ(counts[Unit::kConvert], 0);
}

TEST(Lowering, DivisionsByOneValueShareAReciprocal) {
  const auto counts = counts_of("colour = a / b.w;");
  EXPECT_EQ(counts[Unit::kSpecial], 1);
  EXPECT_EQ(counts[Unit::kFma], 4);
}

TEST(Lowering, PairsHalfPrecisionWithinVectorsOnly) {
  EXPECT_EQ(counts_of("colour = a * b;", kMediump)[Unit::kFma], 2);
  EXPECT_EQ(counts_of("colour = vec4(a.xyz * b.xyz, a.w);", kMediump)[Unit::kFma], 2);
  EXPECT_EQ(counts_of("colour = vec4(a.x * b.y, a.z * b.w, b.xz);", kMediump)[Unit::kFma], 2);
}

TEST(Lowering, ForcedHalfPrecisionSparesCoordinates) {
  const auto module = fragment_shader("colour = texture(image, a.xy * a.zw) * b;");
  EXPECT_EQ(instruction_counts(lowered(module))[Unit::kFma], 2 + 4);
  const Variant half = lowered(module, "mali-g78", {.force_half_precision = true});
  EXPECT_EQ(instruction_counts(half)[Unit::kFma], 2 + 2);
}

TEST(Lowering, AShortBranchBecomesASelectAndALongOneStays) {
  const auto branching = [](const std::string& side) {
    return lowered(fragment_shader("colour = a; if (b.x > 0.0) {" + side + "}"));
  };
  const Variant selected = branching("colour.x *= b.y;");
  EXPECT_EQ(selected.code->blocks.size(), 1);
  EXPECT_EQ(instruction_counts(selected)[Unit::kConvert], 1);
  EXPECT_GT(branching("colour = texture(image, a.xy);").code->blocks.size(), 1);
}

TEST(Lowering, MovesInvariantWorkOutOfALoop) {
  const Variant variant = lowered(
      fragment_shader("colour = a; for (int i = 0; i < u.count; ++i) colour *= inversesqrt(b.x);"));
  const auto& blocks = variant.code->blocks;
  EXPECT_EQ(blocks[0].instructions[Unit::kSpecial], 1);
  EXPECT_EQ(instruction_counts(variant)[Unit::kSpecial], 1);
  EXPECT_FALSE(static_cycles(variant, core_of("mali-g78")).longest);
}

TEST(Lowering, KeepsALoopThatEndsByBreak) {
  const Variant variant = lowered(fragment_shader(R"(
      colour = a;
      for (int i = 0;; ++i) {
        if (i >= u.count) break;
        colour.x = inversesqrt(colour.x);
      })"));
  EXPECT_EQ(instruction_counts(variant)[Unit::kSpecial], 1);
  EXPECT_FALSE(static_cycles(variant, core_of("mali-g78")).longest);
}

TEST(Lowering, DropsOutputsWithoutAnAttachment) {
  const auto module = fragment_shader("colour = a; second = inversesqrt(b);",
                                      "layout(location = 1) out vec4 second;");
  EXPECT_EQ(instruction_counts(lowered(module))[Unit::kSpecial], 4);
  EXPECT_EQ(instruction_counts(lowered(module, "mali-g78", {.colour_targets = 1}))[Unit::kSpecial],
            0);
}

TEST(Lowering, AnInputThatIsOnlyNarrowedArrivesIn16Bits) {
  const Variant variant =
      lowered(fragment_shader("colour = vec4(f16vec4(a) * f16vec4(u.v));",
                              "#extension GL_EXT_shader_explicit_arithmetic_types : require"));
  EXPECT_EQ(summarise(variant, core_of("mali-g78").rules).work[Unit::kVarying], 2 * 16);
  EXPECT_EQ(instruction_counts(variant)[Unit::kConvert], 0);
}

TEST(Lowering, NeighbouringAccessesShareAnInstruction) {
  const Variant variant = lowered(compute_shader(R"(
      results[2 * id] = floats[2 * id + 1] * floats[2 * id];
      results[2 * id + 1] = 1.0;)"));
  EXPECT_EQ(instruction_counts(variant)[Unit::kLoadStore], 2);
}

TEST(Lowering, OverlappingLoadsShareAnInstructionButNotAcrossABarrier) {
  const auto loads = [](const std::string& between) {
    const auto module =
        compute_shader("float x = tile[id].z;" + between + "words[0] = uint(x * tile[id].x);", 64,
                       "shared vec4 tile[64];");
    return instruction_counts(lowered(module, "apple-m1"))[Unit::kShared];
  };
  EXPECT_EQ(loads(""), 1);
  EXPECT_EQ(loads("barrier();"), 2);
}

class VertexLowering : public testing::Test {
 protected:
  Variant half(VariantKind kind, const LoweringOptions& options = {}) const {
    return lower(*module_, kind, core_of("mali-g78").rules, options);
  }

 private:
  std::shared_ptr<const Module> module_ = vertex_shader(R"(
      layout(location = 0) in vec3 position;
      layout(location = 1) in vec4 tint;
      layout(location = 0) out vec4 first;
      layout(location = 1) out vec4 second;
      void main() {
        gl_Position = u.matrix * vec4(position, 1.0);
        first = tint * u.v;
        vec4 sum = tint;
        for (int i = 0; i < u.count; ++i) sum = inversesqrt(sum);
        second = sum;
      })");
};

TEST_F(VertexLowering, EachHalfKeepsOnlyItsOwnWork) {
  const Variant position = half(VariantKind::kPosition);
  EXPECT_EQ(instruction_counts(position)[Unit::kFma], 12);
  EXPECT_EQ(instruction_counts(position)[Unit::kLoadStore], 2);
  EXPECT_EQ(position.code->blocks.size(), 1);
  const Variant varying = half(VariantKind::kVarying);
  EXPECT_EQ(instruction_counts(varying)[Unit::kFma], 4);
  EXPECT_EQ(instruction_counts(varying)[Unit::kSpecial], 4);
  EXPECT_EQ(varying.output_bytes, 32);
}

TEST_F(VertexLowering, StoresOnlyWhatTheFragmentShaderReads) {
  const auto consumer = fragment_shader("colour = a;", kMediump);
  const Variant varying = half(VariantKind::kVarying, {.consumer = &interface_of(*consumer)});
  EXPECT_EQ(instruction_counts(varying)[Unit::kSpecial], 0);
  EXPECT_EQ(varying.output_bytes, 8);
}

// All `count` values are live across the loop.
std::shared_ptr<const Module> accumulating_kernel(int count, int group_threads = 64) {
  std::string start;
  std::string step;
  std::string finish;
  for (int index = 0; index < count; ++index) {
    const std::string name = "sum" + std::to_string(index);
    start += "float " + name + " = " + std::to_string(index) + ";";
    step.append(name).append(" = x + x * ").append(name).append(";");
    finish += "x *= " + name + ";";
  }
  return compute_shader("float x = floats[id];" + start + "for (int i = 0; i < u.count; ++i) {" +
                            step + "}" + finish + "results[id] = x;",
                        group_threads);
}

TEST(Occupancy, HalvesAbove32RegistersOnMaliThenSpills) {
  const Variant light = lowered(accumulating_kernel(16));
  const Variant heavy = lowered(accumulating_kernel(40));
  const Variant spilling = lowered(accumulating_kernel(100));
  EXPECT_EQ(light.occupancy, 1);
  EXPECT_GT(heavy.registers, 40);
  EXPECT_EQ(heavy.occupancy, 0.5);
  EXPECT_EQ(heavy.spill_bytes, 0);
  EXPECT_EQ(spilling.registers, 64);
  EXPECT_GE(spilling.spill_bytes, (100 - 64) * 4);
  EXPECT_EQ(lowered(accumulating_kernel(40), "mali-g72").occupancy, 1);
}

TEST(Occupancy, AWholeWorkgroupMustFit) {
  const Variant variant = lowered(accumulating_kernel(40, 1024));
  EXPECT_EQ(variant.registers, 32);
  EXPECT_GT(variant.spill_bytes, 0);
}

TEST(Occupancy, SharedMemoryLimitsWorkgroupsWhereItIsOnChip) {
  const auto module =
      compute_shader("tile[id] = floats[id]; barrier(); results[id] = tile[id + 1];", 64,
                     "shared float tile[4096];");
  const Variant adreno = lowered(module, "adreno-730");
  EXPECT_EQ(adreno.resident_warps * adreno.warp_width, 2 * 64);
  EXPECT_EQ(lowered(module, "mali-g78").occupancy, 1);
}

TEST(Breakdown, LinesAndBlocksAddUpToTheTotal) {
  const ShaderCore core = core_of("mali-g78");
  const Variant variant = lowered(fragment_shader(R"(
      colour = a * b;
      if (a.x > 0.0) colour += texture(image, b.xy);
      colour = inversesqrt(colour);)"));
  const StaticCycles cycles = static_cycles(variant, core);
  EXPECT_EQ(cycles.total[Unit::kTexture], 0.25);
  EXPECT_EQ(cycles.shortest[Unit::kTexture], 0);
  EXPECT_EQ((*cycles.longest)[Unit::kTexture], 0.25);
  for (const auto& shares : {cost_by_line(variant, core), cost_by_block(variant, core)}) {
    EXPECT_GE(shares.size(), 3);
    for (const Unit unit : kUnits) {
      double sum = 0;
      for (const CostShare& share : shares) sum += share.cycles[unit];
      EXPECT_NEAR(sum, cycles.total[unit], 1e-9);
    }
  }
}

}  // namespace
}  // namespace tilecast::shader
