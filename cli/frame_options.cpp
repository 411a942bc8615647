#include "cli/frame_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "capture/launch/input.h"

namespace tilecast::cli {

std::vector<Option> FrameOptions::with_common(std::vector<Option> options) {
  options.insert(options.end(),
                 {set_option(),
                  what_if_option(),
                  {"--frame", &frame, "Use only this frame of a range", "N"},
                  json_option(),
                  threads_option(),
                  {"--replayer", &replayer, "For a .gfxr file (default gfxrecon-replay)", "FILE"}});
  return options;
}

Option FrameOptions::top_option() {
  return {"--top", &top, fmt::format("Rows in each table (default {})", top), "N"};
}

CaptureFile FrameOptions::open(const std::string& input) const {
  return open_input(input, {.replayer = replayer});
}

report::FrameChoice FrameOptions::choice() const {
  report::FrameChoice choice{.number = frame};
  for (const std::string& text : what_ifs) choice.what_ifs.push_back(report::parse_what_if(text));
  return choice;
}

Option input_option(std::string& input) {
  return {"INPUT", &input, "A .tcap, .gfxr, .gltf or .glb file, or a bundled scene", "", true};
}

void require_one_format(std::initializer_list<bool> flags, std::string_view names) {
  if (std::ranges::count(flags, true) > 1)
    throw InputError(fmt::format("give only one of {}", names));
}

}  // namespace tilecast::cli
