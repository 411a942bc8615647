// what_if_bench [SCENE]: each what-if that the scene renderer can also do for real, against the
// estimate of a capture with that change.
#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <exception>
#include <map>

#include "base/files.h"
#include "base/words.h"
#include "capture/launch/input.h"
#include "gpu/presets.h"
#include "report/study/frames.h"
#include "tile_model/price.h"

namespace tilecast::report {
namespace {

struct Trial {
  std::string_view what_if;
  std::string_view before;  // options of the renderer
  std::string_view after;
};

constexpr std::string_view kPlain = "--msaa 1 --no-fp16";
constexpr std::array kTrials = {
    Trial{"resolution=1280x720", kPlain, "--msaa 1 --no-fp16 --size 1280x720"},
    Trial{"resolution=0.5", kPlain, "--msaa 1 --no-fp16 --size 960x540"},
    Trial{"resolution=2560x1440", kPlain, "--msaa 1 --no-fp16 --size 2560x1440"},
    Trial{"msaa=4", kPlain, "--msaa 4 --no-fp16"},
    Trial{"msaa=1", "--msaa 4 --no-fp16", kPlain},
    Trial{"fp16", kPlain, "--msaa 1 --fp16"},
    Trial{"merge-passes", "--msaa 1 --lighting deferred-passes", "--msaa 1 --lighting deferred"},
};
constexpr std::array kGpus = {"mali-g52",   "mali-g610",         "mali-g720",
                              "adreno-750", "powervr-bxm-8-256", "apple-m1"};

Frame drawn(const std::string& scene, std::string_view options) {
  const TemporaryFolder folder;
  std::vector<std::string> arguments = {scene};
  for (const std::string_view word : split(options, ' ')) arguments.emplace_back(word);
  capture_scene(arguments, folder.path() / "scene.tcap");
  return CaptureFile(folder.path() / "scene.tcap").frame(0);
}

void compare_all(const std::string& scene) {
  fmt::print("| what-if |");
  for (const char* gpu : kGpus) fmt::print(" {} |", gpu);
  fmt::print("\n|-|");
  for (size_t i = 0; i < kGpus.size(); ++i) fmt::print("-:|");
  std::map<std::string_view, AnalysedFrame> frames;
  const auto frame_with = [&](std::string_view options) -> const AnalysedFrame& {
    if (!frames.contains(options)) frames[options] = analyse_frame(drawn(scene, options), {});
    return frames[options];
  };
  for (const Trial& trial : kTrials) {
    const AnalysedFrame& before = frame_with(trial.before);
    const Workload predicted =
        apply_what_ifs(before.frame, before.workload, std::array{parse_what_if(trial.what_if)});
    fmt::print("\n| `{}` |", trial.what_if);
    PricingCache cache;
    for (const char* name : kGpus) {
      const Gpu gpu = load_gpu(name);
      const double real_ms = price(frame_with(trial.after).workload, gpu, cache).time_ms;
      fmt::print(" {:+.1f}% ({:+.0f}%) |",
                 100 * (price(predicted, gpu, cache).time_ms / real_ms - 1),
                 100 * (real_ms / price(before.workload, gpu, cache).time_ms - 1));
    }
  }
  fmt::print("\n\nThe error of the prediction, and in brackets the real change.\n");
}

}  // namespace
}  // namespace tilecast::report

int main(int argc, char** argv) try {
  tilecast::report::compare_all(argc > 1 ? argv[1] : "game");
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
