#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "report/edits/work_items.h"
#include "report/text/pages.h"
#include "report/text/parts.h"

namespace tilecast::report {
namespace {

// With more, the GPUs become rows.
constexpr size_t kMostGpuColumns = 5;
constexpr uint32_t kGpuBarWidth = 14;

struct ComparedPart {
  std::string number;
  std::string name;
  std::function<const Cost&(const Estimate&)> cost_in;
};

Cell time_by_unit(const Cost& cost) {
  return {format_ms(cost.time_ms), unit_colour(cost.bottleneck)};
}

void write_parts(Page& page, std::span<const ComparedGpu> gpus, const std::string& noun,
                 const std::vector<ComparedPart>& parts) {
  Table table;
  if (gpus.size() <= kMostGpuColumns) {
    table.columns = {{"#"}, {noun, Fit::kShorten}};
    for (const ComparedGpu& gpu : gpus) table.columns.push_back({gpu.gpu.name});
    for (const ComparedPart& part : parts) {
      auto& row = table.rows.emplace_back(std::vector<Cell>{{part.number, kFaintInk}, part.name});
      for (const ComparedGpu& gpu : gpus) row.push_back(time_by_unit(part.cost_in(gpu.estimate)));
    }
    return page.table(table);
  }
  table.columns = {{"GPU", Fit::kLeft}};
  std::string legend;
  for (const ComparedPart& part : parts) {
    table.columns.push_back({part.number});
    legend += fmt::format("{}{} is {}", legend.empty() ? "" : "; ", part.number, part.name);
  }
  for (const ComparedGpu& gpu : gpus) {
    auto& row = table.rows.emplace_back(std::vector<Cell>{gpu.gpu.name});
    for (const ComparedPart& part : parts) row.push_back(time_by_unit(part.cost_in(gpu.estimate)));
  }
  page.table(table);
  page.paragraph({legend, kFaintInk});
}

void write_frame_times(Page& page, const Workload& workload, std::span<const ComparedGpu> gpus) {
  double slowest_ms = 0;
  for (const ComparedGpu& gpu : gpus) slowest_ms = std::max(slowest_ms, gpu.estimate.time_ms);
  Table table{{{"GPU", Fit::kLeft},
               {"time"},
               {"", Fit::kLeft},
               {"ratio"},
               {"fps"},
               {"limited by", Fit::kLeft},
               {"DRAM"},
               {"mean error"}}};
  bool any_bound = false;
  for (const auto& [gpu, estimate, reason, differences] : gpus) {
    const bool lower_bound = !list_unmodelled(workload).empty();
    any_bound |= lower_bound;
    const bool timed = estimate.time_ms > 0 && gpus[0].estimate.time_ms > 0;
    table.rows.push_back(
        {gpu.name,
         {(lower_bound ? ">" : "") + format_ms(estimate.time_ms), kBoldInk},
         cost_bar(page, estimate, slowest_ms, kGpuBarWidth),
         timed ? fmt::format("{:.2f}", estimate.time_ms / gpus[0].estimate.time_ms) : "",
         timed ? format_count(1000 / estimate.time_ms) : "",
         unit_cell(estimate.bottleneck),
         format_bytes(estimate.dram.total_bytes()),
         gpu.measured_on.empty() ? "unknown" : format_percent(gpu.measured_error_percent / 100)});
  }
  page.table(table);
  if (any_bound)
    page.paragraph({"> marks a lower bound; `estimate` lists what is not modelled.", kFaintInk});
}

void write_differences(Page& page, const Workload& workload, std::span<const ComparedGpu> gpus) {
  page.heading("Largest differences", "from " + gpus[0].gpu.name);
  Table table{{{"", Fit::kLeft}, {}, {"", Fit::kWrap}}};
  for (const ComparedGpu& gpu : gpus.subspan(1)) {
    table.rows.push_back({gpu.gpu.name,
                          change_cell(gpu.estimate.time_ms - gpus[0].estimate.time_ms),
                          "The frame: " + gpu.reason});
    if (gpus.size() > kMostGpuColumns) continue;
    for (const Difference& place : gpu.differences) {
      const DrawRef ref{place.pass, place.draw.value_or(0)};
      const std::string where =
          place.draw
              ? fmt::format("{} {}", number_of(ref), work_item(workload, ref).name)
              : fmt::format("Overhead of pass {} {}", place.pass, workload.passes[place.pass].name);
      table.rows.push_back(
          {"", change_cell(place.time_ms - place.reference_ms), where + ": " + place.reason});
    }
  }
  page.table(table);
}

}  // namespace

std::string comparison_page(std::string_view input, const Workload& workload,
                            std::span<const ComparedGpu> gpus, const PageOptions& options) {
  Page page(options.style);
  page.heading(frame_title(input, workload), what_if_remark(options.what_ifs));
  write_frame_times(page, workload, gpus);

  const PricedFrame first{workload, gpus[0].gpu, gpus[0].estimate};
  std::vector<ComparedPart> passes;
  for (const uint32_t pass : costliest_passes(first.estimate, options.rows)) {
    passes.push_back({std::to_string(pass), workload.passes[pass].name,
                      [pass](const Estimate& on) -> const Cost& { return on.passes[pass]; }});
  }
  page.heading("Passes",
               passes.size() < workload.passes.size() ? "the costliest on " + first.gpu.name : "");
  write_parts(page, gpus, "pass", passes);

  std::vector<ComparedPart> draws;
  for (const DrawRef ref : costliest_items(first, options.rows)) {
    draws.push_back({number_of(ref), work_item(workload, ref).name,
                     [ref](const Estimate& on) -> const Cost& { return cost_of(on, ref); }});
  }
  page.heading("Draws", "the costliest on " + first.gpu.name);
  write_parts(page, gpus, "draw", draws);
  if (gpus.size() > 1) write_differences(page, workload, gpus);
  return page.text();
}

}  // namespace tilecast::report
