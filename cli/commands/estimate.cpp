#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <memory>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "parallel/loops.h"
#include "report/exports/json.h"
#include "report/exports/tables.h"
#include "report/exports/trace.h"
#include "report/html/html_report.h"

namespace tilecast::cli {
namespace {

constexpr size_t kFindingsOnPage = 3;

struct EstimateOptions : FrameOptions {
  std::string input;
  std::string group_by;
  std::string draw;
  std::string html_path;
  std::string trace_path;
  std::optional<double> fps;
  bool sensitivity = false;
  bool csv = false;
};

struct EstimatedFrame {
  report::AnalysedFrame analysed;
  PricingCache cache;
  Estimate estimate;

  report::FrameReport report(const Gpu& gpu, const report::ReportRequest& request) {
    return report::report_on(analysed, gpu, estimate, cache, request);
  }
};

report::ReportRequest request_of(const EstimateOptions& options,
                                 const report::FrameChoice& choice) {
  if (options.fps && !(*options.fps > 0 && std::isfinite(*options.fps))) {
    throw InputError("--fps must be above zero");
  }
  report::ReportRequest request{.input = options.input,
                                .what_ifs = choice.what_ifs,
                                .pricing = {.detailed = options.detailed},
                                .fps = options.fps,
                                .draw = options.draw,
                                .sensitivity = options.sensitivity};
  if (!options.group_by.empty()) request.group_by = report::parse_group_by(options.group_by);
  return request;
}

ExitStatus run_estimate(const EstimateOptions& options) {
  require_one_format({options.json, options.csv}, "--json and --csv");
  const auto thread_limit = options.limit_threads();
  const Gpu gpu = options.gpu();
  const report::FrameChoice choice = options.choice();
  report::ReportRequest request = request_of(options, choice);

  report::EstimateJson json(gpu, choice.what_ifs);
  report::RangeSummary range;
  std::unique_ptr<EstimatedFrame> worst;
  report::for_each_frame(options.open(options.input), choice, [&](report::AnalysedFrame analysed) {
    auto frame = std::make_unique<EstimatedFrame>();
    frame->analysed = std::move(analysed);
    const Workload& workload = frame->analysed.workload;
    // Unmapping a capture takes as long as pricing it, and only pictures need it now.
    in_parallel([&] { frame->estimate = price(workload, gpu, frame->cache, request.pricing); },
                [&] {
                  if (options.html_path.empty()) frame->analysed.frame = {};
                });
    if (options.json) print(json.add(frame->report(gpu, request)));
    if (options.csv && !worst) print(report::draw_csv_header());
    if (options.csv) print(report::draw_csv_rows({workload, gpu, frame->estimate}));
    if (range.add(workload.frame_number, frame->estimate)) worst = std::move(frame);
  });

  if (!options.trace_path.empty()) {
    write_file(options.trace_path,
               report::trace_json({worst->analysed.workload, gpu, worst->estimate}));
  }
  if (!options.html_path.empty()) {
    request.findings = std::numeric_limits<size_t>::max();
    write_file(options.html_path,
               report::html_report(worst->report(gpu, request), worst->analysed.frame));
  }
  if (options.json) {
    print(json.finish(range));
  } else if (!options.csv) {
    request.findings = options.draw.empty() ? kFindingsOnPage : 0;
    print(report::estimate_page(worst->report(gpu, request), range, options.page()));
  }
  return ExitStatus::kDone;
}

std::string estimate_examples() {
  std::string text =
      "Examples:\n"
      "  tilecast estimate game.tcap --gpu adreno-750 --fps 60\n"
      "  tilecast estimate game.tcap --what-if resolution=0.75 --what-if fp16@water\n"
      "  tilecast estimate game.tcap --draw 2.15 --sensitivity\n\n"
      "What-ifs, each for the frame or for @PASS, @PASS.DRAW, @image:N, @shader:N or @NAME:\n";
  for (const report::EditInfo& edit : report::all_edits()) {
    const std::string usage =
        fmt::format("{}{}{}", edit.name, edit.value_name.empty() ? "" : "=", edit.value_name);
    text += fmt::format("  {:<28}{}\n", usage, edit.summary);
  }
  return text;
}

}  // namespace

Command estimate_command() {
  const auto options = std::make_shared<EstimateOptions>();
  return {"estimate", "Estimate a frame's time, traffic and bottlenecks on one GPU",
          options->with_common(
              {input_option(options->input),
               options->gpu_option(),
               {"--fps", &options->fps, "Find the lowest clock that keeps this rate", "N"},
               {"--group-by", &options->group_by, "Sum the draws that have this in common",
                "shader|label|texture|pass"},
               {"--draw", &options->draw, "Describe one draw or dispatch", "PASS.DRAW|NAME"},
               {"--sensitivity", &options->sensitivity,
                "Rank the rates and latencies that the frame or draw depends on"},
               options->top_option(),
               options->detailed_option(),
               written_file(
                   {"--html", &options->html_path, "Also write a report with pictures", "FILE"}),
               written_file(
                   {"--trace", &options->trace_path, "Also write a trace for Perfetto", "FILE"}),
               {"--csv", &options->csv, "Print a row for each draw"}}),
          [options] { return run_estimate(*options); }, estimate_examples()};
}

}  // namespace tilecast::cli
