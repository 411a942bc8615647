#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "base/error.h"
#include "capture/launch/capture_program.h"
#include "cli/commands/commands.h"
#include "cli/frame_options.h"

namespace tilecast::cli {
namespace {

struct ViewArguments {
  std::string input;
  FrameOptions common;
  std::vector<std::string> show;
  std::string select;
  std::string size;
  std::string scale;
  std::string screenshot;
  std::string text_file;
};

// Each option that was given, as "--name=value".
std::vector<std::string> given_options(const std::vector<Option>& options) {
  std::vector<std::string> words;
  for (const Option& option : options) {
    if (!option.names.starts_with("--")) continue;
    const auto add = [&](const auto& value) {
      words.push_back(fmt::format("{}={}", option.names, value));
    };
    if (const auto* list = std::get_if<std::vector<std::string>*>(&option.value)) {
      for (const std::string& value : **list) add(value);
    } else if (const auto* number = std::get_if<std::optional<uint32_t>*>(&option.value)) {
      if (**number) add(***number);
    } else if (const std::string& value = *std::get<std::string*>(option.value); !value.empty()) {
      add(value);
    }
  }
  return words;
}

// The viewer is a program of its own, so that this one needs no window system to build or start.
[[noreturn]] void become_viewer(const std::string& input, const std::vector<Option>& options) {
  std::vector<std::string> words = given_options(options);
  words.insert(words.begin(), installed_file("bin/tilecast-view"));
  if (!input.empty()) words.insert(words.end(), {"--", input});
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  execv(arguments[0], arguments.data());
  throw InputError(fmt::format("cannot run {}: {}", words[0], std::strerror(errno)));
}

}  // namespace

Command view_command() {
  const auto arguments = std::make_shared<ViewArguments>();
  FrameOptions& common = arguments->common;
  Option input = input_option(arguments->input);
  input.required = false;
  const std::vector<Option> options = {
      input,
      common.gpu_option(),
      common.set_option(),
      common.what_if_option(),
      {"--frame", &common.frame, "The frame to show first (default: the slowest)", "N"},
      {"--replayer", &common.replayer, "The gfxrecon-replay to use for a .gfxr file", "FILE"},
      {"--select", &arguments->select, "Select a pass or draw, such as 3, 3.17 or a name",
       "TARGET"},
      {"--show", &arguments->show, "Bring a tab or heatmap to the front, such as gpu or overdraw",
       "NAME"},
      {"--size", &arguments->size, "The window's size at a scale of 1", "WxH"},
      {"--scale", &arguments->scale, "Enlarge everything (default: as the monitor asks)", "FACTOR"},
      written_file({"--screenshot", &arguments->screenshot,
                    "Save a picture of the window and exit; needs no display", "OUT.png"}),
      written_file({"--text-file", &arguments->text_file,
                    "Keep the text that the window shows in a file", "FILE"})};
  return {.name = "view",
          .summary = "Explore a frame in a window, and try fixes and other GPUs",
          .options = options,
          .run = [arguments, options]() -> ExitStatus {
            if (arguments->common.gpu_names.size() > 1)
              throw InputError("the viewer starts with one GPU; its Compare tab has the others");
            become_viewer(arguments->input, options);
          },
          .examples =
              "Examples:\n"
              "  tilecast view kart.tcap --gpu adreno-750\n"
              "  tilecast view game --show overdraw --screenshot game.png"};
}

}  // namespace tilecast::cli
