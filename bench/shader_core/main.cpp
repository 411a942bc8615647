// Holds the shader-core model against published measurements, and its two modes against each other.
#include <fmt/core.h>

#include <exception>

#include "bench/shader_core/figures.h"

int main(int argc, char** argv) {
  using namespace tilecast::bench;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool each_row = std::erase(arguments, "--rows") > 0;
  if (arguments.size() < 2) {
    fmt::print(stderr, "usage: shader_core_bench [--rows] SHARED FLUTTER_ENGINE [CAPTURE...]\n");
    return 2;
  }
  try {
    const Settings settings{std::filesystem::path(arguments[0]) / "reference", each_row};
    compare_with_offline_compiler(settings, arguments[1]);
    compare_fma_chains(settings);
    compare_apple_occupancy(settings);
    compare_apple_instruction_costs(settings);
    if (arguments.size() > 2) compare_timing_modes(settings, std::span(arguments).subspan(2));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "shader_core_bench: {}\n", error.what());
    return 2;
  }
}
