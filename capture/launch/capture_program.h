// Running a program under the capture layer.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "capture/launch/frame_range.h"
#include "capture/launch/system/process.h"

namespace tilecast {

// What the program is told of the GPU under `capture --as`.
struct PresentedGpu {
  std::string name;
  uint32_t vendor_id = 0;
  bool astc = true;
  bool etc2 = true;
  bool bc = false;
};

// Where no such display is set, a virtual one is started.
enum class DisplayNeed : uint8_t { kNone, kAnyIfPossible, kX11 };

// What gfxrecon-replay, if that is the program, adds of its own work depends on the recording.
enum class Replay : uint8_t { kNone, kWhole, kTrimmed };

struct CaptureRequest {
  std::vector<std::string> command;
  std::filesystem::path output;
  FrameRange frames;  // counted from the end of the delay, or from the key
  double delay_s = 0;
  bool wait_for_key = false;
  bool end_program = false;  // once the file is complete
  std::optional<PresentedGpu> presented_gpu;
  Replay replay = Replay::kNone;
  DisplayNeed display = DisplayNeed::kAnyIfPossible;
  std::filesystem::path log;  // takes the program's output; if empty, standard error does
  std::function<void(const std::string&)> tell;  // news for a user who is waiting
};

struct CaptureResult {
  uint32_t frame_count = 0;  // fewer than asked for if the program ended inside the range
  launch::ProcessEnd end;
};

// Returns when the program has ended, in whatever way. Throws InputError if no capture was written,
// and then an earlier file at the output is as it was.
CaptureResult capture_program(const CaptureRequest& request);

// A file that comes with tilecast, by its path from the folder above the running program's.
std::filesystem::path installed_file(const std::filesystem::path& relative);

}  // namespace tilecast
