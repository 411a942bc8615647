#include "report/fit/fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "report/fit/least_squares.h"

namespace tilecast::report {
namespace {

// All as logarithms of ratios. Similar systems agree to about 10%, an assumed value is often out
// by half, and an unstated clock by a quarter.
constexpr double kTypicalError = 0.1;
constexpr double kFactorSpread = 0.5;
constexpr double kScaleSpread = 0.25;
constexpr double kFactorStep = 0.05;
constexpr double kSmoothStep = 1e-4;

constexpr double kLeastTimeMs = 1e-6;
constexpr size_t kMaxFolds = 32;

constexpr std::string_view kUncertainKeys[] = {
    "memory.dram_efficiency",    "geometry.vertex_cycles",       "geometry.position_cycles",
    "fragment.primitive_cycles", "tiles.write_pixels_per_cycle", "schedule.serial_share",
    "schedule.pass_us",          "core.issue.per_cycle",         "core.texture.latency_cycles",
};

std::vector<KeyId> uncertain_keys(const Gpu& gpu) {
  std::vector<KeyId> keys;
  // Even a sourced clock is only the chip's highest.
  const KeyId clock = find_key("clock_mhz");
  if (gpu.origins[clock].evidence != Evidence::kUser) keys.push_back(clock);
  for (const std::string_view name : kUncertainKeys) {
    const KeyId key = find_key(name);
    const Evidence evidence = gpu.origins[key].evidence;
    if ((evidence == Evidence::kAssumed || evidence == Evidence::kFitted) &&
        get_value(gpu, key) > 0) {
      keys.push_back(key);
    }
  }
  return keys;
}

double three_figures(double value) { return std::stod(fmt::format("{:.3g}", value)); }

// The variables are the logarithms of the factors, and then each run's floor and scale.
class FitProblem {
 public:
  FitProblem(const Measurements& measurements, const FitOptions& options, PricingCache& cache)
      : measurements_(measurements), options_(options), cache_(cache) {}

  std::vector<FitVariable> variables() const {
    const double limit = std::log(kMaxFitFactor);
    std::vector<FitVariable> variables(options_.keys.size(),
                                       {0, -limit, limit, kFactorStep, kFactorSpread});
    for (uint32_t run = 0; run < measurements_.runs.size(); ++run) {
      double lightest_ms = 0;
      for (const Measurement& row : measurements_.rows) {
        if (row.run == run && (lightest_ms == 0 || row.time_ms < lightest_ms))
          lightest_ms = row.time_ms;
      }
      const double step_ms = std::max(lightest_ms * kSmoothStep, kLeastTimeMs);
      if (options_.floor) variables.push_back({lightest_ms / 2, 0, lightest_ms, step_ms});
      if (options_.scale) variables.push_back({0, -limit, limit, kSmoothStep, kScaleSpread});
    }
    return variables;
  }

  FittedTerms unpack(const std::vector<double>& values) const {
    auto value = values.begin();
    FittedTerms fit = {std::vector<double>(options_.keys.size()),
                       std::vector<RunTerms>(measurements_.runs.size())};
    for (double& factor : fit.factors) factor = std::exp(*value++);
    for (RunTerms& run : fit.runs) {
      if (options_.floor) run.floor_ms = *value++;
      if (options_.scale) run.scale = std::exp(*value++);
    }
    return fit;
  }

  std::vector<double> predict(const FittedTerms& fit) {
    std::vector<double> times_ms = model_times(fit.factors);
    for (size_t row = 0; row < times_ms.size(); ++row) {
      const RunTerms& run = fit.runs[measurements_.rows[row].run];
      times_ms[row] = run.floor_ms + run.scale * times_ms[row];
    }
    return times_ms;
  }

 private:
  // Remembered, because floors and scales change with no need to price again.
  const std::vector<double>& model_times(const std::vector<double>& factors) {
    const auto [entry, is_new] = priced_.try_emplace(factors);
    if (!is_new) return entry->second;
    std::vector<MeasuredRun> runs = measurements_.runs;
    for (MeasuredRun& run : runs) run.gpu = fitted_gpu(std::move(run.gpu), options_.keys, factors);
    for (const Measurement& row : measurements_.rows)
      entry->second.push_back(model_ms(row, runs[row.run], cache_));
    return entry->second;
  }

