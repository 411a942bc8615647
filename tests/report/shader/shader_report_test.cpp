#include "report/shader/shader_report.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "gpu/presets.h"
#include "report/shader/shader_source.h"
#include "shader_model/ir/module.h"

namespace tilecast::report {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kTransform = R"(#version 450
layout(push_constant) uniform Uniforms { mat4 matrix; };
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 passed_on;
void main() {
  gl_Position = matrix * position;
  passed_on = position;
})";

constexpr std::string_view kTaps = R"(#version 450
layout(constant_id = 3) const int kTaps = 1;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 colour;
void main() {
  colour = vec4(0);
  for (int tap = 0; tap < kTaps * REPEATS; ++tap) colour += texture(image, at + tap);
  if (colour.a < 0.5) discard;
})";

class ShaderReport : public testing::Test {
 protected:
  ShaderSubject subject(const std::string& name, std::string_view source,
                        const ShaderFileOptions& options = {}) const {
    write_file(folder_.path() / name, source);
    return shader_from_file(folder_.path() / name, options);
  }

  static nlohmann::json json_of(const ShaderSubject& shader, const std::vector<std::string>& gpus) {
    std::vector<ShaderAnalysis> analyses;
    analyses.reserve(gpus.size());
    for (const std::string& gpu : gpus) analyses.push_back(analyse_shader(shader, load_gpu(gpu)));
    return nlohmann::json::parse(shader_json(shader, analyses));
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(ShaderReport, GivesCyclesForOneThreadAtNominalRates) {
  const auto variants = json_of(subject("a.vert", kTransform), {"mali-g78"})["variants"];
  ASSERT_EQ(variants.size(), 2);
  EXPECT_EQ(variants[0]["name"], "position");
  EXPECT_EQ(variants[0]["total_cycles"], nlohmann::json::parse(R"(
      {"arithmetic": 0.5, "load_store": 2, "varying": 0, "texture": 0})"));
  EXPECT_EQ(variants[1]["name"], "varying");
  EXPECT_GE(variants[1]["registers"], 4);
}

TEST_F(ShaderReport, SplitsAVertexShaderAsEachFamilyDoes) {
  const auto gpus = json_of(subject("a.vert", kTransform), {"adreno-750", "apple-m1"})["gpus"];
  EXPECT_EQ(gpus[0]["variants"][0]["name"], "position");
  EXPECT_EQ(gpus[0]["variants"][1]["name"], "main");
  EXPECT_EQ(gpus[1]["variants"].size(), 1);
}

TEST_F(ShaderReport, TakesDefinesAndConstants) {
  const auto json =
      json_of(subject("taps.glsl", kTaps,
                      {.defines = {"REPEATS=2"}, .constants = {"3=4"}, .stage = "frag"}),
              {"mali-g78"});
  EXPECT_EQ(json["variants"][0]["total_cycles"]["texture"], 8 * 0.25);
  EXPECT_TRUE(json["late_depth_test"].empty());
  EXPECT_EQ(json["late_depth_update"].size(), 1);
}

TEST_F(ShaderReport, TheTextQuotesTheCostliestLine) {
  const ShaderSubject shader = subject("taps.frag", kTaps, {.defines = {"REPEATS=4"}});
  const std::array analyses{analyse_shader(shader, load_gpu("mali-g78"))};
  const std::string text = shader_text(shader, analyses, {.columns = 200});
  EXPECT_THAT(text, testing::ContainsRegex("texture *\n +taps.frag:8 .*colour \\+= texture"));
  EXPECT_THAT(text, HasSubstr("this shader"));
  EXPECT_THAT(text, HasSubstr("discards"));
}

TEST_F(ShaderReport, RefusesBadInputByItsCause) {
  const auto refusal = [&](const ShaderFileOptions& options, const std::string& cause) {
    EXPECT_THAT([&] { subject("taps.frag", kTaps, options); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refusal({}, "REPEATS");
  refusal({.constants = {"3"}}, "ID=VALUE");
  refusal({.stage = "geometry"}, "geometry");
  refusal({.what_ifs = {{.edit = Edit::kMsaa, .value = "4"}}}, "needs a frame");
}

TEST_F(ShaderReport, AShaderInAFrameHasItsSampledCounts) {
  const ShaderSubject file = subject("taps.frag", kTaps, {.defines = {"REPEATS=1"}});
  auto profile = std::make_shared<shader::ShaderProfile>();
  shader::BlockProfile once{.runs_per_thread = 1};
  once.runs_per_warp.fill(1);
  profile->blocks.assign(file.module->blocks.size(), once);
  const auto& instructions = file.module->instructions;
  const auto sample =
      std::ranges::find(instructions, shader::Op::kSample, &shader::Instruction::op);
  profile->textures = {
      {.instruction = static_cast<uint32_t>(sample - instructions.begin()), .levels = 2}};
  Workload workload{.shaders = {{.name = "taps", .module = file.module}}};
  workload.passes.push_back({.kind = PassKind::kCompute, .name = "filter"});
  workload.passes[0].dispatches = {
      {.name = "small", .groups = {1, 1, 1}, .kernel = {0, profile}},
      {.name = "large", .groups = {999, 9, 1}, .kernel = {0, profile}}};
  const Gpu gpu = load_gpu("mali-g78");

  const auto json = json_of(shader_from_frame(workload, {}, gpu), {gpu.name});
  EXPECT_EQ(json["used_by"], "dispatch 0.1, large");
  EXPECT_EQ(json["variants"][0]["total_cycles"]["texture"], 0.25);
  EXPECT_EQ(json["variants"][0]["sampled_cycles"]["texture"], 0.5);
  EXPECT_EQ(shader_from_frame(workload, {.target = "small"}, gpu).used_by, "dispatch 0.0, small");
  EXPECT_THROW(shader_from_frame(workload, {.stage = "vertex"}, gpu), InputError);
}

}  // namespace
}  // namespace tilecast::report
