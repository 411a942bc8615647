#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "capture/launch/capture_program.h"

namespace tilecast {

inline auto refuses_with(const std::string& part) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(part));
}

// An output folder that holds an earlier file, and a folder for everything else.
class LaunchFixture : public testing::Test {
 protected:
  LaunchFixture() { write_file(output, "earlier"); }

  // vkcube on lavapipe, for that many frames, after `prefix` (the arguments of env).
  static std::vector<std::string> cube(uint32_t frames, std::vector<std::string> prefix = {}) {
    prefix.insert(prefix.begin(), "env");
    prefix.insert(prefix.end(),
                  {"vkcube", "--width", "64", "--height", "64", "--c", std::to_string(frames)});
    return prefix;
  }

  CaptureRequest request_for(const std::vector<std::string>& command,
                             FrameRange frames = {}) const {
    return {.command = command, .output = output, .frames = frames, .log = log};
  }

  void expect_only_the_earlier_file() const {
    EXPECT_TRUE(read_file(output) == "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }

  TemporaryFolder folder;
  TemporaryFolder scratch;
  std::filesystem::path output = folder.path() / "frame.tcap";
  std::filesystem::path log = scratch.path() / "log";
};

}  // namespace tilecast
