#include "report/exports/tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/edits/work_items.h"
#include "report/output/escape.h"

namespace tilecast::report {

std::string draw_csv_header() {
  return "frame,pass,pass_name,draw,name,label,shader,time_ms,bottleneck,dram_read_bytes,"
         "dram_write_bytes,vertices,primitives,samples_passed,quads_shaded,geometry_ms,fragment_ms,"
         "unmodelled\n";
}

std::string draw_csv_rows(const PricedFrame& frame) {
  const Workload& workload = frame.workload;
  std::string csv;
  for_each_item(workload, [&](DrawRef ref) {
    const PassWork& pass = workload.passes[ref.pass];
    const WorkItem item = work_item(workload, ref);
    const Cost& cost = cost_of(frame.estimate, ref);
    std::string counts = ",,,,,";
    if (pass.kind == PassKind::kRender) {
      const DrawWork& work = pass.draws[ref.index];
      const DrawEstimate& draw = frame.estimate.passes[ref.pass].draws[ref.index];
      counts = fmt::format("{},{},{},{:.0f},{},{}", work.geometry.vertices,
                           work.geometry.primitives, work.fragments.samples_passed,
                           draw.quads_shaded, draw.geometry_ms, draw.fragment_ms);
    }
    const ShaderId shader = item.shader.shader;
    csv += fmt::format("{},{},{},{},{},{},{},{},{},{:.0f},{:.0f},{},{}\n", workload.frame_number,
                       ref.pass, csv_field(pass.name), ref.index, csv_field(item.name),
                       item.label == kNone ? "" : csv_field(workload.labels[item.label]),
                       shader == kNone ? "" : csv_field(workload.shaders[shader].name),
                       cost.time_ms, unit_name(cost.bottleneck), cost.dram.read_bytes,
                       cost.dram.write_bytes, counts, csv_field(item.unmodelled));
  });
  return csv;
}

std::string sweep_csv(const Sweep& sweep) {
  std::string csv = "input,gpu,";
  for (const Axis& axis : sweep.axes()) csv += fmt::format("{},", gpu_keys()[axis.key].name);
  csv += "time_ms,worst_time_ms,dram_bytes,bottleneck,lower_bound\n";
  for (const SweepRow& row : sweep.rows()) {
    csv += fmt::format("{},{},", csv_field(sweep.inputs()[row.input]),
                       csv_field(sweep.gpus()[row.gpu].name));
    for (size_t axis = 0; axis < sweep.axes().size(); ++axis)
      csv += sweep.value_text(row.point, axis) + ',';
    csv += fmt::format("{},{},{:.0f},{},{}\n", row.time_ms, row.worst_ms, row.dram_bytes,
                       unit_name(row.bottleneck), row.lower_bound);
  }
  return csv;
}

std::string budget_markdown(std::span<const BudgetResult> results) {
  std::string text = fmt::format(
      "### {}\n\n| | GPU | Limit | Value | Most | Baseline | Frame |\n|-|-|-|-:|-:|-:|-:|\n",
      verdict_of(results));
  for (const BudgetResult& result : results) {
    text +=
        fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", result.is_over() ? "**over**" : "ok",
                    escape_markdown(result.gpu), escape_markdown(result.subject()),
                    result.value_text(), result.format(result.most),
                    result.baseline ? result.format(*result.baseline) : "", result.frame);
  }
  return text;
}

std::string budget_junit(std::span<const BudgetResult> results) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"tilecast\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n",
      results.size(), std::ranges::count_if(results, &BudgetResult::is_over));
  for (const BudgetResult& result : results) {
    const std::string outcome =
        fmt::format("{} in frame {}, against a limit of {}", result.value_text(), result.frame,
                    result.format(result.most));
    xml += fmt::format("    <testcase classname=\"{}\" name=\"{}\">\n      {}\n    </testcase>\n",
                       escape_markup(result.gpu), escape_markup(result.subject()),
                       result.is_over() ? fmt::format("<failure message=\"{}\"/>", outcome)
                                        : fmt::format("<system-out>{}</system-out>", outcome));
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace tilecast::report
