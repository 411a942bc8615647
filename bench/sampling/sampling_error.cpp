// How far sampled shading moves a frame's time from what shading every fragment gives.
//
//   sampling_bench CAPTURE.tcap...
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <exception>
#include <filesystem>
#include <span>

#include "capture/file/capture_file.h"
#include "frontend/analysis/analyse.h"
#include "gpu/presets.h"
#include "tile_model/price.h"

int main(int argc, char** argv) try {
  using namespace tilecast;
  if (argc < 2) throw std::runtime_error("usage: sampling_bench CAPTURE.tcap...");
  constexpr std::array kGpus = {"mali-g52",         "mali-g610", "adreno-750",
                                "powervr-bxm-4-64", "apple-m1",  "videocore-vii"};
  fmt::print("{:24}", "");
  for (const char* gpu : kGpus) fmt::print("{:>17}", gpu);
  double sum_percent = 0;
  for (const std::filesystem::path path : std::span(argv + 1, argc - 1)) {
    const Frame frame = CaptureFile(path).frame(0);
    const Workload sampled = analyse(frame);
    const Workload whole = analyse(frame, {.shade_every_fragment = true});
    PricingCache cache;
    fmt::print("\n{:24}", path.stem().string());
    for (const char* name : kGpus) {
      const Gpu gpu = load_gpu(name);
      const double percent =
          100 * (price(sampled, gpu, cache).time_ms / price(whole, gpu, cache).time_ms - 1);
      fmt::print("{:>+16.2f}%", percent);
      sum_percent += std::abs(percent);
    }
  }
  fmt::print("\nmean error {:.2f}%\n", sum_percent / (argc - 1) / kGpus.size());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
