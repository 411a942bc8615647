#include "cli/commands/commands.h"
#include "cli/shared_options.h"
#include "report/shader/shader_report.h"
#include "report/shader/shader_source.h"

namespace tilecast::cli {
namespace {

struct ShaderArguments {
  SharedOptions shared;
  std::string file;
  report::ShaderFileOptions source;
};

ExitStatus run_shader(const ShaderArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  const std::vector<Gpu> gpus = shared.gpus();
  const report::ShaderSubject subject = report::shader_from_file(arguments.file, arguments.source);
  std::vector<report::ShaderAnalysis> analyses;
  analyses.reserve(gpus.size());
  for (const Gpu& gpu : gpus) {
    analyses.push_back(report::analyse_shader(subject, gpu, {.detailed = shared.detailed}));
  }
  print(shared.json ? report::shader_json(subject, analyses)
                    : report::shader_text(subject, analyses, output_style()));
  return ExitStatus::kDone;
}

}  // namespace

Command shader_command() {
  const auto arguments = std::make_shared<ShaderArguments>();
  SharedOptions& shared = arguments->shared;
  report::ShaderFileOptions& source = arguments->source;
  return {
      .name = "shader",
      .summary = "Show what one shader costs: cycles by unit, registers, occupancy and lines",
      .options = {{"FILE", &arguments->file, "GLSL, SPIR-V, or a capture", "", true},
                  shared.gpus_option(),
                  {"-I", &source.include_folders, "Look for included files here", "FOLDER"},
                  {"-D", &source.defines, "Define a macro", "NAME[=VALUE]"},
                  {"--stage", &source.stage,
                   "vertex, fragment or compute (default: from the file's name)", "STAGE"},
                  {"--entry", &source.entry_point, "The entry point (default: the first)", "NAME"},
                  {"--constant", &source.constants, "Set a specialisation constant", "ID=VALUE"},
                  shared.set_option(),
                  shared.detailed_option(),
                  shared.json_option()},
      .run = [arguments] { return run_shader(*arguments); },
      .examples =
          "tilecast shader blur.frag --gpu mali-g78 -I shaders/lib -D TAPS=9\n"
          "tilecast shader skin.vert.spv --gpu mali-g610 --gpu adreno-750"};
}

}  // namespace tilecast::cli
