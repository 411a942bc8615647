#include "bench/accuracy/captures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

#include "capture/launch/capture_program.h"
#include "capture/launch/input.h"

namespace tilecast::bench {
namespace {

// Those that shared/run-program recommends; pulsar starts black.
constexpr uint32_t kGlmark2Frame = 3;
constexpr uint32_t kPulsarFrame = 200;

std::string capture_name(std::string words) {
  std::ranges::replace_if(
      words, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return words + ".tcap";
}

}  // namespace

Captures::Captures(std::filesystem::path shared, std::filesystem::path folder)
    : shared_(std::move(shared)), folder_(std::move(folder)) {
  std::filesystem::create_directories(folder_);
}

std::string Captures::capture_glmark2(const std::string& scene, const std::string& size) const {
  std::string name = capture_name(fmt::format("{} {}", scene, size));
  if (std::filesystem::exists(folder_ / name)) return name;
  fmt::print(stderr, "capturing {} at {}\n", scene, size);
  const uint32_t frame = scene.starts_with("pulsar") ? kPulsarFrame : kGlmark2Frame;
  capture_program(
      {.command = {"env", "RUN_SIZE=" + size, shared_ / "run-program", "glmark2:" + scene},
       .output = folder_ / name,
       .frames = {frame, frame},
       .end_program = true,
       .display = DisplayNeed::kX11,
       .log = folder_ / "glmark2.log"});
  return name;
}

const std::vector<Workload>& Captures::glmark2_frames(const std::filesystem::path& file) {
  std::vector<Workload>& frames = analysed_[file];
  if (frames.empty()) {
    frames = report::workloads_of(
        CaptureFile(file),
        {.what_ifs = {{report::Edit::kFoldClears}, {report::Edit::kDiscardUnreadStores}}});
  }
  return frames;
}

Workload Captures::bundled_scene(const std::string& arguments) const {
  const std::filesystem::path file = folder_ / capture_name(arguments);
  if (!std::filesystem::exists(file)) {
    fmt::print(stderr, "capturing {}\n", arguments);
    std::istringstream words(arguments);
    capture_scene({std::istream_iterator<std::string>(words), {}}, file);
  }
  return std::move(report::workloads_of(CaptureFile(file), {}).front());
}

}  // namespace tilecast::bench
