#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <utility>

#include "base/files.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/frame_options.h"
#include "gpu/presets.h"
#include "report/fit/fit_report.h"

namespace tilecast::cli {
namespace {

struct FitArguments {
  std::string measured;
  std::string output;
  std::vector<std::string> keys;
  bool floor = false;
  bool scale = false;
  FrameOptions frames;
};

void run_fit(const FitArguments& arguments) {
  const FrameOptions& frames = arguments.frames;
  const auto threads = frames.limit_threads();
  const Gpu gpu = frames.gpu();
  const report::FitOptions options = {report::fit_keys(gpu, arguments.keys), arguments.floor,
                                      arguments.scale};
  const report::FrameChoice choice = frames.choice();
  const auto load = [&](const std::filesystem::path& capture) {
    return report::workloads_of(frames.open(capture.string()), choice);
  };
  const std::filesystem::path measured = arguments.measured;
  report::Measurements measurements = report::read_measurements(measured, gpu, load);
  for (const std::string& warning : measurements.warnings) {
    fmt::print(stderr, "tilecast: {}\n", printable(warning));
  }
  const report::FitReport fitted =
      report::fit_and_check(gpu, std::move(measurements), options, measured.filename().string());
  write_file(arguments.output, to_toml(fitted.after));
  print(frames.json ? report::fit_json(fitted) : report::fit_text(fitted, output_style()));
}

}  // namespace

Command fit_command() {
  const auto arguments = std::make_shared<FitArguments>();
  return {
      .name = "fit",
      .summary = "Fit a GPU description to frame times measured on a device",
      .options = arguments->frames.with_common(
          {{"MEASURED", &arguments->measured, "A CSV file with the columns capture and time_ms", "",
            true},
           written_file(
               {"-o,--output", &arguments->output, "The description to write", "GPU.toml", true}),
           arguments->frames.gpu_option(),
           {"--key", &arguments->keys, "Fit this value, in place of the usual few", "KEY"},
           {"--floor", &arguments->floor, "The times include a constant that is not the GPU's"},
           {"--scale", &arguments->scale, "Each run is faster or slower by an unknown factor"}}),
      .run =
          [arguments] {
            run_fit(*arguments);
            return ExitStatus::kDone;
          },
      .examples =
          "Examples:\n"
          "  tilecast fit measured.csv --gpu mali-g57 --set clock_mhz=850 -o phone.toml\n"
          "  tilecast estimate frame.tcap --gpu phone.toml"};
}

}  // namespace tilecast::cli
