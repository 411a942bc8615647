// All that `tilecast fit` does between reading the measurements and writing its results.
#pragma once

#include <string>
#include <vector>

#include "report/fit/fit.h"
#include "report/output/page.h"

namespace tilecast::report {

struct FitReport {
  Gpu before;
  Gpu after;  // carries the cross-validated error, unless runs were scaled
  FitOptions options;
  Measurements measurements;
  std::vector<RunTerms> runs;
  // By measurement.
  std::vector<double> before_ms;  // with floors and scales, but no fitted value
  std::vector<double> fitted_ms;
  std::vector<double> left_out_ms;
};

// `source` names the measurements in the new description. Throws InputError if there are too few
// to check a fit on.
FitReport fit_and_check(const Gpu& gpu, Measurements measurements, const FitOptions& options,
                        const std::string& source);

std::string fit_text(const FitReport& report, const Style& style);
std::string fit_json(const FitReport& report);

}  // namespace tilecast::report
