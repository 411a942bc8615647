// viewer_bench [INPUT...]: the time to build a frame of the interface at 1920x1080, at rest and as
// a slider moves, for a made-up frame of 10,000 draws and for each input. Nothing is rasterised.
#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "gpu/presets.h"
#include "gui/shell/viewer.h"
#include "tests/report/support/sketch.h"

namespace tilecast::gui {
namespace {

constexpr int kSamples = 60;
constexpr uint32_t kPasses = 10;
constexpr uint32_t kDrawsInPass = 1000;

void save_many_draws(const std::filesystem::path& path) {
  constexpr uint32_t kColumns = 40;
  constexpr float kSide = 1.0F / kColumns;
  report_test::Sketch sketch(1920, 1080);
  for (uint32_t pass = 0; pass < kPasses; ++pass) {
    sketch.main_pass();
    for (uint32_t draw = 0; draw < kDrawsInPass; ++draw) {
      const uint32_t row = draw / kColumns;
      const float left = draw % kColumns * kSide;
      sketch.draw({.name = fmt::format("object {}", draw),
                   .box = {left, row * kSide, left + kSide, (row + 1) * kSide}});
    }
  }
  sketch.save(path, {&sketch.frame, 1});
}

// Of this thread, so that a busy machine does not count.
double cpu_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1e3 + time.tv_nsec * 1e-6;
}

std::string median_and_worst(const auto& step) {
  std::vector<double> times_ms;
  for (int sample = 0; sample < kSamples; ++sample) {
    const double start_ms = cpu_ms();
    step(sample);
    times_ms.push_back(cpu_ms() - start_ms);
  }
  std::ranges::sort(times_ms);
  return fmt::format("{:.2f} ({:.2f})", times_ms[kSamples / 2], times_ms.back());
}

void measure(const std::filesystem::path& input) {
  Session session(load_gpu(kDefaultGpu), {}, [] {});
  Settings settings;
  Viewer viewer(session, settings, [](const report::Picture&) { return std::make_shared<int>(); });
  const auto build_frame = [&](int = 0) {
    session.jobs().poll();
    ImGui::NewFrame();
    viewer.draw();
    ImGui::Render();
  };
  session.open(input);
  session.jobs().finish_all();
  if (!session.snapshot()) throw InputError(session.error());
  build_frame();
  Workspace& workspace = viewer.workspace();
  const Workload& workload = *session.snapshot()->workload;
  for (size_t pass = 0; pass < workload.passes.size(); ++pass)
    workspace.tree.open.insert(std::to_string(pass));
  workspace.tree.rows_are_stale = true;
  const std::vector<report::DrawRef> draws = report::select_frame(workload).draws;
  session.mark(report::select_draws(report::costliest_items(session.snapshot()->priced(), 1)));
  workspace.show(Tab::kInspector);
  build_frame();
  session.jobs().finish_all();
  const std::string at_rest = median_and_worst(build_frame);

  workspace.show(Tab::kGpu);
  const std::string sliding = median_and_worst([&](int sample) {
    session.set_gpu_value(find_key("clock_mhz"), 400 + 10 * sample);
    build_frame();
  });
  fmt::print("{:<26} {:>6} {:>14} {:>14}\n", input.filename().string(), draws.size(), at_rest,
             sliding);
}

}  // namespace
}  // namespace tilecast::gui

int main(int argc, char** argv) {
  // Only this thread's time is counted, so pricing must not share its work.
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().DisplaySize = {1920, 1080};
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  tilecast::gui::apply_theme(1);
  fmt::print("{:<26} {:>6} {:>14} {:>14}   ms of CPU: median (worst)\n", "frame", "draws",
             "at rest", "slider step");
  const tilecast::TemporaryFolder folder;
  tilecast::gui::save_many_draws(folder.path() / "made-up.tcap");
  tilecast::gui::measure(folder.path() / "made-up.tcap");
  for (int i = 1; i < argc; ++i) tilecast::gui::measure(argv[i]);
  ImGui::DestroyContext();
}
