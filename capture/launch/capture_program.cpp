#include "capture/launch/capture_program.h"

#include <fmt/core.h>

#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "base/modules.h"
#include "base/partial_file.h"
#include "capture/file/capture_writer.h"
#include "capture/launch/system/terminal.h"
#include "capture/launch/system/virtual_display.h"
#include "capture/layer/settings.h"

namespace tilecast {
namespace {

constexpr std::chrono::milliseconds kWatchStep{50};
constexpr std::chrono::seconds kTimeToEndItself{2};
constexpr const char* kZinkInlineVariable = "ZINK_INLINE_UNIFORMS";

// Through these the launcher and the layer talk.
struct LayerFiles {
  // An empty line takes the room on disk in which the layer may have to report that there is none.
  LayerFiles() { write_file(status, "\n"); }

  TemporaryFolder folder;
  std::filesystem::path status = folder.path() / "status";
  std::filesystem::path trigger = folder.path() / "trigger";

  layer::Status read_status() const {
    std::ifstream lines(status);
    return layer::read_status(lines);
  }
};

void prepend(launch::Environment& environment, const char* variable, const std::string& item) {
  const std::string rest = launch::environment_value(variable);
  environment[variable] = rest.empty() ? item : item + ":" + rest;
}

std::string texture_families(const PresentedGpu& gpu) {
  std::string list =
      fmt::format("{}{}{}", gpu.astc ? ",astc" : "", gpu.etc2 ? ",etc2" : "", gpu.bc ? ",bc" : "");
  return list.empty() ? "none" : list.substr(1);
}

const char* replay_setting(Replay replay) {
  if (replay == Replay::kNone) return "";
  return replay == Replay::kTrimmed ? layer::kTrimmedReplay : "1";
}

launch::Environment layer_environment(const CaptureRequest& request, const LayerFiles& files) {
  const std::optional<PresentedGpu>& gpu = request.presented_gpu;
  launch::Environment environment = {
      {layer::kOutputVariable, absolute(request.output)},
      {layer::kStatusVariable, files.status},
      {layer::kFramesVariable, fmt::format("{}-{}", request.frames.first, request.frames.last)},
      {layer::kDelayVariable, request.delay_s > 0 ? fmt::format("{:f}", request.delay_s) : ""},
      {layer::kTriggerVariable, request.wait_for_key ? files.trigger : ""},
      {layer::kExitVariable, request.end_program ? "1" : ""},
      {layer::kReplayVariable, replay_setting(request.replay)},
      {layer::kAsNameVariable, gpu ? gpu->name : ""},
      {layer::kAsVendorVariable, gpu ? std::to_string(gpu->vendor_id) : ""},
      {layer::kAsTexturesVariable, gpu ? texture_families(*gpu) : ""}};
  // On a software driver alone, Zink folds uniforms into shaders, and with them loops and branches
  // that a phone would run.
  if (launch::environment_value(kZinkInlineVariable).empty())
    environment[kZinkInlineVariable] = "false";
  // Ours goes nearest the program. Some loaders order layers by their names in the list, others by
  // where they were found, and all ignore the added path once the main one is set.
  prepend(environment, "VK_INSTANCE_LAYERS", layer::kLayerName);
  const bool path_is_set = !launch::environment_value("VK_LAYER_PATH").empty();
  prepend(environment, path_is_set ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH",
          installed_file(layer::kManifestFolder));
  return environment;
}

bool needs_virtual_display(DisplayNeed need) {
  if (need == DisplayNeed::kNone || !launch::environment_value("DISPLAY").empty()) return false;
  const bool possible = launch::find_program(launch::VirtualDisplay::kServer).has_value();
  if (need == DisplayNeed::kAnyIfPossible) {
    return possible && launch::environment_value("WAYLAND_DISPLAY").empty();
  }
  if (!possible) throw InputError("there is no display: set DISPLAY, or install Xvfb");
  return true;
}

void tell(const CaptureRequest& request, const std::string& news) {
  if (request.tell) request.tell(news);
}

launch::ProcessEnd watch(launch::Process& program, const CaptureRequest& request,
                         const LayerFiles& files, const launch::Interruption& interruption) {
  std::optional<launch::Keyboard> keyboard;
  if (request.wait_for_key) {
    keyboard.emplace();
    tell(request, "press any key here to capture");
  }
  bool settled = false;
  while (!program.wait_for(kWatchStep) && !interruption.happened()) {
    if (keyboard && keyboard->key_pressed()) {
      write_file(files.trigger, "");
      keyboard.reset();
    }
    if (settled) continue;
    const layer::Status status = files.read_status();
    settled = status.frames_captured > 0 || !status.failure.empty();
    if (settled && request.end_program) {
      program.wait_for(kTimeToEndItself);
      break;
    }
    if (settled && !program.wait_for(kWatchStep)) {
      tell(request, fmt::format("the capture {}; close the program or press Ctrl-C",
                                status.frames_captured > 0 ? "is complete" : "has failed"));
    }
  }
  return program.stop();
}

std::string why_no_capture(const CaptureRequest& request, const layer::Status& status,
                           const std::string& ending) {
  if (!status.failure.empty()) return status.failure;
  const std::string start = fmt::format(
      "{} {}", std::filesystem::path(request.command.front()).filename().string(), ending);
  if (!status.device_created) return start + " before it created a Vulkan device";
  if (status.presents == 0 && (request.wait_for_key || request.delay_s > 0)) {
    return start + " before a frame that followed the " + (request.wait_for_key ? "key" : "delay");
  }
  if (status.presents >= request.frames.first) return start + " before the capture was written";
  return fmt::format("{} after {} frame{}, before frame {}", start, status.presents,
                     status.presents == 1 ? "" : "s", request.frames.first);
}

}  // namespace

CaptureResult capture_program(const CaptureRequest& request) {
  if (request.command.empty()) throw InputError("name the program to capture");
  const launch::Interruption interruption;
  // Finds out now, not after the user has played to the frame, that the file cannot be written.
  CaptureWriter::check_writable(request.output);

  const LayerFiles files;
  launch::Environment environment = layer_environment(request, files);
  std::optional<launch::VirtualDisplay> display;
  if (needs_virtual_display(request.display)) {
    environment.merge(launch::Environment(display.emplace().environment()));
  }
  launch::Process program({.command = request.command,
                           .environment = environment,
                           .log = request.log,
                           .reads_input = !request.wait_for_key && request.log.empty()});
  const launch::ProcessEnd end = watch(program, request, files, interruption);

  const layer::Status status = files.read_status();
  if (status.frames_captured > 0) return {status.frames_captured, end};
  // A program that is killed while the layer writes cannot tidy up.
  remove_partial_files(request.output);
  throw InputError(why_no_capture(request, status,
                                  interruption.happened() ? "was interrupted" : end.describe()));
}

std::filesystem::path installed_file(const std::filesystem::path& relative) {
  std::filesystem::path path = installation_folder() / relative;
  if (!exists(path)) throw InputError("tilecast is not fully installed: it lacks " + path.string());
  return path;
}

}  // namespace tilecast
