#include "capture/launch/gfxr/import.h"

#include <fmt/core.h>

#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "capture/file/capture_limits.h"
#include "capture/file/capture_writer.h"
#include "capture/launch/gfxr/recording.h"
#include "capture/launch/gfxr/replay_log.h"

namespace tilecast {
namespace {

constexpr FrameRange kEveryFrame{1, capture_limits::kFrames.most};

std::string find_replayer(const std::string& chosen) {
  const auto found = launch::find_program(chosen.empty() ? "gfxrecon-replay" : chosen);
  if (found) return found->string();
  if (!chosen.empty()) throw InputError("the replayer " + chosen + " is not a program");
  throw InputError("gfxrecon-replay is not on PATH: install gfxreconstruct, or give --replayer");
}

// A replay can skip what it cannot read and still succeed, so its log decides.
void check_log(const std::filesystem::path& path) {
  std::ifstream log(path);
  if (const auto loss = gfxr::find_loss(log)) throw InputError(*loss);
}

void replay(const ImportRequest& request, const std::filesystem::path& output) {
  const TemporaryFolder folder;
  // The options let a recording from one device play on another.
  const CaptureRequest capture{
      .command = {find_replayer(request.replayer), "-m", "rebind", "--remove-unsupported", "--wsi",
                  "xcb", "--opcd", absolute(request.input)},
      .output = output,
      .frames = request.frames.value_or(kEveryFrame),
      .end_program = true,
      .is_replay = true,
      .display = DisplayNeed::kX11,
      .log = folder.path() / "log"};
  CaptureResult result;
  try {
    result = capture_program(capture);
  } catch (const InputError&) {
    check_log(capture.log);
    throw;
  }
  check_log(capture.log);
  if (!result.end.succeeded() && result.frame_count < capture.frames.count()) {
    throw InputError("the replayer " + result.end.describe());
  }
}

}  // namespace

void import_gfxr(const ImportRequest& request) {
  std::error_code ignored;
  if (equivalent(request.input, request.output, ignored)) {
    throw InputError("the output would replace the recording " + request.input.string());
  }
  CaptureWriter::check_writable(request.output);
  const std::filesystem::path unchecked = partial_path(request.output);
  try {
    gfxr::check_recording(request.input);
    replay(request, unchecked);
  } catch (const InputError& error) {
    remove(unchecked, ignored);
    throw InputError(fmt::format("cannot import {}: {}", request.input.string(), error.what()));
  }
  rename(unchecked, request.output);
}

}  // namespace tilecast
