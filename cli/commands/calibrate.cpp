#include <fmt/core.h>

#include "base/files.h"
#include "base/partial_file.h"
#include "cli/commands/commands.h"
#include "cli/shared_options.h"
#include "gpu/presets.h"
#include "report/compute/compute_pages.h"
#include "report/compute/measurement.h"

namespace tilecast::cli {
namespace {

struct CalibrateArguments {
  SharedOptions shared;
  std::string output;
  std::string device;
  device::CalibrationOptions options;
};

ExitStatus run_calibrate(CalibrateArguments& arguments) {
  SharedOptions& shared = arguments.shared;
  const auto meter = device::open_meter(arguments.device);
  if (shared.gpu_names.empty()) shared.gpu_names = {report::nearest_preset(*meter)};
  const Gpu base = shared.gpu();
  // A mistyped folder is refused before the work, not after it.
  const std::filesystem::path output = arguments.output;
  { const PartialFile trial(output); }

  arguments.options.progress = [](size_t index, size_t count, std::string_view name) {
    fmt::print(stderr, "[{}/{}] {}\n", index + 1, count, name);
  };
  const device::Calibration calibration =
      report::calibrate(*meter, base, output.stem().string(), arguments.options);
  write_file(output, to_toml(calibration.gpu));
  print(shared.json ? report::calibration_json(calibration)
                    : report::calibration_text(calibration, output_style()));
  return ExitStatus::kDone;
}

}  // namespace

Command calibrate_command() {
  const auto arguments = std::make_shared<CalibrateArguments>();
  SharedOptions& shared = arguments->shared;
  Option base = shared.gpu_option();
  base.help = "Take what cannot be measured from this GPU (default: by the device's name)";
  return {.name = "calibrate",
          .summary = "Describe the Vulkan device of this machine by running microbenchmarks",
          .options = {written_file({"-o,--output", &arguments->output, "The description to write",
                                    "GPU.toml", true}),
                      {"--device", &arguments->device, "Part of the device's name", "NAME"},
                      {"--repeat-ms", &arguments->options.repeat_ms,
                       "Repeat each microbenchmark for so long (default: 400)", "MS"},
                      base,
                      shared.set_option(),
                      shared.json_option()},
          .run = [arguments] { return run_calibrate(*arguments); },
          .examples =
              "Examples:\n"
              "  tilecast calibrate -o mine.toml\n"
              "  tilecast calibrate -o board.toml --gpu mali-g610 --set clock_mhz=1000"};
}

}  // namespace tilecast::cli
