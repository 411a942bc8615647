#include "capture/launch/input.h"

#include <fstream>
#include <string_view>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "capture/launch/capture_program.h"
#include "capture/launch/gfxr/import.h"

namespace tilecast {
namespace {

// The renderer's first frame holds its uploads.
constexpr FrameRange kSceneFrame{2, 2};
constexpr std::string_view kSceneErrorPrefix = "tilecast-scene: ";

bool names_a_scene(const std::filesystem::path& input, std::string_view extension) {
  if (extension == ".gltf" || extension == ".glb") return true;
  std::error_code ignored;
  const bool is_word = !input.empty() && input.native().find_first_of("./") == std::string::npos &&
                       !input.native().starts_with('-');
  return is_word && !is_regular_file(input, ignored);
}

}  // namespace

CaptureFile open_input(const std::string& input, const InputOptions& options) {
  const std::string extension = lower_case(std::filesystem::path(input).extension().string());
  const bool is_scene = names_a_scene(input, extension);
  if (!is_scene && extension != ".gfxr") return CaptureFile(input);

  // The open file outlives its folder.
  const TemporaryFolder folder;
  const std::filesystem::path capture = folder.path() / "input.tcap";
  if (is_scene) {
    capture_scene({"--", input}, capture);
  } else {
    import_gfxr({.input = input, .output = capture, .replayer = options.replayer});
  }
  return CaptureFile(capture);
}

void capture_scene(const std::vector<std::string>& arguments, const std::filesystem::path& output) {
  const TemporaryFolder folder;
  CaptureRequest request{.command = {installed_file("bin/tilecast-scene")},
                         .output = output,
                         .frames = kSceneFrame,
                         .display = DisplayNeed::kNone,
                         .log = folder.path() / "log"};
  request.command.insert(request.command.end(), arguments.begin(), arguments.end());
  try {
    const launch::ProcessEnd end = capture_program(request).end;
    if (!end.succeeded()) throw InputError("the renderer " + end.describe());
  } catch (const InputError&) {
    std::ifstream log(request.log);
    for (std::string line; std::getline(log, line);) {
      if (line.starts_with(kSceneErrorPrefix))
        throw InputError(line.substr(kSceneErrorPrefix.size()));
    }
    throw;
  }
}

}  // namespace tilecast
