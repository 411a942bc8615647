#include "bench/accuracy/experiments.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "gpu/presets.h"
#include "gpu/schema.h"
#include "report/fit/csv.h"
#include "tile_model/price.h"

namespace tilecast::bench {
namespace {

constexpr double kLeastDifference = 0.05;
constexpr double kLeastSizedMibPerS = 200;
constexpr double kBytesPerMib = 1024 * 1024;
constexpr double kUnlimited = 0;

struct Variant {
  std::string_view name;  // in the table
  std::string_view arguments;
  double frames_per_s = 60;
};

struct Experiment {
  std::string_view name;
  std::string_view gpu;
  std::string_view scene;
  std::vector<Variant> variants;
  bool sizes_count = false;
  std::string_view setting = "compression.enabled=true";
};

constexpr std::string_view kPlainGame = "game --no-shadows --no-reflection --no-bloom --no-fp16";

std::vector<Experiment> rebuilt_experiments() {
  return {
      {"render_passes",
       "mali-g72",
       "--size 2220x1080",
       {{"colour LOAD, depth STORE", "--color-load load --store-depth"},
        {"colour CLEAR, depth STORE", "--store-depth"},
        {"colour CLEAR, depth DONT_CARE", ""},
        {"colour CLEAR, depth DONT_CARE, vkCmdClear on", "--color-load clear-command"}},
       true,
       "compression.enabled=false"},
      {"msaa",
       "mali-g76",
       "--size 2168x1080",
       {{"no MSAA", ""},
        {"4x, colour resolved on write-back", "--msaa 4"},
        {"4x, separate colour resolve", "--msaa 4 --resolve separate"},
        {"no MSAA + post", "--outline"},
        {"4x + post, colour and depth resolved on write-back", "--outline --msaa 4"},
        {"4x + post, separate colour resolve, depth unresolved",
         "--outline --msaa 4 --resolve separate"}},
       true},
      {"subpasses",
       "mali-g76",
       "--size 2220x1080",
       {{"two render passes", "--lighting deferred-passes", 33},
        {"merged subpasses, transient, 128-bit G-buffer", "--lighting deferred", 28},
        {"subpasses, G-buffer over 128 bits", "--lighting deferred --wide-gbuffer", 22},
        {"subpasses, attachments not transient", "--lighting deferred --no-transient", 28}}},
      {"afbc", "mali-g76", "--size 2220x1080", {{"AFBC off", "--storage-target"}, {"AFBC on", ""}}},
      {"pipeline_barriers",
       "mali-g76",
       "--size 2220x1080 --lighting deferred-passes",
       {{"bottom to top", "--barrier all", kUnlimited},
        {"fragment to vertex", "--barrier vertex", kUnlimited},
        {"fragment to fragment", "--barrier fragment", kUnlimited}}},
      {"layout_transitions",
       "mali-g76",
       "--size 2220x1080 --lighting deferred-passes --previous-frame still",
       {{"from UNDEFINED", "--undefined-layouts"}, {"from last layout", ""}}},
      {"16bit_arithmetic",
       "mali-g72",
       "alu --size 1480x720",
       {{"fp32", "", kUnlimited}, {"fp16", "--fp16", kUnlimited}}},
      {"16bit_storage_input_output",
       "mali-g72",
       "vertex --size 1480x720",
       {{"fp32 varyings", ""}, {"fp16 varyings", "--fp16"}}},
  };
}

using Counters = std::map<std::string, double>;

// In the table's units.
Counters predict_counters(const Estimate& frame, const Gpu& gpu, double frames_per_s) {
  const double rate = frames_per_s == kUnlimited ? 1000 / frame.time_ms : frames_per_s;
  const double megacycles_per_ms = gpu.clock_mhz / 1000;
  Counters counters = {{"frame_time", 1000 / rate},
                       {"external_read", frame.dram.read_bytes * rate / kBytesPerMib},
                       {"external_write", frame.dram.write_bytes * rate / kBytesPerMib}};
  for (const PassEstimate& pass : frame.passes) {
    counters["fragment_cycles"] += pass.phase(Queue::kFragment).work_ms * megacycles_per_ms * rate;
    counters["vertex_compute_cycles"] +=
        pass.phase(Queue::kGeometry).work_ms * megacycles_per_ms * rate;
    counters["tiles"] += pass.layout.columns * pass.layout.rows * pass.layout.rounds * rate / 1000;
  }
  return counters;
}

void compare_variants(const Experiment& experiment,
                      const std::map<std::string, Counters>& predicted,
                      const report::CsvTable& table, std::vector<Difference>& differences) {
  for (size_t from = 0; from < table.size(); ++from) {
    for (size_t to = from + 1; to < table.size(); ++to) {
      const std::string metric = table.text(from, "metric");
      if (table.text(from, "experiment") != experiment.name ||
          table.text(to, "experiment") != experiment.name || table.text(to, "metric") != metric) {
        continue;
      }
      const Counters& before = predicted.at(table.text(from, "variant"));
      const Counters& after = predicted.at(table.text(to, "variant"));
      const double change = table.number(to, "value") - table.number(from, "value");
      const double smaller = std::min(table.number(to, "value"), table.number(from, "value"));
      if (!before.contains(metric) || std::abs(change) <= kLeastDifference * smaller) continue;
      const std::string unit = table.text(from, "unit");
      differences.push_back(
          {std::string(experiment.name), table.text(from, "variant"), table.text(to, "variant"),
           metric, unit, change, after.at(metric) - before.at(metric),
           experiment.sizes_count && unit == "MiB/s" && std::abs(change) > kLeastSizedMibPerS});
    }
  }
}

}  // namespace

std::vector<Difference> compare_experiments(const Captures& captures) {
  const report::CsvTable table(captures.reference("ab_experiments.csv"),
                               std::array<std::string_view, 1>{"experiment"});
  std::vector<Difference> differences;
  for (const Experiment& experiment : rebuilt_experiments()) {
    Gpu gpu = load_gpu(experiment.gpu);
    apply_setting(gpu, experiment.setting);
    std::map<std::string, Counters> predicted;
    for (const Variant& variant : experiment.variants) {
      const std::string_view scene = experiment.scene.starts_with("--") ? kPlainGame : "";
      const Workload frame = captures.bundled_scene(
          fmt::format("{} {} {}", scene, experiment.scene, variant.arguments));
      PricingCache cache;
      predicted[std::string(variant.name)] =
          predict_counters(price(frame, gpu, cache), gpu, variant.frames_per_s);
    }
    compare_variants(experiment, predicted, table, differences);
  }
  return differences;
}

}  // namespace tilecast::bench
