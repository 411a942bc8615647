// GFXReconstruct recordings, by replaying them under the layer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "capture/launch/capture_program.h"

namespace tilecast {

struct ImportRequest {
  std::filesystem::path input;
  std::filesystem::path output;
  std::optional<FrameRange> frames;  // counted from the recording's first; all of them if absent
  std::string replayer;              // gfxrecon-replay from PATH if empty
};

// Throws InputError, and leaves the output as it was, unless all that the frames need was replayed.
void import_gfxr(const ImportRequest& request);

}  // namespace tilecast
