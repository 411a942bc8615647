#include <algorithm>
#include <memory>

#include "base/files.h"
#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "report/exports/json.h"
#include "report/exports/tables.h"

namespace tilecast::cli {
namespace {

struct CheckOptions : FrameOptions {
  std::string input;
  std::string budget;
  std::string baseline;
  std::string markdown_path;
  std::string junit_path;
};

ExitStatus run_check(const CheckOptions& options) {
  const auto thread_limit = options.limit_threads();
  const report::Budget budget = report::read_budget(options.budget);
  report::BudgetCheck check(budget, options.gpus(), options.settings);
  const report::FrameChoice choice = options.choice();
  report::for_each_frame(
      options.open(options.input), choice,
      [&](const report::AnalysedFrame& frame) { check.add_frame(frame.workload); });
  const std::string baseline =
      options.baseline.empty() ? budget.baseline.string() : options.baseline;
  if (!baseline.empty()) {
    report::for_each_frame(
        options.open(baseline), {options.frame},
        [&](const report::AnalysedFrame& frame) { check.add_baseline_frame(frame.workload); });
  }
  const std::vector<report::BudgetResult> results = check.results();
  print(options.json ? report::budget_json(results) : report::budget_page(results, output_style()));
  if (!options.markdown_path.empty())
    write_file(options.markdown_path, report::budget_markdown(results));
  if (!options.junit_path.empty()) write_file(options.junit_path, report::budget_junit(results));
  return std::ranges::any_of(results, &report::BudgetResult::is_over) ? ExitStatus::kOverBudget
                                                                      : ExitStatus::kDone;
}

}  // namespace

Command check_command() {
  const auto options = std::make_shared<CheckOptions>();
  return {"check", "Hold a capture against a budget, and exit with 1 if it is over",
          options->with_common(
              {input_option(options->input),
               {"--budget", &options->budget, "The limits, in TOML", "FILE", true},
               {"--baseline", &options->baseline, "What growth is measured from", "INPUT"},
               options->gpus_option(),
               written_file({"--markdown", &options->markdown_path,
                             "Also write a table for a pull request", "FILE"}),
               written_file({"--junit", &options->junit_path, "Also write JUnit XML", "FILE"})}),
          [options] { return run_check(*options); },
          "Limits hold for the worst frame, on --gpu unless they name their own. A budget:\n"
          "  [[limit]]\n"
          "  gpu = [\"mali-g610\", \"adreno-750\"]\n"
          "  time_ms = 16.6\n"
          "  dram_mb = 80\n\n"
          "  [[limit]]\n"
          "  pass = \"shadow*\"           # or shader, label or texture\n"
          "  time_growth_percent = 5    # or dram_growth_percent; needs a baseline"};
}

}  // namespace tilecast::cli
