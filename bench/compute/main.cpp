// Holds the compute models against measurements, and times them.
#include <fmt/core.h>

#include <exception>
#include <stdexcept>

#include "bench/compute/benchmarks.h"

namespace {

constexpr std::string_view kUsage =
    "usage, from the project's root:\n"
    "  compute_bench xgemm SHARED|TABLE.csv [--gpu G] [--set KEY=VALUE] [--fit KEY] [--every N] "
    "[--rows]\n"
    "  compute_bench histogram CALIBRATED.toml [--every N]\n"
    "  compute_bench speed";

tilecast::bench::ComputeSettings parse_settings(std::vector<std::string> arguments) {
  tilecast::bench::ComputeSettings settings{.each_row = std::erase(arguments, "--rows") > 0};
  if (arguments.size() % 2 == 0) throw std::runtime_error(std::string(kUsage));
  settings.input = arguments[0];
  if (std::filesystem::is_directory(settings.input))
    settings.input += "/reference/kernel_times.csv";
  for (size_t index = 1; index < arguments.size(); index += 2) {
    const std::string& value = arguments[index + 1];
    if (arguments[index] == "--gpu") {
      settings.gpu = value;
    } else if (arguments[index] == "--set") {
      settings.settings.push_back(value);
    } else if (arguments[index] == "--fit") {
      settings.fitted_keys.push_back(value);
    } else if (arguments[index] == "--every") {
      settings.stride = std::max(std::stoi(value), 1);
    } else {
      throw std::runtime_error(std::string(kUsage));
    }
  }
  return settings;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace tilecast::bench;
  try {
    const std::string_view name = argc > 1 ? argv[1] : "";
    if (name == "xgemm") {
      compare_xgemm(parse_settings({argv + 2, argv + argc}));
    } else if (name == "histogram") {
      compare_histograms(parse_settings({argv + 2, argv + argc}));
    } else if (name == "speed") {
      time_compute_commands();
    } else {
      throw std::runtime_error(std::string(kUsage));
    }
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "compute_bench: {}\n", error.what());
    return 2;
  }
}
