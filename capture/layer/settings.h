// What a launcher and the layer agree on: the environment variables that drive the layer, and the
// status file through which it answers. docs/layer.md describes both for users.
#pragma once

#include <charconv>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace tilecast::layer {

inline constexpr const char* kLayerName = "VK_LAYER_TILECAST_capture";
// The folder of the layer's manifest, from the folder above the one that holds the programs.
inline constexpr const char* kManifestFolder = "share/tilecast/layer";

// The .tcap file to write. Without it the layer captures nothing.
inline constexpr const char* kOutputVariable = "TILECAST_OUTPUT";
// "N" or "A-B", counting presents from 1; "1" if unset. After a delay or a trigger the count starts
// with the next whole frame. A program that never presents is captured whole when it ends.
inline constexpr const char* kFramesVariable = "TILECAST_FRAMES";
// Seconds from the program's first Vulkan instance until frames are counted.
inline constexpr const char* kDelayVariable = "TILECAST_DELAY";
// Frames are counted once a file exists at this path.
inline constexpr const char* kTriggerVariable = "TILECAST_TRIGGER";
// "1": the process ends, with status 0, as soon as the capture is complete.
inline constexpr const char* kExitVariable = "TILECAST_EXIT";
// "1": the program is gfxrecon-replay, whose own copy to the window is no part of any frame.
inline constexpr const char* kReplayVariable = "TILECAST_REPLAY";
// Its value for a recording that starts mid-program, for which the replayer first loads a state.
inline constexpr const char* kTrimmedReplay = "trimmed";
// The file to which the layer appends its status lines. Without it they go to standard error.
inline constexpr const char* kStatusVariable = "TILECAST_STATUS";

// The name of a mobile GPU to present. It also brings lazily allocated memory.
inline constexpr const char* kAsNameVariable = "TILECAST_AS";
// That GPU's Vulkan vendor id, in decimal or as 0x13b5.
inline constexpr const char* kAsVendorVariable = "TILECAST_AS_VENDOR";
// The compressed texture families that it has, out of "astc,etc2,bc", or "none".
inline constexpr const char* kAsTexturesVariable = "TILECAST_AS_TEXTURES";

// The first word of a status line.
inline constexpr std::string_view kStatusDevice = "device";      // a Vulkan device was made
inline constexpr std::string_view kStatusPresents = "presents";  // then how many so far
inline constexpr std::string_view kStatusComplete = "complete";  // then how many frames it holds
inline constexpr std::string_view kStatusFailed = "failed";      // then the cause

// What the processes of a program have reported so far.
struct Status {
  bool device_created = false;
  uint32_t presents = 0;         // not counted during a delay or before a trigger
  uint32_t frames_captured = 0;  // above zero once the file is complete; short if the program ended
  std::string failure;           // empty unless the capture has failed
};

inline Status read_status(std::istream& lines) {
  Status status;
  // A last line with no end is still being written.
  for (std::string line; std::getline(lines, line) && !lines.eof();) {
    const std::string word = line.substr(0, line.find(' '));
    const std::string rest = word.size() < line.size() ? line.substr(word.size() + 1) : "";
    uint32_t number = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (word == kStatusDevice) status.device_created = true;
    if (word == kStatusPresents) status.presents = number;
    if (word == kStatusComplete) status.frames_captured = number;
    if (word == kStatusFailed) status.failure = rest;
  }
  return status;
}

}  // namespace tilecast::layer
