#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "report/edits/work_items.h"
#include "report/text/pages.h"
#include "report/text/parts.h"

namespace tilecast::report {
namespace {

constexpr uint32_t kBarWidth = 16;
constexpr size_t kLongestWhatIf = 60;
constexpr double kNotableOverlapShare = 0.01;
constexpr double kLeastLeverShare = 0.001;
constexpr double kNotableOvershading = 1.1;

void write_range(Page& page, const RangeSummary& range) {
  page.heading(fmt::format("Frames {} to {}", range.first_frame, range.last_frame));
  page.table({{{"", Fit::kLeft}, {"", Fit::kWrap}},
              {{{"Mean", kFaintInk},
                Cell(format_ms(range.mean_ms()), kBoldInk)
                    .add(fmt::format(" and {} of DRAM traffic", format_bytes(range.mean_bytes())))},
               {{"Worst", kFaintInk},
                Cell(format_ms(range.worst_ms), kBoldInk)
                    .add(fmt::format(", in frame {}, which is shown below", range.worst_frame))},
               {{"Best", kFaintInk}, format_ms(std::ranges::min(range.times_ms))}}});
}

std::vector<Column> cost_columns(std::string number, std::string name, std::string contents) {
  return {{std::move(number)},
          {std::move(name), Fit::kShorten},
          {"time"},
          {"", Fit::kLeft},
          {"limited by", Fit::kLeft},
          {"DRAM"},
          {std::move(contents), Fit::kLeft}};
}

std::vector<Cell> cost_row(const Page& page, std::string number, std::string name, const Cost& cost,
                           double full_ms, std::string contents) {
  return {{std::move(number), kFaintInk},
          std::move(name),
          format_ms(cost.time_ms),
          cost_bar(page, cost, full_ms, kBarWidth),
          unit_cell(cost.bottleneck),
          format_bytes(cost.dram.total_bytes()),
          std::move(contents)};
}

void write_passes(Page& page, const FrameReport& report, size_t rows) {
  const std::vector<PassEstimate>& passes = report.estimate.passes;
  if (passes.empty()) return;
  // A few more fit in the rows that would sum up the rest.
  const std::vector<uint32_t> shown =
      costliest_passes(report.estimate, passes.size() <= rows + 2 ? passes.size() : rows);
  struct Rest {
    size_t count = 0;
    Cost cost;
  };
  std::map<PassKind, Rest> rests;
  double all_ms = 0;
  double full_ms = 0;
  for (uint32_t pass = 0; pass < passes.size(); ++pass) {
    all_ms += passes[pass].time_ms;
    full_ms = std::max(full_ms, passes[pass].time_ms);
    if (std::ranges::binary_search(shown, pass)) continue;
    Rest& rest = rests[report.workload.passes[pass].kind];
    ++rest.count;
    full_ms = std::max(full_ms, (rest.cost += passes[pass]).time_ms);
  }
  Table table{cost_columns("#", "pass", "work")};
  for (const uint32_t pass : shown) {
    const PassWork& work = report.workload.passes[pass];
    table.rows.push_back(
        cost_row(page, std::to_string(pass), work.name, passes[pass], full_ms, contents_of(work)));
  }
  for (const auto& [kind, rest] : rests) {
    table.rows.push_back(cost_row(page, "", "the rest", rest.cost, full_ms,
                                  count_of(rest.count, fmt::format("{} pass", kind_name(kind)))));
  }
  const double overlap_ms = all_ms - report.estimate.time_ms;
  page.heading("Passes", overlap_ms > kNotableOverlapShare * all_ms
                             ? fmt::format("{} of their time overlaps", format_ms(overlap_ms))
                             : "");
  page.table(table);
}

void write_draws(Page& page, const FrameReport& report, size_t rows) {
  const std::vector<DrawRef> costliest = costliest_items(report, rows);
  if (costliest.empty()) return;
  const double full_ms = cost_of(report.estimate, costliest[0]).time_ms;
  Table table{cost_columns("#", "draw", "work")};
  std::map<std::string, std::vector<std::string>> notes;  // the draws of each
  for (const DrawRef ref : costliest) {
    table.rows.push_back(
        cost_row(page, number_of(ref), std::string(short_name(report.workload, ref)),
                 cost_of(report.estimate, ref), full_ms, contents_of(report.workload, ref)));
    if (report.workload.passes[ref.pass].kind != PassKind::kRender) continue;
    const DrawEstimate& draw = report.estimate.passes[ref.pass].draws[ref.index];
    const double visible =
        report.workload.passes[ref.pass].draws[ref.index].fragments.quads.visible;
    const std::vector<DepthNote> losses = depth_notes(draw);
    if (!losses.empty() && draw.quads_shaded > kNotableOvershading * visible) {
      notes[fmt::format("{}, as {}.", losses[0].effect, describe(losses[0].cause))].push_back(
          number_of(ref));
    }
  }
  size_t count = 0;
  for (const PassWork& pass : report.workload.passes) count += item_count(pass);
  page.heading("Costliest draws", count > costliest.size() ? fmt::format("of {}", count) : "");
  page.table(table);
  for (const auto& [note, draws] : notes) {
    page.paragraph(
        {fmt::format("{}: {}{}", fmt::join(draws, ", "), draws.size() > 1 ? "each " : "", note),
         kFaintInk});
  }
}

void write_groups(Page& page, const FrameReport& report, size_t rows) {
  const std::string by(name_of(*report.request.group_by));
  page.heading("By " + by,
               report.groups.size() > rows ? fmt::format("of {}", report.groups.size()) : "");
  Table table{cost_columns("", by, "work")};
  for (const Group& group : std::span(report.groups).first(std::min(rows, report.groups.size()))) {
    table.rows.push_back(cost_row(page, "", group.name, group.cost, report.groups[0].cost.time_ms,
                                  count_of(group.draws.size(), "draw")));
  }
  page.table(table);
}

std::string shader_facts(const Workload& workload, const ShaderWork& work,
                         const ShaderEstimate& cost) {
  if (work.shader == kNone) return "none";
  const std::string& name = workload.shaders[work.shader].name;
  if (cost.registers == 0) return name + ", which did not run";
  return fmt::format("{} (shader:{}): {:.3g} cycles for each thread, {} registers{}, {} occupancy",
                     name, work.shader, cost.cycles_per_thread, cost.registers,
                     cost.spills ? " and spills" : "", format_percent(cost.occupancy));
}

void write_draw_details(Page& page, const FrameReport& report, DrawRef ref) {
  const Workload& workload = report.workload;
  const WorkItem item = work_item(workload, ref);
  const Cost& cost = cost_of(report.estimate, ref);
  page.heading(fmt::format("Draw {} {}", number_of(ref), item.name),
               "in " + workload.passes[ref.pass].name);
  Table facts{{{"", Fit::kLeft}, {"", Fit::kWrap}}};
  const auto add = [&](const char* name, std::string text) {
    facts.rows.push_back({{name, kFaintInk}, std::move(text)});
  };
  add("Time", fmt::format("{}, with {} of DRAM traffic", format_ms(cost.time_ms),
                          format_bytes(cost.dram.total_bytes())));
  if (workload.passes[ref.pass].kind == PassKind::kCompute) {
    add("Work", contents_of(workload, ref));
    add("Shader", shader_facts(workload, item.shader,
                               report.estimate.passes[ref.pass].dispatches[ref.index].kernel));
  } else {
    const DrawWork& work = workload.passes[ref.pass].draws[ref.index];
    const DrawEstimate& draw = report.estimate.passes[ref.pass].draws[ref.index];
    const QuadCounts& quads = work.fragments.quads;
    add("Geometry", fmt::format("{}: {} vertices shaded, {} primitives, {} of them rasterised",
                                format_ms(draw.geometry_ms), format_count(draw.vertices_shaded),
                                format_count(work.geometry.primitives),
                                format_count(work.geometry.rasterised)));
    add("Fragments", fmt::format("{}: {} quads rasterised, {} pass depth, {} shaded, {} visible",
                                 format_ms(draw.fragment_ms), format_count(quads.rasterised),
                                 format_count(quads.depth_passed), format_count(draw.quads_shaded),
                                 format_count(quads.visible)));
    add("Vertex shader", shader_facts(workload, work.vertex, draw.vertex));
    add("Fragment shader", shader_facts(workload, work.fragment, draw.fragment));
    for (const DepthNote& note : depth_notes(draw)) {
      add("Depth", fmt::format("{}: {}", note.effect, describe(note.cause)));
    }
  }
  for (const ImageId image : item.images_read) add("Reads", numbered_image_name(workload, image));
  if (!item.unmodelled.empty()) add("Not modelled", item.unmodelled);
  page.table(facts);
  page.heading("Use of each unit");
  Table units{{{"", Fit::kLeft}, {}, {"", Fit::kLeft}}};
  for (const Unit unit : units_by_time(cost.busy)) {
    const double full_ms = std::max(cost.time_ms, cost.busy[cost.busy.largest()]);
    units.rows.push_back(
        {unit_cell(unit), format_ms(cost.busy[unit]),
         page.bar({{cost.busy[unit] / full_ms, unit_colour(unit)}}, 2 * kBarWidth)});
  }
  page.table(units);
}

void write_levers(Page& page, const FrameReport& report, size_t rows) {
  const double time_ms =
      report.draw ? cost_of(report.estimate, *report.draw).time_ms : report.estimate.time_ms;
  page.heading("Sensitivity", "saved by 10% more of a rate, or as much less of a wait");
  Table table{{{"", Fit::kLeft}, {}, {}, {"", Fit::kLeft}}};
  for (const Lever& lever : std::span(report.levers).first(std::min(rows, report.levers.size()))) {
    if (lever.saved_ms < kLeastLeverShare * time_ms) break;
    table.rows.push_back({lever.name, format_ms(lever.saved_ms),
                          fmt::format("{:.1f}%", 100 * lever.saved_ms / time_ms),
                          page.bar({{lever.saved_ms / report.levers[0].saved_ms}}, kBarWidth)});
  }
  page.table(table);
}

void write_findings(Page& page, const FrameReport& report, bool with_previews) {
  if (report.findings.empty()) return page.paragraph("No rule finds anything to save.");
  Table table{{{}, {"", Fit::kLeft}, {"", Fit::kWrap}}};
  size_t rank = 0;
  for (const Finding& finding : report.findings) {
    if (with_previews && rank > 0) table.rows.emplace_back();
    table.rows.push_back({{std::to_string(++rank), kFaintInk},
                          {savings_of(finding), kGoodInk},
                          {finding.problem, kBoldInk}});
    table.rows.push_back({"", {with_previews ? finding.rule : "", kFaintInk}, finding.objects});
    table.rows.push_back({"", "", finding.fix});
    if (!with_previews || !finding.what_if) continue;
    const std::string preview = to_string(*finding.what_if);
    table.rows.push_back(
        {"",
         "",
         {preview.size() > kLongestWhatIf ? "--json gives the long --what-if that previews it"
                                          : "--what-if " + preview,
          kFaintInk}});
  }
  page.table(table);
}

void write_title(Page& page, const FrameReport& report) {
  page.heading(
      fmt::format("{}, on {}", frame_title(report.request.input, report.workload), report.gpu.name),
      gpu_summary(report.gpu));
  page.table(summary_table(report));
}

}  // namespace

std::string estimate_page(const FrameReport& report, const RangeSummary& range,
                          const PageOptions& options) {
  Page page(options.style);
  if (range.times_ms.size() > 1) write_range(page, range);
  write_title(page, report);
  if (report.draw) {
    write_draw_details(page, report, *report.draw);
  } else {
    write_passes(page, report, options.rows);
    (report.request.group_by ? write_groups : write_draws)(page, report, options.rows);
  }
  if (report.request.sensitivity) write_levers(page, report, options.rows);
  if (report.request.findings > 0) {
    page.heading("What to fix first", report.findings.size() < report.request.findings
                                          ? ""
                                          : "`tilecast advise` lists all");
    write_findings(page, report, false);
  }
  return page.text();
}

std::string advice_page(const FrameReport& report, const Style& style) {
  Page page(style);
  write_title(page, report);
  page.heading("Advice", "each saving is by that fix alone");
  write_findings(page, report, true);
  return page.text();
}

}  // namespace tilecast::report
