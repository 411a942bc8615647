#include "bench/accuracy/tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tilecast::bench {
namespace {

constexpr double kSizeTolerance = 0.15;

double error_percent(double predicted, double measured) { return 100 * (predicted / measured - 1); }

std::string mean_percent(std::span<const ScoredScene> scenes, double ScoredScene::*prediction) {
  double sum = 0;
  for (const ScoredScene& scene : scenes)
    sum += std::abs(error_percent(scene.*prediction, scene.measured_ms));
  return fmt::format("{:.1f}%", sum / static_cast<double>(scenes.size()));
}

void append_scenes(std::vector<ScoredScene>& all, const RunScore& run) {
  all.insert(all.end(), run.scenes.begin(), run.scenes.end());
}

}  // namespace

std::string runs_table(const Glmark2Score& score) {
  std::string text =
      "| run | preset | scenes | floor, ms | scale | scene left out | GPU left out, no scale | "
      "shipped | shipped, no scale |\n"
      "|---|---|--:|--:|--:|--:|--:|--:|--:|\n";
  std::vector<ScoredScene> all;
  for (const RunScore& run : score.runs) {
    append_scenes(all, run);
    const auto unscaled = [&](double ScoredScene::*prediction) {
      return run.board.clock_is_stated ? mean_percent(run.scenes, prediction) : "no clock";
    };
    text += fmt::format("| {} | {} | {} | {:.2f} | {:.2f} | {} | {} | {} | {} |\n", run.board.run,
                        run.board.gpu, run.scenes.size(), run.terms.floor_ms, run.terms.scale,
                        mean_percent(run.scenes, &ScoredScene::scene_left_out_ms),
                        unscaled(&ScoredScene::gpu_left_out_ms),
                        mean_percent(run.scenes, &ScoredScene::preset_ms),
                        unscaled(&ScoredScene::unscaled_preset_ms));
  }
  return text + fmt::format("| **all** | | {} | | | **{}** | | {} | |\n", all.size(),
                            mean_percent(all, &ScoredScene::scene_left_out_ms),
                            mean_percent(all, &ScoredScene::preset_ms));
}

std::string families_table(const Glmark2Score& score) {
  std::map<std::string, RunScore> families;
  for (const RunScore& run : score.runs) {
    if (!run.board.clock_is_stated) continue;
    const auto [family, is_new] = families.try_emplace(run.gpu.family, run);
    if (!is_new) append_scenes(family->second.scenes, run);
  }
  std::string text = "| family | times | GPU left out | estimates print |\n|---|--:|--:|--:|\n";
  for (const auto& [family, run] : families) {
    text += fmt::format("| {} | {} | {} | {:.0f}% |\n", family, run.scenes.size(),
                        mean_percent(run.scenes, &ScoredScene::gpu_left_out_ms),
                        run.gpu.measured_error_percent);
  }
  return text;
}

std::string values_table(const Glmark2Score& score) {
  std::string text = "| GPUs | key | assumed | fitted | in the presets |\n|---|---|--:|--:|--:|\n";
  for (const FittedValue& value : score.values) {
    text += fmt::format("| {} | `{}` | {} | {} | {} |\n", value.group, value.key, value.start,
                        value.fitted, value.in_preset);
  }
  return text;
}

std::string experiments_table(std::span<const Difference> differences) {
  std::string text =
      "| experiment | right direction | size within 15% | worst size |\n|---|--:|--:|--:|\n";
  for (auto next = differences.begin(); next != differences.end();) {
    const std::string& name = next->experiment;
    int all = 0;
    int right = 0;
    int sized = 0;
    int close = 0;
    double worst_percent = 0;
    for (; next != differences.end() && next->experiment == name; ++next) {
      const double off_percent = std::abs(error_percent(next->predicted, next->measured));
      ++all;
      right += next->predicted * next->measured > 0 ? 1 : 0;
      if (!next->size_counts) continue;
      ++sized;
      close += off_percent <= 100 * kSizeTolerance ? 1 : 0;
      worst_percent = std::max(worst_percent, off_percent);
    }
    text += fmt::format(
        "| {} | {} of {} | {} |\n", name, right, all,
        sized > 0 ? fmt::format("{} of {} | {:.0f}%", close, sized, worst_percent) : "|");
  }
  return text;
}

std::string orders_table(std::span<const OrderRatio> ratios) {
  std::string text = "| GPU | size | measured | predicted | error |\n|---|--:|--:|--:|--:|\n";
  for (const OrderRatio& ratio : ratios) {
    text += fmt::format("| {} | {} | {:.2f} | {:.2f} | {:+.0f}% |\n", ratio.gpu, ratio.size,
                        ratio.measured, ratio.predicted,
                        error_percent(ratio.predicted, ratio.measured));
  }
  return text;
}

std::string scene_rows(const Glmark2Score& score) {
  std::string text =
      "run, scene, measured ms, and errors with the scene left out, as shipped, and with the GPU "
      "left out\n";
  for (const RunScore& run : score.runs) {
    for (const ScoredScene& scene : run.scenes) {
      text += fmt::format("{:18} {:52.52} {:7.3f} {:+5.0f}% {:+5.0f}% {:+5.0f}%\n", run.board.run,
                          scene.scene, scene.measured_ms,
                          error_percent(scene.scene_left_out_ms, scene.measured_ms),
                          error_percent(scene.preset_ms, scene.measured_ms),
                          error_percent(scene.gpu_left_out_ms, scene.measured_ms));
    }
  }
  return text;
}

std::string difference_rows(std::span<const Difference> differences) {
  std::string text = "measured and predicted differences\n";
  for (const Difference& row : differences) {
    text += fmt::format("{:+8.1f} {:+8.1f} {:5} {}: {} from '{}' to '{}'\n", row.measured,
                        row.predicted, row.unit, row.experiment, row.metric, row.from, row.to);
  }
  return text;
}

}  // namespace tilecast::bench
