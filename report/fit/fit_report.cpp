#include "report/fit/fit_report.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "report/output/json_writer.h"

namespace tilecast::report {
namespace {

constexpr size_t kLeastScenes = 3;

std::vector<size_t> indices_of(const auto& items) {
  std::vector<size_t> indices(items.size());
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Table fitted_values(const FitReport& report) {
  Table table = {{{"key", Fit::kLeft}, {"was"}, {"now"}, {"unit", Fit::kLeft}}};
  for (const KeyId key : report.options.keys) {
    table.rows.push_back({gpu_keys()[key].name, format_value(key, get_value(report.before, key)),
                          format_value(key, get_value(report.after, key)), gpu_keys()[key].unit});
  }
  return table;
}

Table fitted_runs(const FitReport& report) {
  Table table = {{{"run", Fit::kShorten}, {"floor"}, {"scale"}}};
  for (const size_t run : indices_of(report.runs)) {
    table.rows.push_back({report.measurements.runs[run].name, format_ms(report.runs[run].floor_ms),
                          fmt::format("{:.2f}", report.runs[run].scale)});
  }
  return table;
}

Table fitted_times(const FitReport& report) {
  Table table = {{{"scene", Fit::kShorten},
                  {"run", Fit::kShorten},
                  {"measured"},
                  {"before"},
                  {"fitted"},
                  {"left out"},
                  {"error"}}};
  for (const size_t index : indices_of(report.measurements.rows)) {
    const Measurement& row = report.measurements.rows[index];
    table.rows.push_back(
        {row.scene, report.measurements.runs[row.run].name, format_ms(row.time_ms),
         format_ms(report.before_ms[index]), format_ms(report.fitted_ms[index]),
         format_ms(report.left_out_ms[index]),
         fmt::format("{:+.0f}%", 100 * (report.left_out_ms[index] / row.time_ms - 1))});
  }
  return table;
}

}  // namespace

FitReport fit_and_check(const Gpu& gpu, Measurements measurements, const FitOptions& options,
                        const std::string& source) {
  std::set<std::string> scenes;
  for (const Measurement& row : measurements.rows) scenes.insert(row.scene);
  if (scenes.size() < kLeastScenes) {
    throw InputError(fmt::format("{} has {}; checking a fit takes at least {}", source,
                                 count_of(scenes.size(), "scene"), kLeastScenes));
  }
  PricingCache cache;
  const FitOptions no_keys = {{}, options.floor, options.scale};
  const FittedTerms fitted = fit(measurements, options, cache);
  FitReport report = {
      .before = gpu,
      .after = fitted_gpu(gpu, options.keys, fitted.factors, source),
      .options = options,
      .runs = fitted.runs,
      .before_ms = predict(measurements, no_keys, fit(measurements, no_keys, cache), cache),
      .fitted_ms = predict(measurements, options, fitted, cache),
      .left_out_ms = cross_validate(measurements, options, cache)};
  if (!options.scale) {
    report.after.family = "this device";
    report.after.measured_error_percent =
        std::round(100 * mean_error(measurements.rows, report.left_out_ms));
    report.after.measured_on = fmt::format("{} of {}", count_of(scenes.size(), "scene"), source);
  }
  report.measurements = std::move(measurements);
  return report;
}

std::string fit_text(const FitReport& report, const Style& style) {
  const auto error = [&](const std::vector<double>& times_ms) {
    return fmt::format("{:.1f}%", 100 * mean_error(report.measurements.rows, times_ms));
  };
  Page page(style);
  page.heading("Values", report.before.name);
  page.table(fitted_values(report));
  if (report.options.floor || report.options.scale) {
    page.heading("Runs", "these terms are not part of the description");
    page.table(fitted_runs(report));
  }
  page.heading("Times");
  page.table(fitted_times(report));
  page.heading("Mean error");
  page.table({{{"", Fit::kLeft}, {""}},
              {{"before the fit", error(report.before_ms)},
               {"on the fitted scenes", error(report.fitted_ms)},
               {"cross-validated, leaving out a scene at a time",
                Cell(error(report.left_out_ms), kBoldInk)}}});
  return page.text();
}

std::string fit_json(const FitReport& report) {
  const Measurements& measurements = report.measurements;
  JsonWriter json;
  json.object([&] {
    json.field("gpu", report.before.name);
    json.field("error_before", mean_error(measurements.rows, report.before_ms));
    json.field("error_fitted", mean_error(measurements.rows, report.fitted_ms));
    json.field("error_cross_validated", mean_error(measurements.rows, report.left_out_ms));
    json.objects("values", report.options.keys, [&](KeyId key) {
      json.field("key", gpu_keys()[key].name);
      json.field("before", get_value(report.before, key));
      json.field("after", get_value(report.after, key));
    });
    json.objects("runs", indices_of(report.runs), [&](size_t run) {
      json.field("name", measurements.runs[run].name);
      json.field("floor_ms", report.runs[run].floor_ms);
      json.field("scale", report.runs[run].scale);
    });
    json.objects("times", indices_of(measurements.rows), [&](size_t index) {
      const Measurement& row = measurements.rows[index];
      json.field("scene", row.scene);
      json.field("run", measurements.runs[row.run].name);
      json.field("measured_ms", row.time_ms);
      json.field("before_ms", report.before_ms[index]);
      json.field("fitted_ms", report.fitted_ms[index]);
      json.field("left_out_ms", report.left_out_ms[index]);
    });
  });
  return json.take();
}

}  // namespace tilecast::report
