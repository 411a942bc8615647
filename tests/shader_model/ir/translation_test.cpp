// What the IR looks like. What it computes is tested with the interpreter.

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>

#include "shader_model/glsl/glsl.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

Module translate(const std::string& source, Stage stage = Stage::kFragment) {
  const Spirv spirv = compile_glsl("#version 460\n" + source, stage);
  return *parse_spirv(std::as_bytes(std::span(spirv)), {});
}

Module translate_body(const std::string& statements) {
  return translate(R"(layout(location = 0) in vec4 v; layout(location = 0) out float o;
    layout(binding = 0) uniform U { vec4 u; int n; }; void main() {)" +
                   statements + "}");
}

// The instructions that run for each thread, apart from inputs and outputs.
std::vector<Op> work_of(const Module& module) {
  std::vector<Op> ops;
  for (const Instruction& instruction :
       std::span(module.instructions).subspan(module.blocks[0].end)) {
    if (instruction.op > Op::kOutput) ops.push_back(instruction.op);
  }
  return ops;
}

const Instruction& find_op(const Module& module, Op op) {
  return *std::ranges::find(module.instructions, op, &Instruction::op);
}

TEST(Translation, FoldsSharesAndDropsWork) {
  EXPECT_THAT(
      work_of(translate_body("vec4 dead = sin(v); float two = 2; o = v.x * (two - 1) + 0;")),
      IsEmpty());
  EXPECT_THAT(work_of(translate_body("o = v.x * v.y + v.y * v.x;")),
              ElementsAre(Op::kFMul, Op::kFAdd));
  EXPECT_THAT(work_of(translate_body("o = clamp(v.x, 0, 1);")), ElementsAre(Op::kSaturate));
  EXPECT_THAT(work_of(translate_body("precise float x = v.x * 0; o = x;")), ElementsAre(Op::kFMul));
}

TEST(Translation, CastsOfHalvesCancelThroughSelectsAndLoops) {
  const Module module = translate(R"(#extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(location = 0) in vec2 v;
    layout(location = 0) out float o;
    void main() {
      uint16_t bits = 0x3C00us;
      while (uint16BitsToFloat16(bits) < v.x) {
        uint16_t more = float16BitsToUint16(uint16BitsToFloat16(bits) * 3.0hf);
        bits = v.y > 0 ? more : 0x7000us;
      }
      o = uint16BitsToFloat16(bits);
    })");
  EXPECT_THAT(work_of(module),
              testing::Each(testing::Not(testing::AnyOf(Op::kHalfBits, Op::kBitsToHalf))));
  const Value start = module.operands_of(find_op(module, Op::kPhi))[0];
  EXPECT_EQ(std::bit_cast<float>(module.instructions[start].immediate), 1);
}

TEST(Translation, AVaryingThatIsOnlyNarrowedHasHalfPrecision) {
  const Module module = translate(R"(#extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(location = 0) in vec2 v;
    layout(location = 0) out float o;
    void main() { o = float16_t(v.x) * float16_t(v.y) + v.y; })");
  EXPECT_TRUE(module.interface.inputs[0].half_precision);
  EXPECT_FALSE(module.interface.inputs[1].half_precision);
}

TEST(Translation, HoistsUniformWorkOutOfBranches) {
  EXPECT_THAT(work_of(translate_body("o = 0; if (v.x > 0) o = length(u) * v.y;")),
              ElementsAre(Op::kFLess, Op::kFMul, Op::kPhi));
}

TEST(Translation, UnrollsShortLoopsSoThatArraysBecomeValues) {
  const Module module = translate_body(R"(float x[20];
    for (int i = 0; i < 20; ++i) x[i] = v.x * (i + 2);
    o = 0;
    for (int i = 0; i < 20; i += 5) o += x[i];)");
  EXPECT_EQ(module.blocks.size(), 2);
  EXPECT_EQ(module.scratch_bytes, 0);
  EXPECT_EQ(work_of(module).size(), 4 + 3);
}

TEST(Translation, KeepsLongAndDataDependentLoops) {
  const Module module = translate_body(R"(o = 0;
    for (int i = 0; i < 1000; ++i) for (int j = 0; j < n; ++j) o = o * v.x + i + j;)");
  ASSERT_EQ(module.loops.size(), 2);
  EXPECT_EQ(module.loops[1].parent, 0);
  const Block& test = module.blocks[module.loops[1].header];
  EXPECT_EQ(module.instructions[test.condition].uniformity, Uniformity::kWarp);
  EXPECT_EQ(test.rejoin, module.loops[1].end);
  EXPECT_EQ(find_op(module, Op::kFMul).uniformity, Uniformity::kLane);
}

