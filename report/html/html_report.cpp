#include "report/html/html_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "report/edits/work_items.h"
#include "report/html/data_url.h"
#include "report/html/style_sheet.h"
#include "report/output/escape.h"
#include "report/text/parts.h"

namespace tilecast::report {
namespace {

constexpr size_t kPassesListed = 30;
constexpr size_t kDrawsListed = 30;
constexpr size_t kPassesMapped = 3;
constexpr int kAxisSteps = 5;
constexpr int kRampSteps = 4;
constexpr double kLeastLabelledShare = 0.04;  // of the timeline's width

std::string swatch(uint32_t colour, std::string_view text) {
  return fmt::format(R"(<span><i class="swatch" style="background:#{:06x}"></i>{}</span>)", colour,
                     escape_markup(text));
}

std::string unit_swatch(Unit unit) { return swatch(unit_colour(unit), unit_name(unit)); }

std::string markup_of(const Cell& cell) {
  std::string html;
  for (const auto& [text, ink] : cell.spans) {
    const std::string safe = escape_markup(text);
    switch (ink) {
      case kPlainInk:
        html += safe;
        break;
      case kBoldInk:
        html += "<b>" + safe + "</b>";
        break;
      case kFaintInk:
        html += R"(<span class="faint">)" + safe + "</span>";
        break;
      case kGoodInk:
        html += R"(<span class="good">)" + safe + "</span>";
        break;
      case kBadInk:
        html += R"(<span class="bad">)" + safe + "</span>";
        break;
      default:
        html += swatch(ink, text);
    }
  }
  return html;
}

std::string summary_section(const FrameReport& report, const Frame& frame) {
  std::string html = R"(<div class="top"><table>)";
  for (const std::vector<Cell>& row : summary_table(report).rows) {
    html += fmt::format(R"(<tr><td>{}<td class="text">{})", markup_of(row[0]), markup_of(row[1]));
  }
  html += "</table>";
  if (const Picture picture = frame_picture(frame); !picture.rgba.empty()) {
    html += fmt::format(R"(<img alt="The captured frame" src="{}">)",
                        data_url(picture, Encoding::kJpeg));
  }
  return html + "</div>\n";
}

std::string advice_section(const FrameReport& report) {
  if (report.findings.empty()) return "<h2>Advice</h2><p>No rule finds anything to save.\n";
  std::string html = "<h2>Advice</h2><table><tr><th>Saves by itself<th>Finding<th>Fix";
  for (const Finding& finding : report.findings) {
    html +=
        fmt::format(R"(<tr><td class="good">{}<td class="text"><b>{}</b><br>{}<td class="text">{})",
                    savings_of(finding), escape_markup(finding.problem),
                    escape_markup(finding.objects), escape_markup(finding.fix));
  }
  return html + "</table>\n";
}

std::string timeline_section(const FrameReport& report) {
  const double span_ms = report.estimate.latency_ms;
  if (span_ms <= 0) return "";
  const auto place = [&](double start_ms, double length_ms) {
    return fmt::format("left:{:.3f}%;width:{:.3f}%", 100 * start_ms / span_ms,
                       100 * length_ms / span_ms);
  };
  std::string html =
      R"(<h2>Timeline</h2><p class="faint">One frame on an idle GPU. Each phase has the colour of )"
      "its bottleneck; hatching is a wait for another queue.</p>";
  for (size_t queue = 0; queue < kQueueCount; ++queue) {
    std::string slices;
    for (size_t index = 0; index < report.estimate.passes.size(); ++index) {
      const PassEstimate& pass = report.estimate.passes[index];
      const Phase& phase = pass.phases[queue];
      if (phase.work_ms <= 0) continue;
      if (phase.bubble_ms > 0) {
        slices += fmt::format(R"(<div class="bubble" style="{}" title="Waits {}"></div>)",
                              place(phase.start_ms - phase.bubble_ms, phase.bubble_ms),
                              format_ms(phase.bubble_ms));
      }
      const double length_ms = phase.end_ms - phase.start_ms;
      const std::string name =
          fmt::format("{} {}", index, escape_markup(report.workload.passes[index].name));
      slices +=
          fmt::format(R"(<div style="{};background:#{:06x}" title="{}: {}">{}</div>)",
                      place(phase.start_ms, length_ms), unit_colour(phase.limiting.largest()), name,
                      format_ms(length_ms), length_ms > kLeastLabelledShare * span_ms ? name : "");
    }
    if (slices.empty()) continue;
    html += fmt::format(R"(<div class="lane">{}<div class="track">{}</div></div>)",
                        queue_name(static_cast<Queue>(queue)), slices);
  }
  html += R"(<div class="lane"><i></i><div class="axis faint">)";
  for (int step = 0; step <= kAxisSteps; ++step) {
    html += fmt::format("<span>{}</span>", format_ms(span_ms * step / kAxisSteps));
  }
  html += R"(</div></div><p class="legend">)";
  for (const Unit unit : units_by_time(report.estimate.limiting)) html += unit_swatch(unit) + " ";
  return html + "</p>\n";
}

struct ListedCost {
  std::string number;
  std::string_view name;
  const Cost* cost;
};

std::string cost_section(std::string_view title, const std::vector<ListedCost>& rows, size_t of) {
  if (rows.empty()) return "";
  double full_ms = 0;
  for (const ListedCost& row : rows) full_ms = std::max(full_ms, row.cost->time_ms);
  std::string html = fmt::format(
      R"(<h2>{} <span class="faint">{}</span></h2><table><tr><th class="number">#<th>Name)"
      R"(<th class="number">Time<th>By limiting unit<th>Bottleneck<th class="number">DRAM)",
      title, rows.size() < of ? fmt::format("the costliest {} of {}", rows.size(), of) : "");
  for (const auto& [number, name, cost] : rows) {
    std::string bar;
    for (const Unit unit : units_by_time(cost->limiting)) {
      bar += fmt::format(R"(<i style="width:{:.2f}%;background:#{:06x}" title="{} {}"></i>)",
                         100 * cost->limiting[unit] / full_ms, unit_colour(unit), unit_name(unit),
                         format_ms(cost->limiting[unit]));
    }
    html += fmt::format(R"(<tr><td class="number faint">{}<td class="text">{}<td class="number">{})"
                        R"(<td><div class="bar">{}</div><td>{}<td class="number">{})",
                        number, escape_markup(name), format_ms(cost->time_ms), bar,
                        unit_swatch(cost->bottleneck), format_bytes(cost->dram.total_bytes()));
  }
  return html + "</table>\n";
}

std::string map_figure(const Picture& picture, std::string_view title, std::string_view scale) {
  return fmt::format(
      R"(<figure><b>{0}</b><img alt="{0}" src="{1}"><figcaption>{2}</figcaption></figure>)", title,
      data_url(picture, Encoding::kPng), scale);
}

std::string heat_figure(const Heatmap& map, float CellCost::*measure, std::string_view title,
                        std::string (*format)(double)) {
  std::array<std::string, kRampSteps + 1> stops;
  for (size_t i = 0; i < stops.size(); ++i)
    stops[i] = fmt::format("#{:06x}", heat_colour(double(i) / kRampSteps));
  const HeatPicture heat = heat_picture(map, measure);
  return map_figure(
      heat.picture, title,
      fmt::format(R"html(<div class="ramp" style="background:linear-gradient(90deg,{})"></div>)html"
                  R"(<div class="axis"><span>0</span><span>{}</span></div>)",
                  fmt::join(stops, ","), format(heat.most)));
}

std::string heatmap_section(const FrameReport& report) {
  std::string html;
  for (const uint32_t pass : costliest_passes(report.estimate, kPassesMapped)) {
    const PassWork& work = report.workload.passes[pass];
    if (work.draws.empty()) continue;
    const Heatmap map = heatmap(work, report.estimate.passes[pass]);
    if (map.cells.empty()) continue;
    UnitTimes cells_by_unit;
    for (const CellCost& cell : map.cells) ++cells_by_unit[cell.bottleneck];
    std::string legend;
    for (const Unit unit : units_by_time(cells_by_unit)) legend += unit_swatch(unit) + " ";
    html += fmt::format(R"(<h3>Pass {} {}</h3><div class="maps">{}{}{}{}{}</div>)", pass,
                        escape_markup(work.name),
                        heat_figure(map, &CellCost::time_ms, "Fragment time", format_ms),
                        heat_figure(map, &CellCost::overdraw, "Overdraw",
                                    [](double x) { return fmt::format("{:.1f}x", x); }),
                        heat_figure(map, &CellCost::primitives, "Primitives", format_count),
                        heat_figure(map, &CellCost::dram_bytes, "DRAM traffic", format_bytes),
                        map_figure(bottleneck_picture(map), "Bottleneck",
                                   R"(<div class="legend">)" + legend + "</div>"));
  }
  if (html.empty()) return html;
  return fmt::format(R"(<h2>Heatmaps <span class="faint">for each {0}x{0} pixels</span></h2>{1})",
                     kCellSidePx, html);
}

}  // namespace

std::string html_report(const FrameReport& report, const Frame& frame) {
  const Workload& workload = report.workload;
  std::vector<ListedCost> passes;
  for (const uint32_t pass : costliest_passes(report.estimate, kPassesListed)) {
    passes.push_back(
        {std::to_string(pass), workload.passes[pass].name, &report.estimate.passes[pass]});
  }
  std::vector<ListedCost> draws;
  for (const DrawRef ref : costliest_items(report, kDrawsListed)) {
    draws.push_back(
        {number_of(ref), work_item(workload, ref).name, &cost_of(report.estimate, ref)});
  }
  const std::string title =
      escape_markup(frame_title(report.request.input, workload) + ", on " + report.gpu.name);
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style>
<h1>{0}</h1><p class="faint">{2}. Modelled by tilecast, not measured on a device.</p>
{3}{4}{5}{6}{7}{8}</html>
)",
      title, kStyleSheet, gpu_summary(report.gpu), summary_section(report, frame),
      advice_section(report), timeline_section(report), heatmap_section(report),
      cost_section("Passes", passes, workload.passes.size()),
      cost_section("Draws", draws, select_frame(workload).draws.size()));
}

}  // namespace tilecast::report
