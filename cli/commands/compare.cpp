#include <memory>

#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "report/exports/json.h"

namespace tilecast::cli {
namespace {

struct CompareOptions : FrameOptions {
  std::string input;
};

ExitStatus run_compare(CompareOptions& options) {
  const auto thread_limit = options.limit_threads();
  if (options.gpu_names.empty()) options.gpu_names = {"all"};
  const std::vector<Gpu> gpus = options.gpus();
  const report::FrameChoice choice = options.choice();
  const Workload workload =
      report::slowest_frame(options.open(options.input), choice, gpus[0]).workload;
  PricingCache cache;
  const std::vector<report::ComparedGpu> compared =
      report::compare_gpus(workload, gpus, cache, {.detailed = options.detailed});
  print(options.json ? report::comparison_json(workload, compared)
                     : report::comparison_page(options.input, workload, compared, options.page()));
  return ExitStatus::kDone;
}

}  // namespace

Command compare_command() {
  const auto options = std::make_shared<CompareOptions>();
  return {
      "compare", "Price one frame on several GPUs, and say why they differ",
      options->with_common({input_option(options->input), options->gpus_option(),
                            options->top_option(), options->detailed_option()}),
      [options] { return run_compare(*options); },
      "Differences are from the first GPU. Of a range, the frame that is slowest on it is used.\n\n"
      "Examples:\n"
      "  tilecast compare game.tcap --gpu mali-g610 --gpu adreno-750\n"
      "  tilecast compare game.tcap --gpu all"};
}

}  // namespace tilecast::cli
