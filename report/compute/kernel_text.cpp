#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/compute/compute_pages.h"

namespace tilecast::report {
namespace {

constexpr uint32_t kPartBarWidth = 24;
constexpr size_t kListedBottlenecks = 5;

std::string error_of(const StudiedVariant& variant) {
  return fmt::format("{:+.0f}%", 100 * (variant.time_ms / variant.measured->time_ms - 1));
}

void add_variants(Page& page, const KernelStudy& study) {
  page.heading("Variants", "the fastest first");
  Table table;
  for (const std::string& name : study.varied) table.columns.push_back({name});
  table.columns.insert(table.columns.end(), {{"time"}, {"over best"}});
  if (!study.device.empty()) table.columns.insert(table.columns.end(), {{"measured"}, {"error"}});
  table.columns.push_back({"bottleneck", Fit::kWrap});
  for (const StudiedVariant& variant : study.variants) {
    std::vector<Cell>& row = table.rows.emplace_back(variant.values.begin(), variant.values.end());
    if (!variant.refusal.empty()) {
      row.resize(table.columns.size() - 1);
      row.emplace_back(variant.refusal, kBadInk);
      continue;
    }
    row.emplace_back(format_ms(variant.time_ms));
    row.emplace_back(fmt::format("{:.2f}x", variant.time_ms / study.variants.front().time_ms));
    if (variant.measured)
      row.insert(row.end(), {format_ms(variant.measured->time_ms), error_of(variant)});
    row.emplace_back(variant.bottleneck);
  }
  page.table(table);
}

void add_parts(Page& page, const kernel::DispatchTime& time) {
  page.heading("Time by component", "these work side by side; start and tail add to them");
  Table table{{{"", Fit::kLeft}, {""}, {"", Fit::kLeft}}};
  const auto add = [&](std::string_view name, double time_ms) {
    if (time_ms <= 0) return;
    table.rows.push_back(
        {name, format_ms(time_ms), page.bar({{time_ms / time.total_ms()}}, kPartBarWidth)});
  };
  for (const kernel::Part part : kernel::kParts) add(part_name(part), time.busy(part));
  add("start", time.start_ms);
  add("tail", time.tail_ms);
  page.table(table);
}

void add_sensitivity(Page& page, const std::vector<kernel::Bottleneck>& bottlenecks) {
  page.heading("Sensitivity", "the change in time if one resource were 10% better or worse");
  Table table{{{"resource", Fit::kLeft}, {"better"}, {"worse"}}};
  for (const kernel::Bottleneck& found : bottlenecks) {
    if (table.rows.size() == kListedBottlenecks) break;
    table.rows.push_back({found.resource, fmt::format("{:+.1f}%", -100 * found.saved_share),
                          fmt::format("{:+.1f}%", 100 * found.lost_share)});
  }
  page.table(table);
}

void add_facts(Page& page, const KernelFindings& findings) {
  const auto& [variant, dispatch, time] = findings.estimate;
  const kernel::WarpTraits& traits = findings.traits;
  const kernel::Roofline& roof = findings.roofline;
  page.heading("Why");
  Table table{{{"", Fit::kLeft}, {"", Fit::kWrap}}};
  const auto add = [&](const char* name, bool applies, std::string text, Ink ink = kPlainInk) {
    if (applies) table.rows.push_back({name, {std::move(text), ink}});
  };
  add("launch", true,
      fmt::format("{} workgroups of {} threads, in {:.3g} waves", fmt::join(findings.groups, "x"),
                  fmt::join(findings.interface.workgroup_size, "x"), time.waves));
  add("occupancy", true,
      fmt::format("{}: {} of {} threads, with {} registers each", format_percent(variant.occupancy),
                  count_of(variant.resident_warps, "warp"), variant.warp_width, variant.registers));
  add("spills", variant.spill_bytes > 0,
      fmt::format("{} bytes for each thread", variant.spill_bytes), kBadInk);
  add("divergence", traits.active_lane_share > 0,
      fmt::format("{} of lanes are active", format_percent(traits.active_lane_share)));
  add("coalescing", traits.lines_per_access > 0,
      fmt::format("{:.3g} lines for each access of a warp", traits.lines_per_access));
  add("shared memory", findings.interface.shared_bytes > 0,
      fmt::format("{}; {:.3g} words from the busiest bank in each access",
                  format_bytes(findings.interface.shared_bytes), traits.bank_passes_per_access));
  add("barriers", traits.barriers > 0, fmt::format("{:.0f} in each workgroup", traits.barriers));
  add("atomics", traits.lanes_per_atomic_address > 0,
      fmt::format("{:.3g} lanes of a warp meet on one address", traits.lanes_per_atomic_address));
  add("traffic", true,
      fmt::format("{} at the L2 cache; {} read from DRAM and {} written",
                  format_bytes(time.l2_bytes), format_bytes(time.dram_read_bytes),
                  format_bytes(time.dram_write_bytes)));
  add("roofline", roof.flops > 0,
      fmt::format(
          "{:.4g} GFLOP/s at {:.3g} FLOP/B: {} of the {} roof of {:.4g} (ridge at {:.3g} FLOP/B)",
          roof.gflops, roof.flops_per_dram_byte, format_percent(roof.gflops / roof.roof_gflops),
          roof.is_memory_side() ? "DRAM" : "arithmetic", roof.roof_gflops,
          roof.ridge_flops_per_byte));
  page.table(table);
}

void add_findings(Page& page, const KernelFindings& findings) {
  add_parts(page, findings.estimate.time);
  add_sensitivity(page, findings.bottlenecks);
  add_facts(page, findings);
}

void add_findings(Page& page, const component::OperationTime& time) {
  page.heading("Time by component", time.unified_memory ? "unified memory" : "discrete memory");
  Table table{{{"step", Fit::kShorten},
               {"runs"},
               {"each"},
               {"in all"},
               {"", Fit::kLeft},
               {"bottleneck", Fit::kLeft}}};
  for (const component::StepTime& step : time.steps) {
    const double all_ms = step.runs * step.time_ms;
    const double share = all_ms > 0 ? all_ms / (time.time_ms + time.hidden_ms) : 0;
    table.rows.push_back({step.name, fmt::format("{:.0f}", step.runs), format_ms(step.time_ms),
                          format_ms(all_ms), page.bar({{share}}, kPartBarWidth), step.bottleneck});
  }
  page.table(table);
  if (time.hidden_ms > 0)
    page.paragraph("Overlapping the bulks hides " + format_ms(time.hidden_ms) + ".");
}

}  // namespace

std::string kernel_text(const KernelStudy& study, Style style) {
  Page page(style);
  const StudiedVariant& best = study.variants.front();
  std::string title = study.name;
  for (size_t axis = 0; axis < study.varied.size(); ++axis) {
    title += fmt::format(" {}={}", study.varied[axis], best.values[axis]);
  }
  page.heading(fmt::format("{} on {}: {}, bound by {}", title, study.gpu, format_ms(best.time_ms),
                           best.bottleneck));
  if (best.measured) {
    page.paragraph(fmt::format(
        "Measured on {}: {}, the fastest of {} with a spread of {}. The prediction is off by {}.",
        study.device, format_ms(best.measured->time_ms), count_of(best.measured->repeats, "run"),
        format_percent(best.measured->spread), error_of(best)));
    if (!study.gpu_is_device) {
      page.paragraph(fmt::format(
          "{} is another GPU. `tilecast calibrate` describes this one, for --gpu.", study.gpu));
    }
  }
  if (!study.varied.empty()) add_variants(page, study);
  std::visit([&](const auto& findings) { add_findings(page, findings); }, best.findings);
  if (!best.assumptions.empty()) page.heading("Assumed");
  for (const std::string& assumption : best.assumptions) page.paragraph(assumption);
  return page.text();
}

}  // namespace tilecast::report
