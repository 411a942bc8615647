// What the commands that write a capture share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "capture/launch/frame_range.h"
#include "cli/command.h"

namespace tilecast::cli {

struct CaptureOptions {
  std::string output;
  std::string frame;
  std::string frames;

  // `default_frames` says, for the help, which are taken if none is chosen.
  std::vector<Option> options(const std::string& default_frames);

  // Nothing if none was chosen.
  std::optional<FrameRange> range() const;
};

// Says on standard error what the file holds.
void print_written(const CaptureOptions& options);

}  // namespace tilecast::cli
