#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "report/shader/shader_report.h"
#include "shader_model/ir/module.h"

namespace tilecast::report {
namespace {

using Row = std::vector<Cell>;

constexpr size_t kCostliestShown = 12;
constexpr size_t kSensitivitiesShown = 3;
constexpr uint32_t kCurveBarWidth = 30;

Cell cycles_cell(double cycles, Ink ink = kPlainInk) {
  if (cycles == 0) return {"-", kFaintInk};
  return {fmt::format("{:.{}f}", cycles, cycles < 10 ? 3 : 1), ink};
}

void add_pipe_cells(Row& row, const shader::PipeCycles& pipes) {
  for (const double cycles : {pipes.arithmetic, pipes.load_store, pipes.varying, pipes.texture}) {
    row.push_back(cycles_cell(cycles, cycles == pipes.busiest() ? kBoldInk : kPlainInk));
  }
}

class ShaderPage {
 public:
  ShaderPage(const ShaderSubject& subject, std::span<const ShaderAnalysis> analyses, Style style)
      : subject_(subject), module_(*subject.module), analyses_(analyses), page_(style) {}

  std::string write() && {
    write_title();
    write_cycles();
    write_resources();
    write_time();
    if (analyses_.size() == 1) {
      for (const VariantAnalysis& variant : analyses_[0].variants) {
        write_occupancy_curve(variant);
        write_costliest(variant);
      }
    }
    return page_.text();
  }

 private:
  // One or more rows for each GPU and variant, which the first columns name.
  void write_table(std::vector<Column> columns, const auto& rows_of) {
    const bool several = analyses_.size() > 1;
    columns.insert(columns.begin(), {"variant", Fit::kLeft});
    if (several) columns.insert(columns.begin(), {"GPU", Fit::kLeft});
    Table table{std::move(columns)};
    for (const ShaderAnalysis& analysis : analyses_) {
      for (const VariantAnalysis& variant : analysis.variants) {
        bool first = true;
        for (Row& row : rows_of(variant)) {
          row.insert(row.begin(), first ? variant_name(variant.variant.kind) : "");
          if (several) row.insert(row.begin(), first ? analysis.gpu : "");
          table.rows.push_back(std::move(row));
          first = false;
        }
      }
    }
    page_.table(table);
  }

  void write_title() {
    std::string remark = fmt::format("{} shader", stage_name(module_.interface.stage));
    if (!subject_.used_by.empty()) remark += " of " + subject_.used_by;
    if (analyses_.size() == 1) remark += " on " + analyses_[0].gpu;
    page_.heading(subject_.name, remark);
    if (module_.interface.stage != shader::Stage::kFragment) return;
    const LateDepthCauses causes = late_depth_causes(module_.interface);
    const auto timing = [](const std::vector<DepthLoss>& losses) {
      std::string text;
      for (const DepthLoss loss : losses) {
        text.append(text.empty() ? "late, because " : " and ").append(describe(loss));
      }
      return text.empty() ? "early" : text;
    };
    page_.paragraph(fmt::format("Depth test: {}. Depth update: {}.", timing(causes.test),
                                timing(causes.update)));
  }

  void write_cycles() {
    page_.heading("Cycles", "for one thread on one core");
    const auto path_row = [](std::string_view path, const shader::ByUnit<double>& cycles) {
      Row row{path};
      for (const auto unit : {shader::Unit::kFma, shader::Unit::kConvert, shader::Unit::kSpecial}) {
        row.push_back(cycles_cell(cycles[unit], kFaintInk));
      }
      add_pipe_cells(row, shader::by_pipe(cycles));
      row.emplace_back(busiest_pipes(shader::by_pipe(cycles)));
      return row;
    };
    const auto rows_of = [&](const VariantAnalysis& variant) {
      std::vector<Row> rows{path_row("total", variant.cycles.total)};
      const bool branches = variant.blocks.size() > 1;
      if (branches) rows.push_back(path_row("shortest", variant.cycles.shortest));
      if (!variant.cycles.longest) {
        rows.push_back({"longest", "", "", "", "", "", "", "", "depends on a loop"});
      } else if (branches) {
        rows.push_back(path_row("longest", *variant.cycles.longest));
      }
      if (is_sampled(subject_)) rows.push_back(path_row("sampled", sampled_cycles(variant)));
      return rows;
    };
    write_table({{"path", Fit::kLeft},
                 {"fma"},
                 {"convert"},
                 {"special"},
                 {"arithmetic"},
                 {"load/store"},
                 {"varying"},
                 {"texture"},
                 {"bound", Fit::kLeft}},
                rows_of);
  }

  void write_resources() {
    page_.heading("Registers and occupancy");
    const auto rows_of = [](const VariantAnalysis& analysis) {
      const shader::Variant& variant = analysis.variant;
      return std::vector<Row>{
          {std::to_string(variant.registers), std::to_string(variant.uniform_registers),
           variant.spill_bytes == 0 ? Cell("-", kFaintInk)
                                    : Cell(format_bytes(variant.spill_bytes), kBadInk),
           fmt::format("{} x {}", variant.resident_warps, variant.warp_width),
           format_percent(variant.occupancy), format_percent(variant.half_share)}};
    };
    write_table({{"registers"}, {"uniform"}, {"spilled"}, {"warps"}, {"occupancy"}, {"fp16"}},
                rows_of);
  }

