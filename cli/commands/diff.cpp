#include <memory>

#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "report/exports/json.h"

namespace tilecast::cli {
namespace {

struct DiffOptions : FrameOptions {
  std::string before;
  std::string after;
  std::optional<uint32_t> after_frame;
};

ExitStatus run_diff(const DiffOptions& options) {
  const auto thread_limit = options.limit_threads();
  const Gpu gpu = options.gpu();
  report::FrameChoice after_choice = options.choice();
  if (options.after_frame) after_choice.number = options.after_frame;
  const CaptureFile before_capture = options.open(options.before);
  const CaptureFile after_capture = options.open(options.after);
  const Workload before = report::slowest_frame(before_capture, {options.frame}, gpu).workload;
  const Workload after = report::slowest_frame(after_capture, after_choice, gpu).workload;

  PricingCache cache;
  const Estimate before_cost = price(before, gpu, cache, {.detailed = options.detailed});
  const Estimate after_cost = price(after, gpu, cache, {.detailed = options.detailed});
  const report::PricedFrame from{before, gpu, before_cost};
  const report::PricedFrame to{after, gpu, after_cost};
  const report::FrameDiff diff = report::diff_frames(from, to);
  print(options.json
            ? report::diff_json(from, to, diff)
            : report::diff_page({options.before, options.after}, from, to, diff, options.page()));
  return ExitStatus::kDone;
}

}  // namespace

Command diff_command() {
  const auto options = std::make_shared<DiffOptions>();
  return {"diff", "Name the passes and draws that changed the time between two frames",
          options->with_common({{"BEFORE", &options->before, "An input as for estimate", "", true},
                                {"AFTER", &options->after, "Another, or the same again", "", true},
                                options->gpu_option(),
                                {"--after-frame", &options->after_frame,
                                 "The frame of AFTER, if not that of --frame", "N"},
                                options->top_option(),
                                options->detailed_option()}),
          [options] { return run_diff(*options); },
          "What-ifs change AFTER only. Of a range, the slowest frame is used.\n\n"
          "Examples:\n"
          "  tilecast diff main.tcap branch.tcap\n"
          "  tilecast diff run.tcap run.tcap --frame 40 --after-frame 41\n"
          "  tilecast diff game.tcap game.tcap --what-if msaa=4"};
}

}  // namespace tilecast::cli
