#include <memory>

#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "gpu/presets.h"
#include "report/gpus/gpu_pages.h"

namespace tilecast::cli {
namespace {

struct GpusArguments {
  std::string name;
  bool toml = false;
  SharedOptions shared;
};

void run_gpus(GpusArguments& arguments) {
  SharedOptions& shared = arguments.shared;
  require_one_format({shared.json, arguments.toml}, "--json and --toml");
  if (arguments.name.empty() && !arguments.toml && shared.settings.empty()) {
    print(shared.json ? report::gpu_list_json() : report::gpu_list_text(output_style()));
    return;
  }
  if (!arguments.name.empty()) shared.gpu_names = {arguments.name};
  const Gpu gpu = shared.gpu();
  if (arguments.toml) {
    print(to_toml(gpu));
  } else {
    print(shared.json ? report::gpu_json(gpu) : report::gpu_text(gpu, output_style()));
  }
}

}  // namespace

Command gpus_command() {
  const auto arguments = std::make_shared<GpusArguments>();
  return {.name = "gpus",
          .summary = "List the GPU presets, or show the values of one",
          .options = {{"NAME", &arguments->name, "A preset, a SoC or a TOML file"},
                      {"--toml", &arguments->toml, "Print the description as a file to edit"},
                      arguments->shared.set_option(),
                      arguments->shared.json_option()},
          .run =
              [arguments] {
                run_gpus(*arguments);
                return ExitStatus::kDone;
              },
          .examples =
              "Examples:\n"
              "  tilecast gpus\n"
              "  tilecast gpus adreno-750\n"
              "  tilecast gpus mali-g57 --set cores=3 --toml > phone.toml"};
}

}  // namespace tilecast::cli
