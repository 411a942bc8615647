#include "bench/accuracy/glmark2.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

#include "base/files.h"
#include "gpu/presets.h"
#include "report/fit/csv.h"

namespace tilecast::bench {
namespace {

using report::CsvTable;
using report::Measurements;

constexpr double kScoredOverLightest = 1.5;

class PublishedTimes {
 public:
  explicit PublishedTimes(Captures& captures)
      : captures_(captures),
        runs_(captures.reference("glmark2_runs.csv"), std::array<std::string_view, 1>{"run"}),
        times_(captures.reference("glmark2_times.csv"), std::array<std::string_view, 1>{"run"}) {}

  // Its runs are the group's boards, in order.
  Measurements of(const FitGroup& group, std::string_view settings) {
    std::string csv = "capture,time_ms,scene,run,gpu,set,measure\n";
    for (const Board& board : group.boards) csv += rows_of(board, settings);
    const std::filesystem::path file = captures_.folder() / fmt::format("{}.csv", group.name);
    write_file(file, csv);
    return report::read_measurements(
        file, load_gpu(kDefaultGpu),
        [&](const std::filesystem::path& capture) { return captures_.glmark2_frames(capture); });
  }

 private:
  std::string rows_of(const Board& board, std::string_view settings) const {
    size_t run = 0;
    while (run + 1 < runs_.size() && runs_.text(run, "run") != board.run) ++run;
    const std::string size = runs_.text(run, "width") + 'x' + runs_.text(run, "height");
    const bool waits = runs_.text(run, "mode") == "off-screen";
    std::string rows;
    for (size_t row = 0; row < times_.size(); ++row) {
      if (times_.text(row, "run") != board.run) continue;
      const std::string scene = times_.text(row, "scene");
      rows += fmt::format("{},{},\"{}\",{},{},{} {},{}\n", captures_.capture_glmark2(scene, size),
                          times_.number(row, "frame_ms"), scene, board.run, board.gpu,
                          board.settings, settings, waits ? "latency" : "interval");
    }
    return rows;
  }

  Captures& captures_;
  CsvTable runs_;
  CsvTable times_;
};

std::vector<std::string> words_of(std::string_view text) {
  std::istringstream words{std::string(text)};
  return {std::istream_iterator<std::string>(words), {}};
}

Gpu blind_gpu(const FitGroup& group, const Board& board) {
  Gpu gpu = load_gpu(board.blind_gpu.empty() ? board.gpu : board.blind_gpu);
  for (const std::string& setting :
       words_of(fmt::format("{} {}", board.settings, group.starting_values))) {
    apply_setting(gpu, setting);
  }
  return gpu;
}

std::vector<KeyId> keys_of(const FitGroup& group) {
  std::vector<KeyId> keys;
  for (const std::string& setting : words_of(group.starting_values)) {
    keys.push_back(find_key(setting.substr(0, setting.find('='))));
  }
  return keys;
}

template <class Keep>
Measurements only_runs(Measurements measurements, Keep keep) {
  std::erase_if(measurements.rows, [&](const report::Measurement& row) { return !keep(row.run); });
  return measurements;
}

// For the rows of one run.
std::vector<double> predict_without_gpu(const Measurements& all, uint32_t run, const Gpu& gpu,
                                        const report::FitOptions& options, PricingCache& cache) {
  const Measurements others = only_runs(
      all, [&](uint32_t other) { return all.runs[other].gpu.device_name != gpu.device_name; });
  Measurements own = only_runs(all, [&](uint32_t other) { return other == run; });
  own.runs[run].gpu = report::fitted_gpu(gpu, options.keys, fit(others, options, cache).factors);
  return cross_validate(own, {.floor = true}, cache);
}

void score_group(const FitGroup& group, PublishedTimes& published, Glmark2Score& score) {
  PricingCache cache;
  const Measurements shipped = published.of(group, "");
  const Measurements start = published.of(group, group.starting_values);
  const report::FitOptions options = {keys_of(group), true, true};
  const report::FittedTerms fitted = fit(start, options, cache);
  const Gpu first = report::fitted_gpu(start.runs[0].gpu, options.keys, fitted.factors);
  for (const KeyId key : options.keys) {
    score.values.push_back({std::string(group.name), std::string(gpu_keys()[key].name),
                            get_value(start.runs[0].gpu, key), get_value(first, key),
                            get_value(shipped.runs[0].gpu, key)});
  }

  const std::vector<double> scene_left_out = cross_validate(start, options, cache);
  const std::vector<double> preset = cross_validate(shipped, {.floor = true, .scale = true}, cache);
  const std::vector<double> unscaled_preset = cross_validate(shipped, {.floor = true}, cache);
  size_t row = 0;
  for (uint32_t run = 0; run < group.boards.size(); ++run) {
    RunScore& scored = score.runs.emplace_back(
        RunScore{group.boards[run], shipped.runs[run].gpu, fitted.runs[run]});
    for (const double gpu_left_out_ms :
         predict_without_gpu(start, run, blind_gpu(group, group.boards[run]), options, cache)) {
      scored.scenes.push_back({start.rows[row].scene, start.rows[row].time_ms, scene_left_out[row],
                               gpu_left_out_ms, preset[row], unscaled_preset[row]});
      ++row;
    }
    const double lightest_ms =
        std::ranges::min(scored.scenes, {}, &ScoredScene::measured_ms).measured_ms;
    std::erase_if(scored.scenes, [&](const ScoredScene& scene) {
      return scene.measured_ms < kScoredOverLightest * lightest_ms;
    });
  }
}

}  // namespace

Glmark2Score score_glmark2(Captures& captures) {
  PublishedTimes published(captures);
  Glmark2Score score;
  for (const FitGroup& group : fit_groups()) score_group(group, published, score);
  return score;
}

}  // namespace tilecast::bench
