#include <fmt/core.h>

#include <ctime>
#include <map>

#include "bench/shader_core/figures.h"
#include "capture/file/capture_file.h"
#include "frontend/analysis/analyse.h"
#include "gpu/presets.h"
#include "tile_model/price.h"

namespace tilecast::bench {
namespace {

constexpr std::array kOneOfEachFamily = {"mali-g52",         "mali-g78",     "mali-g610",
                                         "mali-g720",        "adreno-650",   "apple-m1",
                                         "powervr-bxm-4-64", "videocore-vii"};

struct TimedEstimate {
  Estimate estimate;
  double seconds = 0;
};

TimedEstimate timed_price(const Workload& workload, const Gpu& gpu, PricingCache& cache,
                          bool detailed) {
  const std::clock_t start = std::clock();
  Estimate estimate = price(workload, gpu, cache, {.detailed = detailed});
  return {std::move(estimate), static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
}

struct ModeErrors {
  Errors draws;
  Errors shaders;
  double closed_form_seconds = 0;
  double detailed_seconds = 0;
};

void compare_draws(const Settings& settings, const Estimate& closed_form, const Estimate& detailed,
                   const std::string& label, ModeErrors& errors) {
  constexpr double kNotablePercent = 5;
  const auto compare_shader = [&](const ShaderEstimate& ours, const ShaderEstimate& truth,
                                  const std::string& name) {
    if (truth.cycles_per_thread == 0) return;
    const double error = errors.shaders.add(ours.cycles_per_thread, truth.cycles_per_thread);
    if (settings.each_row && std::abs(error) > kNotablePercent) {
      fmt::print("{} {} {:+.1f}%\n", label, name, error);
    }
  };
  for (size_t pass = 0; pass < detailed.passes.size(); ++pass) {
    for (size_t index = 0; index < detailed.passes[pass].draws.size(); ++index) {
      const DrawEstimate& ours = closed_form.passes[pass].draws[index];
      const DrawEstimate& truth = detailed.passes[pass].draws[index];
      if (truth.time_ms > 0) errors.draws.add(ours.time_ms, truth.time_ms);
      compare_shader(ours.vertex, truth.vertex, fmt::format("{}.{} vertex", pass, index));
      compare_shader(ours.fragment, truth.fragment, fmt::format("{}.{} fragment", pass, index));
    }
    for (size_t index = 0; index < detailed.passes[pass].dispatches.size(); ++index) {
      compare_shader(closed_form.passes[pass].dispatches[index].kernel,
                     detailed.passes[pass].dispatches[index].kernel,
                     fmt::format("{}.{} kernel", pass, index));
    }
  }
}

}  // namespace

void compare_timing_modes(const Settings& settings, std::span<const std::string> captures) {
  std::map<std::string, ModeErrors> by_gpu;
  for (const std::string& capture : captures) {
    const Workload workload = analyse(CaptureFile(capture).frame(0));
    PricingCache cache;
    for (const char* name : kOneOfEachFamily) {
      const Gpu gpu = load_gpu(name);
      price(workload, gpu, cache);  // lowers the shaders, which both modes share
      const TimedEstimate closed_form = timed_price(workload, gpu, cache, false);
      const TimedEstimate detailed = timed_price(workload, gpu, cache, true);
      ModeErrors& errors = by_gpu[name];
      compare_draws(settings, closed_form.estimate, detailed.estimate, capture + " " + name,
                    errors);
      errors.closed_form_seconds += closed_form.seconds;
      errors.detailed_seconds += detailed.seconds;
    }
  }
  fmt::print("The closed form against --detailed, on {} captures\n", captures.size());
  for (const auto& [name, errors] : by_gpu) {
    fmt::print("  {}, {:.0f} times faster\n    draws    {}\n    shaders  {}\n", name,
               errors.detailed_seconds / errors.closed_form_seconds, errors.draws.summary(),
               errors.shaders.summary());
  }
}

}  // namespace tilecast::bench
