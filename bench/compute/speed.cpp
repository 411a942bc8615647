// How long the models themselves take.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>

#include "base/files.h"
#include "bench/compute/benchmarks.h"
#include "gpu/presets.h"
#include "report/compute/kernel_study.h"
#include "shader_model/skeleton/search/projection.h"

namespace tilecast::bench {
namespace {

// Of the fastest repeat. `run` returns a remark.
void print_time(std::string_view name, int repeats, const auto& run) {
  double wall_ms = HUGE_VAL;
  double cpu_ms = HUGE_VAL;
  std::string remark;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    remark = run();
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
    wall_ms = std::min(wall_ms, wall.count());
    cpu_ms = std::min(cpu_ms, 1e3 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
  }
  fmt::print("{:<42}{:>9.1f}{:>9.1f}  {}\n", name, wall_ms, cpu_ms, remark);
}

}  // namespace

void time_compute_commands() {
  constexpr int kKernelRepeats = 5;
  const Gpu gpu = load_gpu(kDefaultGpu);
  fmt::print("{:<42}{:>9}{:>9}\n", "", "wall ms", "CPU ms");
  print_time("starting the GLSL compiler", 1, [] {
    shader::compile_glsl("#version 450\nvoid main() {}", shader::Stage::kCompute);
    return "once in a process";
  });
  const std::pair<const char*, std::vector<std::string>> gemms[] = {
      {"an element in each thread", {"MWG=16", "NWG=16", "NDIMC=16"}},
      {"4x8 in vectors", {"MWG=64", "NWG=64", "VWM=4", "VWN=4"}},
      {"4x8 through shared memory", {"MWG=64", "NWG=64", "VWM=4", "VWN=4", "SA=1", "SB=1"}}};
  for (const auto& [name, defines] : gemms) {
    const report::KernelRequest request{
        .source = {.file = "examples/kernels/gemm.comp", .defines = defines},
        .groups = "1024 / MWG, 1024 / NWG",
        .push_constants = {"1024, 2, 2"}};
    print_time(fmt::format("1024^3 gemm, {}", name), kKernelRepeats, [&] {
      return fmt::format("{:.1f} ms on the GPU",
                         report::study_kernel(request, gpu).variants[0].time_ms);
    });
  }
  for (const char* name : {"matrix_multiply", "stencil", "sparse_gather"}) {
    print_time(fmt::format("project {}", name), 1, [&] {
      const std::string text = read_file(fmt::format("examples/skeletons/{}.skel", name));
      const skeleton::Projection projection = project(skeleton::parse_skeleton(text, name), gpu);
      return fmt::format("{} layouts, the best {:.2f} ms", projection.nests[0].scored,
                         projection.kernel_ms);
    });
  }
}

}  // namespace tilecast::bench
