#include <fmt/core.h>

#include <cstdio>
#include <map>

#include "bench/shader_core/figures.h"
#include "gpu/presets.h"
#include "report/fit/csv.h"
#include "shader_model/cost/breakdown.h"

namespace tilecast::bench {
namespace {

constexpr std::array<std::string_view, 3> kMicrobenchmarkColumns = {"gpu", "benchmark", "value"};
constexpr int kChainSteps = 32 * 32;
constexpr int kSchedulers = 4;  // the table gives the cycles of one

constexpr std::string_view kChainsShader = R"(#version 450
#extension GL_EXT_control_flow_attributes : require
layout(push_constant) uniform Uniforms { float scale; float offset; };
layout(location = 0) in vec4 start;
layout(location = 0) out vec4 result;
void main() {
  result = start;
  [[unroll]] for (int outer = 0; outer < 32; ++outer)
    [[unroll]] for (int inner = 0; inner < 32; ++inner)
      [[unroll]] for (int chain = 0; chain < CHAINS; ++chain)
        result[chain] = result[chain] * scale + offset;
})";

// One operation on vectors of four, as the source measured them.
constexpr std::string_view kOperationShader = R"(#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) flat in T a;
layout(location = 1) flat in T b;
layout(location = 2) flat in T c;
layout(location = 0) out T result;
void main() {
  T high, low;
  result = T(OPERATION);
})";

// By the name in the table. Where a row stands for several built-ins, it is the first.
const std::map<std::string, std::string> kOperations = {
    {"add", "a + b"},
    {"mul", "a * b"},
    {"muladd", "a * b + c"},
    {"fma", "fma(a, b, c)"},
    {"div", "a / b"},
    {"mod.fp32", "mod(a, b)"},
    {"mod", "a % b"},
    {"length", "length(a)"},
    {"distance", "distance(a, b)"},
    {"normalize", "normalize(a)"},
    {"bitcast", "uintBitsToFloat(floatBitsToUint(a))"},
    {"floattoint", "intBitsToFloat(ivec4(a))"},
    {"inttofloat", "vec4(floatBitsToInt(a))"},
    {"abs", "abs(a)"},
    {"min_max", "min(a, b)"},
    {"clamp_unorm", "clamp(a, 0.0, 1.0)"},
    {"clamp_snorm", "clamp(a, -1.0, 1.0)"},
    {"clamp", "clamp(a, b, c)"},
    {"clamp_const", "clamp(a, 0, 100)"},
    {"dot", "dot(a, b)"},
    {"cross", "vec4(cross(a.xyz, b.xyz), a.w)"},
    {"sign_signorzero", "sign(a)"},
    {"step", "step(a, b)"},
    {"smoothstep", "smoothstep(0.25, 0.75, a)"},
    {"invsqrt", "inversesqrt(a)"},
    {"sqrt", "sqrt(a)"},
    {"cbrt", "pow(a, vec4(1.0 / 3.0))"},
    {"lerp", "mix(a, b, c)"},
    {"exp_exp2", "exp(a)"},
    {"log_log2", "log(a)"},
    {"floor_fract_ceil_roundeven_trunc", "floor(a)"},
    {"round", "round(a)"},
    {"sin_cos", "sin(a)"},
    {"tan", "tan(a)"},
    {"atan", "atan(a)"},
    {"shift_const", "a << 3"},
    {"shift", "a << b"},
    {"and", "a & b"},
    {"or", "a | b"},
    {"xor", "a ^ b"},
    {"bitcount", "bitCount(a)"},
    {"findlsb", "findLSB(a)"},
    {"findmsb", "findMSB(a)"},
    {"mulextended.i32", "(imulExtended(a, b, high, low), high + low)"},
    {"mulextended.u32", "(umulExtended(a, b, high, low), high + low)"},
    {"addcarry_subborrow", "uaddCarry(a, b, high) + high"}};

const std::map<std::string, std::string> kVectorTypes = {
    {"fp32", "vec4"}, {"fp16", "f16vec4"}, {"i32", "ivec4"}, {"u32", "uvec4"}};

shader::Variant lower_fragment(std::string_view source, std::vector<std::string> defines,
                               const ShaderCore& core) {
  const auto module = compile_module(source, shader::Stage::kFragment, std::move(defines));
  return shader::lower(*module, shader::VariantKind::kMain, core.rules);
}

}  // namespace

void compare_apple_occupancy(const Settings& settings) {
  const ShaderCore core = load_gpu("apple-m1").core;
  Errors closed_form;
  Errors detailed;
  const report::CsvTable table(settings.reference / "microbenchmarks.csv", kMicrobenchmarkColumns);
  for (size_t row = 0; row < table.size(); ++row) {
    uint32_t warps = 0;
    uint32_t chains = 0;
    const std::string name = table.text(row, "benchmark");
    if (std::sscanf(name.c_str(), "ffma32_vs_occupancy.%u_simds.ilp%u", &warps, &chains) != 2) {
      continue;
    }
    shader::Variant variant =
        lower_fragment(kChainsShader, {fmt::format("CHAINS={}", chains)}, core);
    variant.resident_warps = warps;
    const double scale = static_cast<double>(kSchedulers) / (kChainSteps * chains);
    const double cycles =
        shader::core_time(shader::summarise(variant, core.rules), core).cycles_per_warp * scale;
    const double measured = table.number(row, "value");
    const double error = closed_form.add(cycles, measured);
    detailed.add(shader::detailed_core_time(variant, core, {}).cycles_per_warp * scale, measured);
    if (settings.each_row)
      fmt::print("{:<40}{:6.2f} {:6.2f} {:+6.1f}%\n", name, cycles, measured, error);
  }
  fmt::print("Apple M1, multiply-adds against occupancy\n  closed form  {}\n  detailed     {}\n",
             closed_form.summary(), detailed.summary());
}

void compare_apple_instruction_costs(const Settings& settings) {
  constexpr std::string_view kPrefix = "instruction_cost.";
  constexpr int kComponents = 4;
  const ShaderCore core = load_gpu("apple-m1").core;
  Errors errors;
  const report::CsvTable table(settings.reference / "microbenchmarks.csv", kMicrobenchmarkColumns);
  for (size_t row = 0; row < table.size(); ++row) {
    if (table.text(row, "gpu") != "Apple M1" || !table.text(row, "benchmark").starts_with(kPrefix))
      continue;
    const std::string name = table.text(row, "benchmark").substr(kPrefix.size());
    const size_t dot = name.find('.');
    const std::string& operation =
        kOperations.at(kOperations.contains(name) ? name : name.substr(0, dot));
    const shader::Variant variant = lower_fragment(
        kOperationShader, {"T=" + kVectorTypes.at(name.substr(dot + 1)), "OPERATION=" + operation},
        core);
    const double cost = shader::by_pipe(shader::static_cycles(variant, core).total).arithmetic *
                        core.fma.per_cycle / kComponents;
    const double measured = table.number(row, "value");
    const double error = errors.add(cost, measured);
    if (settings.each_row)
      fmt::print("{:<40}{:6.2f} {:6.2f} {:+6.1f}%\n", name, cost, measured, error);
  }
  fmt::print("Apple M1, instruction costs\n  {}\n", errors.summary());
}

}  // namespace tilecast::bench
