// tilecast-scene: draws one frame of a glTF file or a bundled scene. It is a program of its own so
// that it can run under the capture layer, and so that its libraries do not slow tilecast's start.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <optional>

#include "base/error.h"
#include "base/partial_file.h"
#include "base/text.h"
#include "png/encode.h"
#include "scenes/bundled/bundled.h"
#include "scenes/gltf/gltf.h"
#include "scenes/render/renderer.h"

namespace tilecast::scenes {
namespace {

constexpr int kBadInputStatus = 2;

struct Arguments {
  std::string input;
  std::string picture;
  std::string device;
  uint32_t timed_frames = 0;
  std::vector<std::function<void(RenderOptions&)>> settings;
};

void declare_options(CLI::App& app, Arguments& arguments) {
  app.add_option("MODEL|NAME", arguments.input, "A .gltf or .glb file, or a bundled scene")
      ->required();
  app.add_option("--picture", arguments.picture, "Save the picture")->type_name("OUT.png");
  app.add_option("--device", arguments.device, "Part of the Vulkan device's name")
      ->type_name("NAME");
  app.add_option("--time", arguments.timed_frames, "Draw N more frames and print the median in ms")
      ->type_name("N");
  for (const RenderOption& option : render_option_table()) {
    const auto remember = [&arguments, apply = option.apply](const std::string& value) {
      arguments.settings.emplace_back([=](RenderOptions& options) { apply(options, value); });
    };
    if (option.value_name.empty()) {
      app.add_flag_callback(
          option.name, [remember] { remember(""); }, option.help);
    } else {
      app.add_option_function<std::string>(option.name, remember, option.help)
          ->type_name(option.value_name);
    }
  }
  app.footer(describe_bundled_scenes());
}

// Nothing for a file.
std::optional<BundledScene> find_bundled_scene(const std::string& input) {
  std::vector<std::string> names;
  for (const BundledScene& scene : bundled_scenes()) {
    if (scene.name == input) return scene;
    names.emplace_back(scene.name);
  }
  if (std::error_code ignored; std::filesystem::is_regular_file(input, ignored))
    return std::nullopt;
  throw InputError("'" + input + "' is neither a file nor a bundled scene" +
                   suggest_nearest(input, names));
}

std::string opaque_png(Bitmap picture) {
  constexpr int kChannels = 4;
  for (size_t alpha = kChannels - 1; alpha < picture.rgba.size(); alpha += kChannels) {
    picture.rgba[alpha] = UINT8_MAX;
  }
  return encode_png(picture.width, picture.height, picture.rgba);
}

double median_frame_ms(Renderer& renderer, uint32_t frames) {
  std::vector<std::chrono::duration<double, std::milli>> times;
  for (uint32_t i = 0; i < frames; ++i) {
    const auto start = std::chrono::steady_clock::now();
    renderer.draw();
    times.emplace_back(std::chrono::steady_clock::now() - start);
  }
  std::ranges::sort(times);
  return times[times.size() / 2].count();
}

void run(const Arguments& arguments) {
  const std::optional<BundledScene> bundled = find_bundled_scene(arguments.input);
  RenderOptions options = bundled ? bundled->defaults : RenderOptions{};
  for (const auto& apply : arguments.settings) apply(options);
  check_combination(options);
  // Opened first, so that a bad path is refused before any capture is replaced.
  std::optional<PartialFile> picture;
  if (!arguments.picture.empty()) picture.emplace(arguments.picture);
  const Scene scene = bundled ? generate_scene(bundled->kind, options) : load_gltf(arguments.input);

  const device::Device device({.name = arguments.device});
  Renderer renderer(device, scene, options);
  renderer.draw();
  if (picture) {
    const std::string png = opaque_png(renderer.picture());
    picture->append(std::as_bytes(std::span(png)));
    picture->commit();
  }
  if (arguments.timed_frames > 0) {
    fmt::print("{:.3f}\n", median_frame_ms(renderer, arguments.timed_frames));
  }
}

}  // namespace
}  // namespace tilecast::scenes

int main(int argc, char** argv) {
  using namespace tilecast::scenes;
  CLI::App app("Draws one frame of a scene, with no display", "tilecast-scene");
  try {
    Arguments arguments;
    declare_options(app, arguments);
    app.parse(argc, argv);
    run(arguments);
    return 0;
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const std::exception& error) {
    fmt::print(stderr, "tilecast-scene: {}\n", tilecast::printable(error.what()));
    return kBadInputStatus;
  }
}
