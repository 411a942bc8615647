#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <memory>

#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "report/exports/json.h"
#include "report/exports/tables.h"

namespace tilecast::cli {
namespace {

struct SweepOptions : FrameOptions {
  std::vector<std::string> inputs;
  std::vector<std::string> axes;
  std::string shard = "1/1";
  std::optional<double> target_ms;
  bool csv = false;
};

// On standard error, if that is a terminal. It is erased at the end.
class SweepProgress {
 public:
  SweepProgress(size_t input, size_t inputs, size_t steps)
      : input_(input), inputs_(inputs), steps_(steps) {}
  SweepProgress(const SweepProgress&) = delete;
  SweepProgress& operator=(const SweepProgress&) = delete;
  ~SweepProgress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
  }

  void step() {
    const size_t done = ++done_;
    const size_t percent = 100 * done / steps_;
    if (!shown_ || (done > 1 && percent == 100 * (done - 1) / steps_)) return;
    fmt::print(stderr, "\r[{:<{}}] {:3}% of input {} of {}",
               std::string(percent * kWidth / 100, '#'), kWidth, percent, input_ + 1, inputs_);
  }

 private:
  static constexpr size_t kWidth = 30;
  const bool shown_ = isatty(STDERR_FILENO) != 0;
  size_t input_;
  size_t inputs_;
  size_t steps_;
  std::atomic<size_t> done_ = 0;
};

ExitStatus run_sweep(const SweepOptions& options) {
  require_one_format({options.json, options.csv}, "--json and --csv");
  if (options.target_ms && !(*options.target_ms > 0))
    throw InputError("--target-ms must be above zero");
  const auto thread_limit = options.limit_threads();
  std::vector<report::Axis> axes;
  axes.reserve(options.axes.size());
  for (const std::string& text : options.axes) axes.push_back(report::parse_axis(text));
  const report::FrameChoice choice = options.choice();
  report::Sweep sweep(options.inputs, options.gpus(), std::move(axes),
                      report::parse_shard(options.shard));
  for (uint32_t input = 0; input < options.inputs.size(); ++input) {
    const size_t rows = sweep.rows_of(input).size();
    if (rows == 0) continue;
    const CaptureFile capture = options.open(options.inputs[input]);
    SweepProgress progress(input, options.inputs.size(),
                           rows * (choice.number ? 1 : capture.frame_count()));
    report::for_each_frame(capture, choice, [&](const report::AnalysedFrame& frame) {
      sweep.add_frame(input, frame.workload, [&] { progress.step(); });
    });
  }
  print(options.json  ? report::sweep_json(sweep, options.target_ms)
        : options.csv ? report::sweep_csv(sweep)
                      : report::sweep_page(sweep, options.target_ms, output_style()));
  return ExitStatus::kDone;
}

}  // namespace

Command sweep_command() {
  const auto options = std::make_shared<SweepOptions>();
  return {
      "sweep", "Price frames on every combination of some values of a GPU",
      options->with_common(
          {{"INPUT", &options->inputs, "One or more inputs as for estimate", "", true},
           {"--vary", &options->axes,
            "Values such as 2,4,6 or 2..8 or 400..1000:200 or 128..2048:x2; may be repeated",
            "KEY=VALUES", true},
           options->gpus_option(),
           {"--target-ms", &options->target_ms, "List the smallest configurations this fast", "MS"},
           {"--shard", &options->shard, "Do only part I of N, counting from 1", "I/N"},
           {"--csv", &options->csv, "Print CSV"}}),
      [options] { return run_sweep(*options); },
      "`tilecast gpus NAME` lists the keys.\n\n"
      "Examples:\n"
      "  tilecast sweep game.tcap --vary cores=2..8 --vary clock_mhz=600,800 --target-ms 16.6\n"
      "  parallel -k tilecast sweep *.tcap --vary cores=1..16 --csv --shard {}/4 ::: 1 2 3 4"};
}

}  // namespace tilecast::cli
