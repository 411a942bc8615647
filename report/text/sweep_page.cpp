#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/study/sweep_summary.h"
#include "report/text/pages.h"
#include "report/text/parts.h"

namespace tilecast::report {
namespace {

constexpr uint32_t kSweepBarWidth = 20;
constexpr size_t kSmallestListed = 12;

std::string key_name(const Sweep& sweep, size_t axis) {
  return std::string(gpu_keys()[sweep.axes()[axis].key].name);
}

void write_series(Page& page, const Sweep& sweep, std::span<const SweepRow> rows,
                  std::optional<double> target_ms) {
  const bool is_range = rows[0].frames > 1;
  page.heading(
      fmt::format("{} on {}", sweep.inputs()[rows[0].input], sweep.gpus()[rows[0].gpu].name),
      rows[0].lower_bound ? "lower bounds, because some work is not modelled" : "");
  Table table;
  for (size_t axis = 0; axis < sweep.axes().size(); ++axis)
    table.columns.push_back({key_name(sweep, axis)});
  table.columns.insert(
      table.columns.end(),
      {{is_range ? "mean" : "time"}, {"", Fit::kLeft}, {"limited by", Fit::kLeft}, {"DRAM"}});
  if (is_range) table.columns.push_back({"worst"});
  if (target_ms) table.columns.push_back({"target", Fit::kLeft});
  const double slowest_ms = std::ranges::max(rows, {}, &SweepRow::time_ms).time_ms;
  for (const SweepRow& row : rows) {
    std::vector<Cell>& cells = table.rows.emplace_back();
    for (size_t axis = 0; axis < sweep.axes().size(); ++axis)
      cells.emplace_back(sweep.value_text(row.point, axis));
    const double share = slowest_ms > 0 ? row.time_ms / slowest_ms : 0;
    cells.insert(cells.end(), {format_ms(row.time_ms),
                               page.bar({{share, unit_colour(row.bottleneck)}}, kSweepBarWidth),
                               unit_cell(row.bottleneck), format_bytes(row.dram_bytes)});
    if (is_range) cells.emplace_back(format_ms(row.worst_ms));
    if (target_ms) cells.push_back(row.worst_ms <= *target_ms ? Cell("met", kGoodInk) : Cell());
  }
  page.table(table);
}

void write_summary(Page& page, const Sweep& sweep, uint32_t gpu, std::optional<double> target_ms) {
  const SweepSummary summary = summarise_sweep(sweep, gpu, target_ms);
  const std::string& name = sweep.gpus()[gpu].name;
  page.heading("Where gains flatten on " + name, "each key with the others at their best");
  Table knees{{{"", Fit::kLeft}, {"", Fit::kWrap}}};
  for (size_t axis = 0; axis < summary.knees.size(); ++axis) {
    const std::string value = sweep.value_text(summary.knees[axis].point, axis);
    knees.rows.push_back(
        {key_name(sweep, axis),
         summary.knees[axis].flattens
             ? fmt::format("going beyond {} saves under {}", value, format_percent(kFlatGainShare))
             : "still gaining at " + value});
  }
  page.table(knees);
  if (!target_ms) return;
  page.heading(fmt::format("Smallest {} within {}", name, format_ms(*target_ms)), "in every frame");
  if (summary.smallest.empty()) page.paragraph("None of these configurations is fast enough.");
  for (size_t i = 0; i < summary.smallest.size(); ++i) {
    if (i == kSmallestListed) {
      return page.paragraph(
          fmt::format("and {} more, which --json lists", summary.smallest.size() - i));
    }
    std::vector<std::string> settings;
    for (size_t axis = 0; axis < sweep.axes().size(); ++axis) {
      settings.push_back(key_name(sweep, axis) + "=" + sweep.value_text(summary.smallest[i], axis));
    }
    page.paragraph(fmt::format("{}", fmt::join(settings, " ")));
  }
}

}  // namespace

std::string sweep_page(const Sweep& sweep, std::optional<double> target_ms, const Style& style) {
  Page page(style);
  for (std::span<const SweepRow> rows = sweep.rows(); !rows.empty();) {
    const size_t count = std::min(rows.size(), sweep.point_count() - rows[0].point);
    write_series(page, sweep, rows.first(count), target_ms);
    rows = rows.subspan(count);
  }
  for (uint32_t gpu = 0; sweep.is_whole() && gpu < sweep.gpus().size(); ++gpu) {
    write_summary(page, sweep, gpu, target_ms);
  }
  return page.text();
}

}  // namespace tilecast::report
