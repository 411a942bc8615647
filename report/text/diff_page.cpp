#include <fmt/format.h>

#include "base/text.h"
#include "report/text/pages.h"
#include "report/text/parts.h"

namespace tilecast::report {
namespace {

std::string place_of(uint32_t pass) { return std::to_string(pass); }
std::string place_of(DrawRef draw) { return number_of(draw); }

template <typename Ref>
void write_changes(Page& page, const std::vector<Change<Ref>>& changes, size_t rows) {
  Table table{{{"change"}, {"before"}, {"after"}, {"#"}, {"what changed", Fit::kWrap}}};
  double rest_ms = 0;
  for (const Change<Ref>& change : changes) {
    if (table.rows.size() == rows) {
      rest_ms += change.change_ms();
      continue;
    }
    const bool moved = change.before && change.after && *change.before != *change.after;
    Cell what(change.name, kBoldInk);
    if (moved) what.add(fmt::format(" (was {})", place_of(*change.before)), kFaintInk);
    if (!change.causes.empty()) what.add(fmt::format(": {}", fmt::join(change.causes, "; ")));
    table.rows.push_back({change_cell(change.change_ms()),
                          change.before ? format_ms(change.before_ms) : "",
                          change.after ? format_ms(change.after_ms) : "",
                          {place_of(change.after ? *change.after : *change.before), kFaintInk},
                          what});
  }
  if (changes.size() > rows) {
    table.rows.push_back(
        {change_cell(rest_ms), "", "", "", fmt::format("{} more", changes.size() - rows)});
  }
  page.table(table);
}

}  // namespace

std::string diff_page(const std::array<std::string, 2>& inputs, const PricedFrame& before,
                      const PricedFrame& after, const FrameDiff& diff, const PageOptions& options) {
  const Estimate& old = before.estimate;
  const Estimate& now = after.estimate;
  const double added_bytes = now.dram.total_bytes() - old.dram.total_bytes();
  Page page(options.style);
  page.heading(fmt::format("From {}, to {}, on {}", frame_title(inputs[0], before.workload),
                           frame_title(inputs[1], after.workload), after.gpu.name),
               what_if_remark(options.what_ifs));
  page.table({{{"", Fit::kLeft}, {"before"}, {"after"}, {"change"}, {}},
              {{{"Frame time", kFaintInk},
                format_ms(old.time_ms),
                format_ms(now.time_ms),
                change_cell(now.time_ms - old.time_ms),
                format_growth(old.time_ms, now.time_ms)},
               {{"DRAM traffic", kFaintInk},
                format_bytes(old.dram.total_bytes()),
                format_bytes(now.dram.total_bytes()),
                (added_bytes > 0 ? "+" : "") + format_bytes(added_bytes),
                format_growth(old.dram.total_bytes(), now.dram.total_bytes())},
               {{"Bottleneck", kFaintInk}, unit_cell(old.bottleneck), unit_cell(now.bottleneck)}}});
  for (const PricedFrame* frame : {&before, &after}) {
    if (list_unmodelled(frame->workload).empty()) continue;
    page.paragraph(
        fmt::format("The time {} is a lower bound; `estimate` lists what is not modelled.",
                    frame == &before ? "before" : "after"));
  }
  if (!diff.passes.empty()) {
    page.heading("Passes that changed");
    write_changes(page, diff.passes, options.rows);
  }
  page.heading(diff.draws.empty() ? "No draw changed" : "Draws that changed",
               fmt::format("{} unchanged", diff.unchanged_draws));
  if (!diff.draws.empty()) write_changes(page, diff.draws, options.rows);
  return page.text();
}

}  // namespace tilecast::report
