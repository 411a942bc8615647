#include <fmt/core.h>

#include <algorithm>

#include "bench/shader_core/figures.h"
#include "gpu/presets.h"
#include "report/fit/csv.h"
#include "shader_model/cost/conditions.h"
#include "shader_model/exec/workgroup.h"
#include "tests/shader_model/cost/count_bindings.h"

namespace tilecast::bench {
namespace {

constexpr std::array<std::string_view, 5> kKernelColumns = {"kernel", "precision", "problem_size",
                                                            "parameters", "time_ms"};
constexpr uint32_t kGroupThreads = 128;  // the table does not give it

constexpr std::string_view kFmaChainsKernel = R"(#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = GROUP_THREADS) in;
layout(push_constant) uniform Uniforms { int rounds; };
layout(binding = 0) readonly buffer Factors { STORED factors[]; };
layout(binding = 1) readonly buffer Terms { STORED terms[]; };
layout(binding = 2) writeonly buffer Results { STORED results[]; };
void main() {
  const uint thread = gl_GlobalInvocationID.x;
  const WORKING factor = WORKING(factors[thread]);
  const WORKING term = WORKING(terms[thread]);
  WORKING sums[CHAINS];
  for (int chain = 0; chain < CHAINS; ++chain) sums[chain] = WORKING(chain);
  for (int round = 0; round < rounds; ++round)
    for (int step = 0; step < 16; ++step)
      for (int chain = 0; chain < CHAINS; ++chain)
        sums[chain] = sums[chain] * factor + term * WORKING(chain + 1);
  for (int chain = 0; chain < CHAINS; ++chain) results[thread * CHAINS + chain] = STORED(sums[chain]);
})";

// From text such as "WIDTH=1 CHAINS=4".
uint32_t setting(const std::string& text, const std::string& name) {
  return std::stoul(text.substr(text.find(name + "=") + name.size() + 1));
}

double kernel_ms(const std::shared_ptr<const shader::Module>& module, uint32_t threads, int rounds,
                 const Gpu& gpu) {
  const shader::ShaderProfile profile = shader::profile_dispatch(
      module, shader::CountBindings(rounds), {threads / kGroupThreads, 1, 1});
  const shader::Variant variant =
      shader::lower(*module, shader::VariantKind::kMain, gpu.core.rules);
  const shader::CoreTime time = shader::core_time(
      shader::summarise(variant, gpu.core.rules, {&profile}), gpu.core, memory_conditions(gpu));
  const double warps = static_cast<double>(threads) / variant.warp_width;
  return std::max(warps / gpu.cores * time.cycles_per_warp * cycle_ms(gpu),
                  warps * (time.loads.dram + time.stores.dram) / dram_bytes_per_ms(gpu));
}

}  // namespace

void compare_fma_chains(const Settings& settings) {
  const Gpu gpu = load_gpu("tensor-g2");  // the Pixel 7a's
  const report::CsvTable table(settings.reference / "kernel_times.csv", kKernelColumns);
  Errors errors;
  for (size_t row = 0; row < table.size(); ++row) {
    if (table.text(row, "kernel") != "FmaChains") continue;
    const std::string text = table.text(row, "problem_size") + " " + table.text(row, "parameters");
    const uint32_t width = setting(text, "WIDTH");
    const std::string stored = width == 1 ? "float" : fmt::format("vec{}", width);
    const std::string half = width == 1 ? "float16_t" : "f16" + stored;
    const auto module = compile_module(
        kFmaChainsKernel, shader::Stage::kCompute,
        {"STORED=" + stored, "WORKING=" + (table.text(row, "precision") == "fp16" ? half : stored),
         fmt::format("CHAINS={}", setting(text, "CHAINS")),
         fmt::format("GROUP_THREADS={}", kGroupThreads)});
    const double time_ms = kernel_ms(module, setting(text, "threads"), setting(text, "LOOPS"), gpu);
    const double error = errors.add(time_ms, table.number(row, "time_ms"));
    if (settings.each_row) {
      fmt::print("{} {:<48}{:8.2f} ms {:+6.1f}%\n", table.text(row, "precision"), text, time_ms,
                 error);
    }
  }
  fmt::print("FmaChains, Mali-G710 with {} cores at {} MHz\n  {}\n", gpu.cores, gpu.clock_mhz,
             errors.summary());
}

}  // namespace tilecast::bench
