#include <fmt/core.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "cli/commands/commands.h"
#include "cli/shared_options.h"
#include "report/compute/projection_pages.h"

namespace tilecast::cli {
namespace {

struct ProjectArguments {
  SharedOptions shared;
  std::string file;
  std::vector<std::string> constants;
  std::optional<double> cpu_ms;
  std::string emit;
  skeleton::SearchOptions search;
};

ExitStatus run_project(const ProjectArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  if (arguments.cpu_ms && !(*arguments.cpu_ms > 0 && std::isfinite(*arguments.cpu_ms))) {
    throw InputError("--cpu-ms must be a time above zero");
  }
  const auto thread_limit = shared.limit_threads();
  const Gpu gpu = shared.gpu();
  const skeleton::Skeleton skeleton =
      skeleton::parse_skeleton(read_text_file(arguments.file), arguments.file, arguments.constants);
  const skeleton::Projection projection = project(skeleton, gpu, arguments.search);
  const report::ProjectionReport report{skeleton, projection, gpu.name, arguments.cpu_ms};
  if (!arguments.emit.empty()) {
    for (const std::filesystem::path& path : write_kernels(report, arguments.emit)) {
      fmt::print(stderr, "Wrote {}\n", printable(path.string()));
    }
  }
  print(shared.json ? projection_json(report) : projection_text(report, output_style()));
  return ExitStatus::kDone;
}

}  // namespace

Command project_command() {
  const auto arguments = std::make_shared<ProjectArguments>();
  SharedOptions& shared = arguments->shared;
  return {
      .name = "project",
      .summary = "Find out what a CPU's loops would take on a GPU, and in which layout",
      .options =
          {{"SKELETON", &arguments->file, "The loops (see skeletons.md in the docs)", "", true},
           {"--cpu-ms", &arguments->cpu_ms, "Their time on the CPU, for the speed-up", "MS"},
           written_file({"--emit", &arguments->emit, "Write the best layout as GLSL", "OUT.comp"}),
           {"-D", &arguments->constants, "Set one of the skeleton's constants", "NAME=VALUE"},
           {"--layouts", &arguments->search.layouts, "How many to score (default: 512)", "N"},
           {"--top", &arguments->search.listed, "How many to list (default: 10)", "N"},
           shared.gpu_option(),
           shared.set_option(),
           shared.threads_option(),
           shared.json_option()},
      .run = [arguments] { return run_project(*arguments); },
      .examples =
          "Examples:\n"
          "  tilecast project matrix_multiply.skel --gpu adreno-750 --cpu-ms 45\n"
          "  tilecast project stencil.skel -D WIDTH=1920 --emit stencil.comp"};
}

}  // namespace tilecast::cli
