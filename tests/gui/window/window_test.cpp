#include <fmt/core.h>
#include <gmock/gmock.h>

#include <chrono>
#include <cmath>

#include "base/text.h"
#include "capture/file/capture_file.h"
#include "capture/launch/capture_program.h"
#include "frontend/analysis/analyse.h"
#include "gpu/presets.h"
#include "tests/gui/support/small_capture.h"
#include "tests/gui/window/user.h"
#include "tile_model/price.h"

namespace tilecast::gui_test {
namespace {

class WindowTest : public testing::Test {
 protected:
  // As the model gives it with no viewer.
  std::string frame_time(const Gpu& gpu) const {
    PricingCache cache;
    return format_ms(price(analyse(CaptureFile(capture.path).frame(1)), gpu, cache).time_ms);
  }

  void open_by_dialog(const std::filesystem::path& path) {
    user.presses("ctrl+o");
    user.clicks("A name or a whole path");
    user.types(path);
    user.presses("Return");
    user.no_longer_sees("Open a capture or a model");
  }

  SmallCapture capture;
  User user;
};

TEST_F(WindowTest, OpensFilesAndKeepsTheFrameWhenOneIsDamaged) {
  const std::string time = frame_time(load_gpu(kDefaultGpu));
  user.start({});
  user.sees("five-faults");
  open_by_dialog(capture.path);
  user.sees(time);
  user.sees("FRAMES 1 TO 2");

  open_by_dialog(capture.damaged);
  user.sees("cannot read " + capture.damaged.string());
  user.sees("small.tcap, frame 2");
  user.sees(time);
  user.clicks("Dismiss");
  user.no_longer_sees("Dismiss");
  ASSERT_TRUE(user.quit().succeeded());

  user.start({});
  user.sees("Recent");
  user.clicks("small.tcap");
  user.sees(time);
}

TEST_F(WindowTest, SharesOneSelectionBetweenTheTreeAndThePicture) {
  user.start({capture.path});
  user.clicks("2.0");
  user.sees("DRAW 2.0, in main");
  user.presses("Up");
  user.sees("DRAW 2.2, in main");  // the costliest of the group "world"

  const Point tab = user.sees("Picture");
  user.clicks(Point{tab.x + 60, tab.y + 200});
  user.sees("Tile at ");
  user.sees("DRAW 2.1, in main");
  user.sees("2.2");  // the tree has opened the group

  user.presses("ctrl+f");
  user.types("caster");
  for (const char* name : {"unused", "water", "rock"}) user.no_longer_sees(name);
  user.clicks("0.0");
  user.sees("DRAW 0.0, in shadows");
  user.no_longer_sees("Tile at ");
  user.clicks("Shaders");
  user.sees("Registers");

  const Point lane = user.sees("Timeline");
  user.scrolls_up({lane.x + 300, lane.y + 60});
  user.sees("Whole frame");
}

TEST_F(WindowTest, PricesAgainForAnotherGpuASliderAndAdvice) {
  Gpu gpu = load_gpu("adreno-750");
  user.start({capture.path});
  user.sees("FRAME TIME");
  user.clicks(std::string(kDefaultGpu));
  user.clicks(gpu.name);
  user.sees(frame_time(gpu));

  user.presses("6");
  const Point slider{user.sees(fmt::format("{:g} MHz", gpu.clock_mhz)).x, user.sees("clock_mhz").y};
  user.drags(slider, {slider.x - 300, slider.y});
  gpu.clock_mhz = std::round(gpu.clock_mhz / 8);  // the slider's end
  user.sees("adreno-750, edited");
  user.sees(frame_time(gpu));

  user.clicks("Advice");
  user.clicks("Saves ");
  user.sees("1 what-if in effect");
  user.no_longer_sees(frame_time(gpu));
  user.clicks("Undo all");
  user.sees(frame_time(gpu));
}

TEST_F(WindowTest, AdviceThatWasAskedForStaysOverTheFirstSelection) {
  user.start({capture.path, "--select", "2.0", "--show", "advice"});
  user.sees("Saves ");
  user.presses("5");
  user.sees("DRAW 2.0, in main");
}

TEST_F(WindowTest, SavesTheGpuAndAsksBeforeReplacingAFile) {
  const std::filesystem::path path = capture.folder.path() / "my phone.toml";
  write_file(path, "earlier");
  user.start({"--gpu", "mali-g52", "--set", "cores=5"});
  user.sees("five-faults");
  user.presses("ctrl+s");
  user.sees("my-mali-g52.toml");
  user.types(path);
  user.presses("Return");
  user.sees("That file exists.");
  EXPECT_EQ(read_file(path), "earlier");
  user.clicks("Replace");
  user.no_longer_sees("Save the GPU");
  EXPECT_EQ(load_gpu(path.string()).cores, 5);
}

TEST(Screenshot, NeedsNoDisplayAndRefusesADamagedFile) {
  const SmallCapture capture;
  const std::filesystem::path picture = capture.folder.path() / "window.png";
  const std::filesystem::path text = capture.folder.path() / "text";
  const auto status_of = [&](const std::filesystem::path& input) {
    launch::Process viewer({{installed_file("bin/tilecast"), "view", input, "--show=graph",
                             "--size=1280x720", "--screenshot", picture, "--text-file", text},
                            {{"DISPLAY", ""}}});
    return viewer.wait_for(std::chrono::minutes(2)).value().status;
  };
  EXPECT_EQ(status_of(capture.damaged), 2);
  EXPECT_FALSE(exists(picture));
  ASSERT_EQ(status_of(capture.path), 0);
  EXPECT_EQ(read_file(picture).substr(12, 12), std::string("IHDR\0\0\x05\0\0\0\x02\xd0", 12));
  EXPECT_THAT(read_file(text), testing::HasSubstr(" leftover\n"));
}

}  // namespace
}  // namespace tilecast::gui_test