  void write_time() {
    const bool sampled = is_sampled(subject_);
    page_.heading("Time", sampled ? "with the sampled paths, filters and cache misses"
                                  : "of the longest path, with loops run once and no cache misses");
    const auto rows_of = [&](const VariantAnalysis& analysis) {
      const shader::CoreTime& time = analysis.time;
      const double width = analysis.variant.warp_width;
      Row row{cycles_cell(time.cycles_per_warp / width), format_count(analysis.threads_per_second)};
      if (sampled) {
        row.push_back(fmt::format("{:.1f}", (time.texture.l2 + time.loads.l2) / width));
        row.push_back(fmt::format("{:.1f}", (time.texture.dram + time.loads.dram) / width));
      }
      row.push_back(describe_sensitivity(analysis));
      return std::vector<Row>{row};
    };
    std::vector<Column> columns{{"cycles"}, {"threads/s"}};
    if (sampled) columns.insert(columns.end(), {{"L2 bytes"}, {"DRAM bytes"}});
    columns.push_back({"limit, and what 10% better would save", Fit::kWrap});
    write_table(std::move(columns), rows_of);
  }

  static std::string describe_sensitivity(const VariantAnalysis& analysis) {
    constexpr double kLeastSaving = 0.005;
    std::string text;
    const size_t shown = std::min(analysis.sensitivity.size(), kSensitivitiesShown);
    for (const shader::Sensitivity& entry : std::span(analysis.sensitivity).first(shown)) {
      if (!text.empty() && entry.saved_share < kLeastSaving) break;
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", shader::describe(entry),
                          format_percent(entry.saved_share));
    }
    return text.empty() ? "starting warps" : text;
  }

  void write_occupancy_curve(const VariantAnalysis& analysis) {
    const auto& curve = analysis.occupancy_curve;
    page_.heading("Occupancy curve", variant_name(analysis.variant.kind));
    Table table{{{"warps"}, {"cycles"}, {"speed", Fit::kLeft}, {"", Fit::kLeft}}};
    size_t next_shown = 1;
    for (size_t count = 1; count <= curve.size(); ++count) {
      const shader::OccupancyPoint& point = curve[count - 1];
      if (count != next_shown && count != curve.size() && !point.own) continue;
      if (count == next_shown) next_shown *= 2;
      const double speed = curve.back().cycles_per_warp / point.cycles_per_warp;
      table.rows.push_back({std::to_string(point.warps),
                            cycles_cell(point.cycles_per_warp / analysis.variant.warp_width),
                            page_.bar({{speed, point.own ? kGoodInk : kFaintInk}}, kCurveBarWidth),
                            point.own ? "<- this shader" : ""});
    }
    page_.table(table);
  }

  // By line where the shader has debug information, and else by block.
  void write_costliest(const VariantAnalysis& analysis) {
    const bool has_lines = module_.source_lines.size() > 1;
    std::vector<shader::CostShare> shares = has_lines ? analysis.lines : analysis.blocks;
    if (shares.empty()) return;
    std::ranges::stable_sort(shares, std::greater{}, [](const shader::CostShare& share) {
      return shader::by_pipe(share.cycles).busiest();
    });
    page_.heading(has_lines ? "Costliest lines" : "Costliest blocks",
                  fmt::format("{}, {} cycles", variant_name(analysis.variant.kind),
                              is_sampled(subject_) ? "sampled" : "total"));
    Table table{{{has_lines ? "line" : "block", Fit::kLeft},
                 {"arithmetic"},
                 {"load/store"},
                 {"varying"},
                 {"texture"},
                 {"", Fit::kShorten}}};
    for (const auto& share : std::span(shares).first(std::min(shares.size(), kCostliestShown))) {
      const shader::SourceLine line =
          has_lines ? module_.source_lines[share.index] : shader::SourceLine{};
      Row& row = table.rows.emplace_back();
      row.emplace_back(has_lines ? name_line(line) : std::to_string(share.index));
      add_pipe_cells(row, shader::by_pipe(share.cycles));
      row.emplace_back(
          line.line == 0 ? "" : line_of_text(module_.source_files[line.file].text, line.line));
    }
    page_.table(table);
  }

  std::string name_line(const shader::SourceLine& line) const {
    if (line.line == 0) return "(none)";
    const std::filesystem::path file = module_.source_files[line.file].name;
    return fmt::format("{}:{}", file.filename().string(), line.line);
  }

  const ShaderSubject& subject_;
  const shader::Module& module_;
  std::span<const ShaderAnalysis> analyses_;
  Page page_;
};

}  // namespace

std::string shader_text(const ShaderSubject& subject, std::span<const ShaderAnalysis> analyses,
                        Style style) {
  return ShaderPage(subject, analyses, style).write();
}

}  // namespace tilecast::report
