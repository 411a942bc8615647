#include "capture/launch/gfxr/import.h"

#include <fmt/core.h>

#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "base/partial_file.h"
#include "capture/file/capture_limits.h"
#include "capture/launch/gfxr/recording.h"
#include "capture/launch/gfxr/replay_log.h"

namespace tilecast {
namespace {

constexpr FrameRange kEveryFrame{1, capture_limits::kFrames.most};
constexpr std::chrono::seconds kTimeToAnswer{10};

std::string find_replayer(const std::string& chosen) {
  const auto found = launch::find_program(chosen.empty() ? "gfxrecon-replay" : chosen);
  if (found) return found->string();
  if (!chosen.empty()) throw InputError("the replayer " + chosen + " is not a program");
  throw InputError("gfxrecon-replay is not on PATH: install gfxreconstruct, or give --replayer");
}

bool is_before_version_1(const std::string& replayer) {
  const TemporaryFolder folder;
  const std::filesystem::path log = folder.path() / "log";
  launch::Process({.command = {replayer, "--version"}, .log = log}).wait_for(kTimeToAnswer);
  return read_file(log).find("GFXReconstruct Version 0.") != std::string::npos;
}

void check_recording(const ImportRequest& request, const gfxr::Recording& recording) {
  if (recording.cut_short && !request.frames) {
    throw InputError("it is cut short or damaged (import --frames can take frames before the cut)");
  }
  if (recording.newer_call && is_before_version_1(find_replayer(request.replayer))) {
    throw InputError(fmt::format(
        "it has a Vulkan call (id {:#x}) that this replayer would drop; give a newer --replayer",
        *recording.newer_call));
  }
}

// A replay can skip what it cannot read and still succeed, so its log decides.
void check_log(const std::filesystem::path& path) {
  std::ifstream log(path);
  if (const auto loss = gfxr::find_loss(log)) throw InputError(*loss);
}

void replay(const ImportRequest& request, const std::filesystem::path& output) {
  const gfxr::Recording recording = gfxr::inspect_recording(request.input);
  check_recording(request, recording);
  const TemporaryFolder folder;
  // The options let a recording from one device play on another.
  const CaptureRequest capture{
      .command = {find_replayer(request.replayer), "-m", "rebind", "--remove-unsupported", "--wsi",
                  "xcb", "--opcd", absolute(request.input)},
      .output = output,
      .frames = request.frames.value_or(kEveryFrame),
      .end_program = true,
      .replay = recording.trimmed ? Replay::kTrimmed : Replay::kWhole,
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
  PartialFile unchecked(request.output);
  try {
    replay(request, unchecked.path());
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot import {}: {}", request.input.string(), error.what()));
  }
  unchecked.commit();
}

}  // namespace tilecast
