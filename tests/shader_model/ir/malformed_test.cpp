#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <spirv-tools/libspirv.hpp>

#include "base/error.h"
#include "shader_model/exec/executor.h"
#include "shader_model/exec/profile_recorder.h"
#include "shader_model/glsl/glsl.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader {
namespace {

class NothingBound final : public Bindings {
 public:
  std::span<const std::byte> push_constants() const override { return {}; }
  BufferBinding buffer(BindingPoint /*point*/) const override { return {}; }
  BufferBinding buffer_at(uint64_t /*device_address*/) const override { return {}; }
  const Texture* texture(BindingPoint /*point*/) const override { return nullptr; }
  Sampler sampler(BindingPoint /*point*/) const override { return {}; }
};

Spirv varied_shader() {
  return compile_glsl(R"(#version 460
    layout(location = 0) in vec4 v;
    layout(location = 0) out vec4 o;
    layout(binding = 0) uniform U { mat3 m; vec4 lights[8]; int n; };
    layout(binding = 1) buffer S { uint count; vec2 list[]; };
    layout(binding = 2) uniform sampler2D image;
    float f(inout vec2 p, float x) { if (x > 1) return x; p = p.yx; return atan(p.x, x); }
    void main() {
      vec2 p = v.xy;
      float x[20];
      for (int i = 0; i < 3; ++i) o[i] = texture(image, p + i).x;
      for (int i = 0; i < n; ++i) { if (lights[i].x > v.z) break; x[i] = f(p, lights[i].y); }
      switch (n) { case 1: discard; case 2: o.xyz *= inverse(m); default: o.w = x[int(v.w)]; }
      list[atomicAdd(count, 1)] = dFdx(p);
    })",
                      Stage::kFragment, {.debug_lines = false});
}

// Returns false if the module is refused. Anything but an InputError fails the test.
bool survives(const Spirv& spirv) {
  try {
    const auto module = parse_spirv(std::as_bytes(std::span(spirv)), {});
    Demand demand{.discards = true, .profile = true, .stores = true};
    for (uint32_t index = 0; index < module->interface.outputs.size(); ++index)
      demand.outputs.push_back(index);
    const NothingBound bindings;
    ProfileRecorder recorder(*module);
    Executor executor;
    executor.load(*shader::bind(compile(module, demand), bindings));
    executor.run({.lanes = 4, .recorder = &recorder});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

auto refusal(const std::string& message) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(message));
}

// Parses a compute shader from its declarations and the text after its entry point's first label.
auto parsing(const std::string& declarations, const std::string& code) {
  Spirv spirv;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_2)
                  .Assemble(R"(
    OpEntryPoint GLCompute %main "main"
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    )" + declarations + "\n%main = OpFunction %void None %function\n%start = OpLabel\n" +
                                code,
                            &spirv));
  return [spirv] { parse_spirv(std::as_bytes(std::span(spirv)), {}); };
}

TEST(MalformedSpirv, EveryTruncationIsRefused) {
  const Spirv whole = varied_shader();
  ASSERT_TRUE(survives(whole));
  for (size_t size = 0; size < whole.size(); ++size) {
    ASSERT_FALSE(survives({whole.begin(), whole.begin() + size})) << size;
  }
}

TEST(MalformedSpirv, ChangedWordsAreRefusedOrRun) {
  const Spirv whole = varied_shader();
  const uint32_t id_bound = whole[3];
  std::mt19937 random(1);
  int accepted = 0;
  constexpr int kTrials = 3000;
  for (int trial = 0; trial < kTrials; ++trial) {
    Spirv changed = whole;
    uint32_t& word = changed[random() % changed.size()];
    word = trial % 2 == 0 ? random() % id_bound : word ^ 1U << random() % 32;
    accepted += survives(changed) ? 1 : 0;
  }
  EXPECT_GT(accepted, kTrials / 20);
  EXPECT_LT(accepted, kTrials / 2);
}

TEST(MalformedSpirv, RecursionIsRefused) {
  EXPECT_THAT(parsing("", "%call = OpFunctionCall %void %main\nOpReturn\nOpFunctionEnd"),
              refusal("recurse"));
}

TEST(MalformedSpirv, AJumpBackwardsOutsideALoopIsRefused) {
  EXPECT_THAT(parsing("", "OpBranch %again\n%again = OpLabel\nOpBranch %again\nOpFunctionEnd"),
              refusal("not structured"));
}

TEST(MalformedSpirv, ExponentialInliningIsRefused) {
  std::string code;
  for (int depth = 0; depth < 50; ++depth) {
    code += fmt::format(R"(%a{0} = OpFunctionCall %void %f{0}
      %b{0} = OpFunctionCall %void %f{0}
      OpReturn
      OpFunctionEnd
      %f{0} = OpFunction %void None %function
      %l{0} = OpLabel
      )",
                        depth);
  }
  EXPECT_THAT(parsing("", code + "OpReturn\nOpFunctionEnd"), refusal("too large"));
}

TEST(MalformedSpirv, HugeArraysAreRefused) {
  const std::string array =
      "%many = OpConstant %uint 1000000000\n%array = OpTypeArray %uint %many\n";
  const std::string end = "OpReturn\nOpFunctionEnd";
  EXPECT_THAT(parsing(array + "%zeros = OpConstantNull %array", end), refusal("too large"));
  EXPECT_THAT(
      parsing(array + "%pointer = OpTypePointer Private %array\n%x = OpVariable %pointer Private",
              end),
      refusal("private arrays"));
}

TEST(MalformedSpirv, AMissingEntryPointIsNamed) {
  const Spirv spirv = varied_shader();
  EXPECT_THAT([&] { parse_spirv(std::as_bytes(std::span(spirv)), {.name = "other"}); },
              refusal("no entry point 'other'"));
}

}  // namespace
}  // namespace tilecast::shader
