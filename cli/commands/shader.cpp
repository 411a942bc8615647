#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "report/shader/shader_report.h"
#include "report/shader/shader_source.h"

namespace tilecast::cli {
namespace {

struct ShaderArguments {
  FrameOptions shared;
  std::string file;
  std::string draw;
  report::ShaderFileOptions source;
};

report::ShaderSubject find_subject(const ShaderArguments& arguments, const Gpu& gpu) {
  const FrameOptions& shared = arguments.shared;
  report::ShaderFileOptions source = arguments.source;
  if (report::names_frame(arguments.file)) {
    if (!source.defines.empty() || !source.constants.empty() || !source.entry_point.empty()) {
      throw InputError("-D, --constant and --entry are for shader files, not for captures");
    }
    return report::shader_from_frame(
        report::slowest_frame(shared.open(arguments.file), shared.choice(), gpu).workload,
        {.target = arguments.draw, .stage = source.stage}, gpu);
  }
  if (!arguments.draw.empty() || shared.frame) {
    throw InputError("--draw and --frame are for captures, not for shader files");
  }
  source.what_ifs = shared.choice().what_ifs;
  return report::shader_from_file(arguments.file, source);
}

ExitStatus run_shader(const ShaderArguments& arguments) {
  const FrameOptions& shared = arguments.shared;
  const auto thread_limit = shared.limit_threads();
  const std::vector<Gpu> gpus = shared.gpus();
  const report::ShaderSubject subject = find_subject(arguments, gpus.front());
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
  FrameOptions& shared = arguments->shared;
  report::ShaderFileOptions& source = arguments->source;
  return {.name = "shader",
          .summary = "Show what one shader costs: cycles by unit, registers, occupancy and lines",
          .options = shared.with_common(
              {{"FILE", &arguments->file, "GLSL, SPIR-V, or a capture", "", true},
               shared.gpus_option(),
               {"-I", &source.include_folders, "Look for included files here", "FOLDER"},
               {"-D", &source.defines, "Define a macro", "NAME[=VALUE]"},
               {"--stage", &source.stage,
                "vertex, fragment or compute (default: from the file's name)", "STAGE"},
               {"--entry", &source.entry_point, "The entry point (default: the first)", "NAME"},
               {"--constant", &source.constants, "Set a specialisation constant", "ID=VALUE"},
               {"--draw", &arguments->draw,
                "In a capture: PASS.DRAW, a name or shader:N (default: the costliest)", "TARGET"},
               shared.detailed_option()}),
          .run = [arguments] { return run_shader(*arguments); },
          .examples =
              "Examples:\n"
              "  tilecast shader blur.frag --gpu mali-g78 -I shaders/lib -D TAPS=9\n"
              "  tilecast shader skin.vert.spv --gpu mali-g610 --gpu adreno-750\n"
              "  tilecast shader frame.tcap --draw 2.15 --stage vertex"};
}

}  // namespace tilecast::cli
