#include <deque>
#include <memory>

#include "capture/launch/input.h"
#include "cli/capture_options.h"
#include "cli/commands/commands.h"
#include "scenes/options/catalog.h"

namespace tilecast::cli {
namespace {

constexpr const char* kPictureOption = "--picture";

// An option that is handed on to tilecast-scene.
struct RendererSetting {
  std::string name;
  bool flag = false;
  std::string value;
};

struct SceneArguments {
  std::string input;
  CaptureOptions common;
  std::deque<RendererSetting> settings;
};

ExitStatus run_scene(const SceneArguments& arguments) {
  std::vector<std::string> handed_on;
  for (const RendererSetting& setting : arguments.settings) {
    if (setting.flag) handed_on.push_back(setting.name);
    if (!setting.value.empty()) handed_on.push_back(setting.name + "=" + setting.value);
  }
  handed_on.insert(handed_on.end(), {"--", arguments.input});
  capture_scene(handed_on, arguments.common.output);
  print_written(arguments.common);
  return ExitStatus::kDone;
}

}  // namespace

Command scene_command() {
  const auto arguments = std::make_shared<SceneArguments>();
  std::vector<Option> options = {
      {"MODEL|NAME", &arguments->input, "A .gltf or .glb file, or a bundled scene", "", true},
      written_file(
          {"-o,--output", &arguments->common.output, "The capture to write", "OUT.tcap", true})};
  std::vector<scenes::RenderOption> handed_on = scenes::render_option_table();
  handed_on.insert(handed_on.begin(), {kPictureOption, "OUT.png", "Save the picture too"});
  for (const scenes::RenderOption& option : handed_on) {
    RendererSetting& setting = arguments->settings.emplace_back(RendererSetting{option.name});
    const OptionValue value =
        option.value_name.empty() ? OptionValue(&setting.flag) : OptionValue(&setting.value);
    options.push_back({option.name, value, option.help, option.value_name});
    options.back().is_written = option.name == kPictureOption;
  }
  return {
      .name = "scene",
      .summary = "Draw a glTF file or a bundled scene, and capture the frame",
      .options = options,
      .run = [arguments] { return run_scene(*arguments); },
      .examples = scenes::describe_bundled_scenes() +
                  "\n\nExamples:\n"
                  "  tilecast scene game -o game.tcap --picture game.png\n"
                  "  tilecast scene level.glb -o level.tcap --size 2400x1080 --shadows --msaa 4"};
}

}  // namespace tilecast::cli
