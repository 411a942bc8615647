#include "capture/launch/gfxr/import.h"

#include <memory>

#include "cli/capture_options.h"
#include "cli/commands/commands.h"

namespace tilecast::cli {
namespace {

struct ImportArguments {
  CaptureOptions common;
  std::string input;
  std::string replayer;
};

ExitStatus run_import(const ImportArguments& arguments) {
  import_gfxr({.input = arguments.input,
               .output = arguments.common.output,
               .frames = arguments.common.range(),
               .replayer = arguments.replayer});
  print_written(arguments.common);
  return ExitStatus::kDone;
}

}  // namespace

Command import_command() {
  const auto arguments = std::make_shared<ImportArguments>();
  std::vector<Option> options = arguments->common.options("all");
  options.insert(options.end(),
                 {{"--replayer", &arguments->replayer,
                   "Use this gfxrecon-replay, not the one on PATH", "FILE"},
                  {"INPUT", &arguments->input, "A GFXReconstruct recording", "IN.gfxr", true}});
  return {.name = "import",
          .summary = "Turn a GFXReconstruct recording into a capture",
          .options = options,
          .run = [arguments] { return run_import(*arguments); },
          .examples = "Example:\n  tilecast import phone.gfxr -o phone.tcap --frames 1-10"};
}

}  // namespace tilecast::cli
