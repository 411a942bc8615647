#include "report/text/parts.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "base/text.h"

namespace tilecast::report {
namespace {

constexpr std::array kUsualFps = {60.0, 30.0};
constexpr size_t kUnitsNamed = 4;
constexpr double kLeastNamedShare = 0.03;
constexpr size_t kUnmodelledNamed = 4;

Cell time_cell(const FrameReport& report) {
  const Estimate& estimate = report.estimate;
  Cell cell((report.unmodelled.empty() ? "" : "at least ") + format_ms(estimate.time_ms), kBoldInk);
  if (estimate.time_ms <= 0) return cell;
  return cell.add(fmt::format(", or {} fps; one frame alone takes {}",
                              format_count(1000 / estimate.time_ms),
                              format_ms(estimate.latency_ms)));
}

Cell what_if_cell(const FrameReport& report) {
  std::vector<std::string> edits;
  edits.reserve(report.request.what_ifs.size());
  for (const WhatIf& what_if : report.request.what_ifs) edits.push_back(to_string(what_if));
  const Cost& before = *report.without_what_ifs;
  Cell cell = change_cell(report.estimate.time_ms - before.time_ms);
  cell.add(fmt::format(" ({}) from {}, and traffic {} from {}, with {}",
                       format_growth(before.time_ms, report.estimate.time_ms),
                       format_ms(before.time_ms),
                       format_growth(before.dram.total_bytes(), report.estimate.dram.total_bytes()),
                       format_bytes(before.dram.total_bytes()), fmt::join(edits, ", ")));
  if (analyses_again(report.request.what_ifs)) {
    cell.add(" (later passes keep their captured inputs)", kFaintInk);
  }
  return cell;
}

Cell budget_cell(const FrameReport& report, double fps) {
  const double share = report.estimate.time_ms / budget_ms(fps);
  Cell cell = share > 1 ? Cell("over", kBadInk)
                        : Cell(report.unmodelled.empty() ? "fits" : "may fit", kGoodInk);
  cell.add(fmt::format(": {} of {}, and {:.2f} GB/s of DRAM", format_percent(share),
                       format_ms(budget_ms(fps)), gb_per_s_at(report.estimate.dram, fps)));
  return cell;
}

Cell clock_cell(const FrameReport& report) {
  const std::optional<double> clock_mhz = report.headroom->lowest_clock_mhz;
  if (!clock_mhz) return "none is enough: DRAM or fixed costs take too long";
  const double share = *clock_mhz / report.gpu.clock_mhz;
  return fmt::format("{:.0f} MHz, so {}", std::ceil(*clock_mhz),
                     share <= 1 ? "it can throttle by " + format_percent(1 - share)
                                : "it needs " + format_percent(share - 1) + " more");
}

Cell bottleneck_cell(const Estimate& estimate) {
  Cell cell;
  size_t named = 0;
  for (const Unit unit : units_by_time(estimate.limiting)) {
    const double share = estimate.limiting[unit] / estimate.limiting.sum();
    if (named == kUnitsNamed || share < kLeastNamedShare) break;
    if (named++ > 0) cell.add(", ");
    cell.add(std::string(unit_name(unit)), unit_colour(unit)).add(" " + format_percent(share));
  }
  return named == 0 ? "none: the frame has no work" : cell;
}

}  // namespace

std::string frame_title(std::string_view input, const Workload& workload) {
  const std::string name = std::filesystem::path(input).filename().string();
  return workload.frame_number == 0 ? name
                                    : fmt::format("{}, frame {}", name, workload.frame_number);
}

std::string what_if_remark(const std::vector<std::string>& what_ifs) {
  return what_ifs.empty() ? "" : fmt::format("with {}", fmt::join(what_ifs, ", "));
}

std::string gpu_summary(const Gpu& gpu) {
  return fmt::format("{}, {:g} MHz, {:g} GB/s", count_of(gpu.cores, "core"), gpu.clock_mhz,
                     gpu.dram_gb_per_s);
}

Cell unit_cell(Unit unit) { return {unit_name(unit), unit_colour(unit)}; }

Cell cost_bar(const Page& page, const Cost& cost, double full_ms, uint32_t width) {
  std::vector<BarPart> parts;
  for (const Unit unit : units_by_time(cost.limiting)) {
    parts.push_back({full_ms > 0 ? cost.limiting[unit] / full_ms : 0, unit_colour(unit)});
  }
  return page.bar(parts, width);
}

Cell change_cell(double change_ms) {
  return {format_change_ms(change_ms), change_ms > 0   ? kBadInk
                                       : change_ms < 0 ? kGoodInk
                                                       : kPlainInk};
}

std::string format_growth(double before, double after) {
  if (before <= 0) return after > 0 ? "new" : "+0.0%";
  return fmt::format("{:+.1f}%", (after / before - 1) * 100);
}

std::string savings_of(const Finding& finding) {
  constexpr double kNotableBytes = 1000;
  constexpr double kNotableMs = 1e-4;
  if (finding.saved_ms < kNotableMs) return format_bytes(finding.saved_bytes) + ", no time";
  if (finding.saved_bytes < kNotableBytes) return format_ms(finding.saved_ms);
  return format_ms(finding.saved_ms) + ", " + format_bytes(finding.saved_bytes);
}

Table summary_table(const FrameReport& report) {
  Table table{{{"", Fit::kLeft}, {"", Fit::kWrap}}};
  const auto add = [&](std::string name, Cell text) {
    table.rows.push_back({{std::move(name), kFaintInk}, std::move(text)});
  };
  add("Frame time", time_cell(report));
  if (report.without_what_ifs) add("What-if", what_if_cell(report));
  if (report.headroom) {
    add(fmt::format("{:g} fps", report.headroom->fps), budget_cell(report, report.headroom->fps));
    add("Lowest clock", clock_cell(report));
  } else {
    for (const double fps : kUsualFps) add(fmt::format("{:g} fps", fps), budget_cell(report, fps));
  }
  add("Bottleneck", bottleneck_cell(report.estimate));
  add("DRAM traffic",
      fmt::format("{} read, {} written", format_bytes(report.estimate.dram.read_bytes),
                  format_bytes(report.estimate.dram.write_bytes)));
  add("Accuracy", describe_error(report.gpu));
  for (size_t i = 0; i < report.unmodelled.size(); ++i) {
    if (i == kUnmodelledNamed) {
      add("", fmt::format("and {} more, which --json lists", report.unmodelled.size() - i));
      break;
    }
    add(i == 0 ? "Not modelled" : "", report.unmodelled[i]);
  }
  if (!report.desktop_signs.empty()) {
    add("Desktop path",
        fmt::format("{}. Capture with --as {} for what the engine would draw there.",
                    fmt::join(report.desktop_signs, "; "), report.gpu.name));
  }
  return table;
}

std::string contents_of(const PassWork& pass) {
  if (pass.kind == PassKind::kCompute) return count_of(pass.dispatches.size(), "dispatch");
  if (pass.kind == PassKind::kTransfer) return count_of(pass.transfers.size(), "transfer");
  return fmt::format("{}, {}x{}", count_of(pass.draws.size(), "draw"), pass.area.extent.width,
                     pass.area.extent.height);
}

std::string contents_of(const Workload& workload, DrawRef ref) {
  const PassWork& pass = workload.passes[ref.pass];
  if (pass.kind == PassKind::kCompute) {
    const auto& [x, y, z] = pass.dispatches[ref.index].groups;
    return fmt::format("{}x{}x{} groups", x, y, z);
  }
  const DrawWork& draw = pass.draws[ref.index];
  return fmt::format("{} prim{}, {} px", format_count(draw.geometry.primitives),
                     draw.geometry.primitives == 1 ? "" : "s",
                     format_count(draw.fragments.pixels_depth_passed));
}

}  // namespace tilecast::report
