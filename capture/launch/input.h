// Anything that the command line takes as an INPUT.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "capture/file/capture_file.h"

namespace tilecast {

struct InputOptions {
  std::string replayer;  // for a .gfxr file; gfxrecon-replay from PATH if empty
};

// Opens a .tcap file, replays a .gfxr file, or draws a .gltf or .glb file or a bundled scene given
// by its name. Throws InputError.
CaptureFile open_input(const std::string& input, const InputOptions& options = {});

// Runs tilecast-scene with these arguments under the layer. Throws InputError with that program's
// own message if it refuses them.
void capture_scene(const std::vector<std::string>& arguments, const std::filesystem::path& output);

}  // namespace tilecast