  const Measurements& measurements_;
  const FitOptions& options_;
  PricingCache& cache_;
  std::map<std::vector<double>, std::vector<double>> priced_;
};

// Each scene is a fold of its own, unless there are very many.
std::vector<size_t> fold_of_each_row(std::span<const Measurement> rows) {
  std::map<std::string, size_t> scenes;
  std::vector<size_t> folds;
  folds.reserve(rows.size());
  for (const Measurement& row : rows) {
    folds.push_back(scenes.try_emplace(row.scene, scenes.size() % kMaxFolds).first->second);
  }
  return folds;
}

}  // namespace

std::vector<KeyId> fit_keys(const Gpu& gpu, std::span<const std::string> names) {
  if (names.empty()) return uncertain_keys(gpu);
  std::vector<KeyId> keys;
  for (const std::string& name : names) {
    const KeyId key = find_key(name);
    if (gpu_keys()[key].type != KeyType::kReal || !key_is_used(gpu, key) ||
        get_value(gpu, key) <= 0) {
      throw InputError(fmt::format("cannot fit {}: it is not a real number above zero that {} uses",
                                   name, gpu.name));
    }
    if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
  }
  return keys;
}

Gpu fitted_gpu(Gpu gpu, std::span<const KeyId> keys, std::span<const double> factors,
               const std::string& fitted_on) {
  for (size_t i = 0; i < keys.size(); ++i) {
    const KeyInfo& info = gpu_keys()[keys[i]];
    const double value = three_figures(get_value(gpu, keys[i]) * factors[i]);
    set_value(gpu, keys[i], std::clamp(value, info.min, info.max), {Evidence::kFitted, fitted_on});
  }
  return gpu;
}

double model_ms(const Measurement& row, const MeasuredRun& run, PricingCache& cache) {
  double sum_ms = 0;
  for (const Workload& frame : *row.frames) {
    const Estimate estimate = price(frame, run.gpu, cache);
    sum_ms += run.waits ? estimate.latency_ms : estimate.time_ms;
  }
  return sum_ms / static_cast<double>(row.frames->size());
}

FittedTerms fit(const Measurements& measurements, const FitOptions& options, PricingCache& cache) {
  FitProblem problem(measurements, options, cache);
  const auto log_ratios = [&](const std::vector<double>& values) {
    std::vector<double> ratios = problem.predict(problem.unpack(values));
    for (size_t row = 0; row < ratios.size(); ++row) {
      ratios[row] = std::log(std::max(ratios[row], kLeastTimeMs) / measurements.rows[row].time_ms);
    }
    return ratios;
  };
  return problem.unpack(minimise(problem.variables(), log_ratios, kTypicalError));
}

std::vector<double> predict(const Measurements& measurements, const FitOptions& options,
                            const FittedTerms& fitted, PricingCache& cache) {
  return FitProblem(measurements, options, cache).predict(fitted);
}

std::vector<double> cross_validate(const Measurements& measurements, const FitOptions& options,
                                   PricingCache& cache) {
  const std::vector<Measurement>& rows = measurements.rows;
  const std::vector<size_t> folds = fold_of_each_row(rows);
  std::vector<double> predicted_ms(rows.size());
  for (size_t fold = 0; fold <= std::ranges::max(folds); ++fold) {
    Measurements others = {measurements.runs};
    for (size_t row = 0; row < rows.size(); ++row) {
      if (folds[row] != fold) others.rows.push_back(rows[row]);
    }
    const std::vector<double> all_ms =
        predict(measurements, options, fit(others, options, cache), cache);
    for (size_t row = 0; row < rows.size(); ++row) {
      if (folds[row] == fold) predicted_ms[row] = all_ms[row];
    }
  }
  return predicted_ms;
}

double mean_error(std::span<const Measurement> rows, std::span<const double> predicted_ms) {
  double sum = 0;
  for (size_t row = 0; row < rows.size(); ++row)
    sum += std::abs(predicted_ms[row] / rows[row].time_ms - 1);
  return sum / static_cast<double>(rows.size());
}

}  // namespace tilecast::report
