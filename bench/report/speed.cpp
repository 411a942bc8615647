// report_bench INPUT...: what reports add to the analysis of a frame, in CPU time on one thread.
#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <filesystem>

#include "capture/launch/input.h"
#include "gpu/presets.h"
#include "report/exports/json.h"
#include "report/text/pages.h"

namespace tilecast::report {
namespace {

constexpr int kRuns = 7;

// Keeps the shortest of the times that it has taken.
struct Stopwatch {
  double best_ms = HUGE_VAL;

  auto time(const auto& work) {
    const std::clock_t start = std::clock();
    auto result = work();
    best_ms = std::min(best_ms, 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC);
    return result;
  }
};

void measure(const std::string& input) {
  const CaptureFile capture = open_input(input);
  const Gpu gpu = load_gpu(kDefaultGpu);
  const std::vector<Axis> axes = {parse_axis("cores=1..8"), parse_axis("clock_mhz=400..1100:100"),
                                  parse_axis("dram_gb_per_s=10..40:10")};
  Stopwatch analysis, pricing, json, advice, page, sweeping;
  size_t draws = 0;
  size_t points = 0;
  for (int run = 0; run < kRuns; ++run) {
    const AnalysedFrame frame = analysis.time([&] { return analyse_frame(capture.frame(0), {}); });
    PricingCache cache;
    const Estimate estimate = pricing.time([&] { return price(frame.workload, gpu, cache); });
    RangeSummary range;
    range.add(0, estimate);
    json.time(
        [&] { return EstimateJson(gpu, {}).add(report_on(frame, gpu, estimate, cache, {})); });
    const ReportRequest request{.findings = 3};
    const FrameReport report =
        advice.time([&] { return report_on(frame, gpu, estimate, cache, request); });
    page.time([&] { return estimate_page(report, range, {}); });
    points = sweeping.time([&] {
      Sweep sweep({input}, {gpu}, axes);
      sweep.add_frame(0, frame.workload);
      return sweep.point_count();
    });
    draws = select_frame(frame.workload).draws.size();
  }
  fmt::print("| {} | {} | {:.1f} | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.3f} |\n",
             std::filesystem::path(input).stem().string(), draws, analysis.best_ms, pricing.best_ms,
             json.best_ms, advice.best_ms, page.best_ms, sweeping.best_ms / points);
}

}  // namespace
}  // namespace tilecast::report

int main(int argc, char** argv) try {
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  fmt::print(
      "| input | draws | analysis, ms | first price | JSON | top three fixes | page "
      "| sweep, each configuration |\n|-|-:|-:|-:|-:|-:|-:|-:|\n");
  for (int i = 1; i < argc; ++i) tilecast::report::measure(argv[i]);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
