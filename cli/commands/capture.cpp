#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "capture/launch/capture_program.h"
#include "cli/capture_options.h"
#include "cli/commands/commands.h"
#include "gpu/presets.h"

namespace tilecast::cli {
namespace {

struct CaptureArguments {
  CaptureOptions common;
  CaptureRequest request;
  std::string as_gpu;
};

PresentedGpu presented_gpu(const Gpu& gpu) {
  return {.name = gpu.name,
          .vendor_id = gpu.vendor_id,
          .astc = gpu.formats.astc,
          .etc2 = gpu.formats.etc2,
          .bc = gpu.formats.bc};
}

ExitStatus run_capture(const CaptureArguments& arguments) {
  CaptureRequest request = arguments.request;
  if (!std::isfinite(request.delay_s) || request.delay_s < 0) {
    throw InputError("--delay takes a number of seconds, zero or more");
  }
  request.output = arguments.common.output;
  request.frames = arguments.common.range().value_or(FrameRange{});
  if (!arguments.as_gpu.empty()) request.presented_gpu = presented_gpu(load_gpu(arguments.as_gpu));
  if (isatty(STDERR_FILENO) != 0) {
    request.tell = [](const std::string& news) { fmt::print(stderr, "tilecast: {}\n", news); };
  }
  capture_program(request);
  print_written(arguments.common);
  return ExitStatus::kDone;
}

}  // namespace

Command capture_command() {
  const auto arguments = std::make_shared<CaptureArguments>();
  CaptureRequest& request = arguments->request;
  std::vector<Option> options = arguments->common.options("the first");
  options.insert(
      options.end(),
      {{"--delay", &request.delay_s, "Start counting frames after this time", "SECONDS"},
       {"--key", &request.wait_for_key, "Start counting frames at a key press in this terminal"},
       {"--exit", &request.end_program, "End the program once it is captured"},
       {"--as", &arguments->as_gpu,
        "Show the program this GPU's vendor, texture formats and lazily allocated memory", "GPU"},
       {"PROGRAM", &request.command, "The program and its arguments, after --", "", true}});
  return {.name = "capture",
          .summary = "Record frames of a Vulkan program",
          .options = options,
          .run = [arguments] { return run_capture(*arguments); },
          .examples =
              "Examples:\n"
              "  tilecast capture -o cube.tcap --frame 10 --exit -- vkcube\n"
              "  tilecast capture -o game.tcap --key --frames 1-30 --as mali-g610 -- ./game"};
}

}  // namespace tilecast::cli
