#include <limits>
#include <memory>

#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "report/exports/json.h"

namespace tilecast::cli {
namespace {

struct AdviseOptions : FrameOptions {
  std::string input;
};

ExitStatus run_advise(const AdviseOptions& options) {
  const auto thread_limit = options.limit_threads();
  const Gpu gpu = options.gpu();
  const report::FrameChoice choice = options.choice();
  const report::AnalysedFrame frame =
      report::slowest_frame(options.open(options.input), choice, gpu);
  PricingCache cache;
  const Estimate estimate = price(frame.workload, gpu, cache);
  const report::ReportRequest request{.input = options.input,
                                      .what_ifs = choice.what_ifs,
                                      .findings = std::numeric_limits<size_t>::max()};
  const report::FrameReport advice = report::report_on(frame, gpu, estimate, cache, request);
  print(options.json ? report::advice_json(advice) : report::advice_page(advice, output_style()));
  return ExitStatus::kDone;
}

}  // namespace

Command advise_command() {
  const auto options = std::make_shared<AdviseOptions>();
  return {"advise", "List what to fix in a frame, ranked by the time that it would save",
          options->with_common({input_option(options->input), options->gpu_option()}),
          [options] { return run_advise(*options); },
          "Of a range, the slowest frame is used.\n\n"
          "Example:\n  tilecast advise game.tcap --gpu mali-g52"};
}

}  // namespace tilecast::cli