TEST(Translation, GivesComputedIndicesSelectsATableOrScratch) {
  const std::string array = "float x[20]; for (int i = 0; i < 20; ++i) x[i] = ";
  EXPECT_EQ(std::ranges::count(work_of(translate_body("o = v[int(v.x)];")), Op::kSelect), 3);
  const Module constants = translate_body(array + "i; o = x[int(v.x)];");
  EXPECT_EQ(constants.table.size(), 20);
  EXPECT_EQ(constants.scratch_bytes, 0);
  EXPECT_EQ(translate_body(array + "v.y; o = x[int(v.x)];").scratch_bytes, 80);
}

TEST(Translation, KeepsAVectorLoadWholeAndTakesItsConstantOffset) {
  const Module module = translate(R"(layout(binding = 3) buffer B { vec4 head; vec4 data[]; };
    void main() { head = data[gl_LocalInvocationIndex + 2u]; })",
                                  Stage::kCompute);
  const MemoryAccess& access = module.memory_accesses[find_op(module, Op::kLoad).immediate];
  EXPECT_EQ(access.components, 4);
  EXPECT_EQ(access.offset_bytes, 48);
  EXPECT_FALSE(access.read_only);
  EXPECT_EQ(module.resources[access.resource].binding, 3);
  EXPECT_TRUE(module.interface.writes_memory);
}

TEST(Translation, KeepsPrecisionAndSourceLines) {
  const Module module = translate(R"(layout(location = 0) in mediump vec2 v;
    layout(location = 0) out vec2 o;
    void main() {
      highp float exact = v.y;
      o = vec2(sin(v.x), cos(exact));
    })");
  const Instruction& sine = find_op(module, Op::kSin);
  EXPECT_TRUE(is_half_precision(sine));
  EXPECT_FALSE(is_half_precision(find_op(module, Op::kCos)));
  EXPECT_EQ(module.source_lines[sine.source].line, 6);
  EXPECT_TRUE(
      module.source_files[module.source_lines[sine.source].file].text.starts_with("#version"));
  EXPECT_THAT(dump(module), testing::ContainsRegex("= sin.f32.relaxed %[0-9]+  ; line 6"));
}

TEST(Translation, ListsOnlyTheInputsReadAndTheOutputsWritten) {
  const Interface interface = translate(R"(
    layout(location = 1) in mat2 m;
    layout(location = 3, component = 2) in ivec2 i;
    layout(location = 4) out Block { flat int id; layout(location = 9) noperspective vec2 at[2]; } block;
    out float gl_ClipDistance[3];
    void main() { block.id = i.y; block.at[1].x = m[1].y; gl_ClipDistance[2] = gl_InstanceIndex; })",
                                        Stage::kVertex)
                                  .interface;
  const auto slot = [](BuiltIn built_in, uint32_t location, uint32_t component, bool integer,
                       Interpolation interpolation = Interpolation::kSmooth) {
    return FieldsAre(built_in, location, component, integer, false, interpolation, false, false);
  };
  EXPECT_THAT(interface.inputs,
              testing::UnorderedElementsAre(slot(BuiltIn::kNone, 2, 1, false),
                                            slot(BuiltIn::kNone, 3, 3, true),
                                            slot(BuiltIn::kInstanceIndex, 0, 0, true)));
  EXPECT_THAT(interface.outputs,
              testing::UnorderedElementsAre(
                  slot(BuiltIn::kNone, 4, 0, true, Interpolation::kFlat),
                  slot(BuiltIn::kNone, 10, 0, false, Interpolation::kNoPerspective),
                  slot(BuiltIn::kClipDistance, 0, 2, false)));
}

TEST(Translation, NotesWhatKeepsDepthTestsLate) {
  const Interface plain =
      translate_body("o = v.x; bool never = false; if (never) discard;").interface;
  EXPECT_FALSE(plain.discards || plain.writes_depth || plain.writes_memory ||
               plain.runs_per_sample);
  const Interface late = translate(R"(layout(depth_less) out float gl_FragDepth;
    void main() { if (gl_SampleID > 0) discard; gl_FragDepth = 0; gl_SampleMask[0] = gl_SampleMaskIn[0]; })")
                             .interface;
  EXPECT_TRUE(late.discards && late.writes_depth && late.writes_sample_mask &&
              late.reads_coverage && late.runs_per_sample);
  EXPECT_EQ(late.depth_layout, DepthLayout::kLess);
}

}  // namespace
}  // namespace tilecast::shader
