// The histogram's component model against the device that a description was calibrated on.
// Calibration runs no histogram, so every configuration is new to the model.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/compute/benchmarks.h"
#include "gpu/presets.h"
#include "report/compute/measurement.h"
#include "shader_model/component/operation_time.h"

namespace tilecast::bench {
namespace {

std::vector<std::vector<std::string>> histogram_configurations() {
  constexpr int kMostSharedBins = 4096;
  std::vector<std::vector<std::string>> configurations;
  for (const int bins : {16, 256, 4096, 65536}) {
    for (const int bulk : {8192, 262144}) {
      for (const char* input : {"uniform:0,1", "normal:0.5,0.05", "constant:0.5"}) {
        for (int shared = 0; shared <= (bins <= kMostSharedBins ? 1 : 0); ++shared) {
          configurations.push_back({"values=262144", fmt::format("bins={}", bins),
                                    fmt::format("bulk={}", bulk), fmt::format("input={}", input),
                                    fmt::format("shared={}", shared)});
        }
      }
    }
  }
  return configurations;
}

}  // namespace

void compare_histograms(const ComputeSettings& settings) {
  const Gpu gpu = load_gpu(settings.input);
  const auto meter = device::open_meter(gpu.device_name);
  const std::vector<std::vector<std::string>> configurations = histogram_configurations();
  fmt::print("{:<68}{:>13}{:>12}{:>8}{:>8}\n", meter->device_name(), "predicted ms", "measured ms",
             "error", "spread");
  double error_sum = 0;
  double worst_error = 0;
  int count = 0;
  for (size_t index = 0; index < configurations.size(); index += settings.stride, ++count) {
    const component::Operation operation =
        component::load_operation("examples/operations/histogram.toml", configurations[index]);
    const double predicted_ms = operation_time(operation, gpu).time_ms;
    const device::Timing measured = report::measure_operation(operation, gpu, *meter);
    const double error = 100 * (predicted_ms / measured.time_ms - 1);
    fmt::print("{:<68}{:>13.2f}{:>12.2f}{:>+7.0f}%{:>7.0f}%\n",
               fmt::to_string(fmt::join(configurations[index], " ")), predicted_ms,
               measured.time_ms, error, 100 * measured.spread);
    error_sum += std::abs(error);
    worst_error = std::max(worst_error, std::abs(error));
  }
  fmt::print("{} configurations: mean error {:.1f}%, worst {:.1f}%\n", count, error_sum / count,
             worst_error);
}

}  // namespace tilecast::bench
