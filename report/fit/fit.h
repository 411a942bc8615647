// Fits a few values of a GPU description to measured times.
//
// Each key gets one factor, shared by all runs, so GPUs of one family can be fitted together. The
// errors are ratios and count about as their size, not its square, so one odd time does not pull
// the rest. A factor is drawn towards 1, and so stays there if the times say nothing about it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gpu/schema.h"
#include "report/fit/measurements.h"
#include "tile_model/price.h"

namespace tilecast::report {

// No fit moves a value further than this factor, or out of its key's bounds.
inline constexpr double kMaxFitFactor = 4;

struct FitOptions {
  std::vector<KeyId> keys;
  bool floor = false;  // each run adds a time of its own, such as that of presenting
  bool scale = false;  // each run has a speed of its own, as when its clock is not known
};

// The named keys; with no names, the uncertain ones that matter most and that the user has not set.
// Throws InputError for a key that is not a positive real number on this GPU.
std::vector<KeyId> fit_keys(const Gpu& gpu, std::span<const std::string> names);

// A run's time is floor_ms + scale * the GPU's.
struct RunTerms {
  double floor_ms = 0;
  double scale = 1;
};

struct FittedTerms {
  std::vector<double> factors;  // by FitOptions::keys
  std::vector<RunTerms> runs;
};

Gpu fitted_gpu(Gpu gpu, std::span<const KeyId> keys, std::span<const double> factors,
               const std::string& fitted_on = "");

// The model's time for a measurement, with no floor or scale.
double model_ms(const Measurement& row, const MeasuredRun& run, PricingCache& cache);

FittedTerms fit(const Measurements& measurements, const FitOptions& options, PricingCache& cache);

// The time for each measurement.
std::vector<double> predict(const Measurements& measurements, const FitOptions& options,
                            const FittedTerms& fitted, PricingCache& cache);

// The same, each from a fit that saw no measurement of its scene.
std::vector<double> cross_validate(const Measurements& measurements, const FitOptions& options,
                                   PricingCache& cache);

// The mean size of predicted / measured - 1.
double mean_error(std::span<const Measurement> rows, std::span<const double> predicted_ms);

}  // namespace tilecast::report
