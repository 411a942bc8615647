#include "report/fit/measurements.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "gpu/presets.h"
#include "gpu/schema.h"
#include "report/fit/csv.h"

namespace tilecast::report {
namespace {

constexpr size_t kMaxMeasurements = 1000;
constexpr std::array<std::string_view, 2> kRequiredColumns = {"capture", "time_ms"};
constexpr std::array<std::string_view, 4> kRunColumns = {"run", "gpu", "set", "measure"};

// Returns a warning for each column that is ignored.
std::vector<std::string> check_columns(const CsvTable& table, const std::filesystem::path& csv) {
  std::vector<std::string> known = {"scene", "note"};
  known.insert(known.end(), kRequiredColumns.begin(), kRequiredColumns.end());
  known.insert(known.end(), kRunColumns.begin(), kRunColumns.end());
  std::vector<std::string> warnings;
  for (const std::string& column : table.columns()) {
    if (std::ranges::count(table.columns(), column) > 1 && !column.empty()) {
      throw InputError(fmt::format("{} has two columns called '{}'", csv.string(), column));
    }
    if (column.empty() || std::ranges::find(known, column) != known.end()) continue;
    warnings.push_back(fmt::format("{}: ignoring the column '{}'{}", csv.string(), column,
                                   suggest_nearest(column, known)));
  }
  return warnings;
}

MeasuredRun read_run(const CsvTable& table, size_t row, const Gpu& gpu) {
  const std::string measure = lower_case(table.text(row, "measure"));
  if (!measure.empty() && measure != "interval" && measure != "latency") {
    table.refuse(row, fmt::format("measure must be interval or latency, not '{}'", measure));
  }
  MeasuredRun run = {table.text(row, "run"), gpu, measure == "latency"};
  try {
    if (const std::string name = table.text(row, "gpu"); !name.empty()) run.gpu = load_gpu(name);
    std::istringstream settings(table.text(row, "set"));
    for (std::string setting; settings >> setting;) apply_setting(run.gpu, setting);
  } catch (const InputError& error) {
    table.refuse(row, error.what());
  }
  if (run.name.empty())
    run.name = trimmed(fmt::format("{} {}", run.gpu.name, table.text(row, "set")));
  return run;
}

}  // namespace

std::vector<Workload> workloads_of(const CaptureFile& capture, const FrameChoice& choice) {
  std::vector<Workload> workloads;
  for_each_frame(capture, choice,
                 [&](AnalysedFrame frame) { workloads.push_back(std::move(frame.workload)); });
  return workloads;
}

Measurements read_measurements(const std::filesystem::path& csv, const Gpu& gpu,
                               const FrameLoader& load) {
  const CsvTable table(csv, kRequiredColumns);
  if (table.size() == 0 || table.size() > kMaxMeasurements) {
    throw InputError(
        fmt::format("{} must have from 1 to {} measurements", csv.string(), kMaxMeasurements));
  }
  Measurements measurements{.warnings = check_columns(table, csv)};
  std::map<std::vector<std::string>, uint32_t> runs;
  for (size_t row = 0; row < table.size(); ++row) {
    std::vector<std::string> identity;
    identity.reserve(kRunColumns.size());
    for (const std::string_view column : kRunColumns) identity.push_back(table.text(row, column));
    const auto [run, is_new] = runs.try_emplace(identity, measurements.runs.size());
    if (is_new) measurements.runs.push_back(read_run(table, row, gpu));
    const std::string capture = table.text(row, "capture");
    const std::string scene = table.text(row, "scene");
    const double time_ms = table.number(row, "time_ms");
    if (capture.empty()) table.refuse(row, "the capture is missing");
    if (time_ms <= 0) table.refuse(row, "time_ms must be above zero");
    measurements.rows.push_back({run->second, scene.empty() ? capture : scene, nullptr, time_ms});
  }

  std::map<std::string, Frames> loaded;
  for (size_t row = 0; row < table.size(); ++row) {
    const std::string capture = table.text(row, "capture");
    Frames& frames = loaded[capture];
    try {
      if (!frames)
        frames = std::make_shared<std::vector<Workload>>(load(csv.parent_path() / capture));
    } catch (const InputError& error) {
      table.refuse(row, error.what());
    }
    measurements.rows[row].frames = frames;
  }
  return measurements;
}

}  // namespace tilecast::report
