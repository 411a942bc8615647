#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "capture/file/capture_file.h"
#include "capture/launch/system/virtual_display.h"
#include "tests/capture/launch/launch_fixture.h"

namespace tilecast {
namespace {

constexpr uint32_t kEndless = 1'000'000;

using CaptureProgram = LaunchFixture;

TEST(FrameRanges, AreANumberOrTwo) {
  EXPECT_EQ(parse_frame_range("7").last, 7);
  EXPECT_EQ(parse_frame_range("10-19").count(), 10);
  for (const char* text : {"", "0", "-3", "3-", "5-4", "1-2-3", "x", "1.5", "1-4000000000"}) {
    EXPECT_THROW(parse_frame_range(text), InputError) << text;
  }
}

TEST_F(CaptureProgram, TakesTheChosenFrames) {
  EXPECT_EQ(capture_program(request_for(cube(8), {4, 6})).frame_count, 3);
  const CaptureFile file(output);
  ASSERT_EQ(file.frame_count(), 3);
  EXPECT_EQ(file.frame(2).number, 6);
  EXPECT_EQ(file.frame(2).passes.at(0).draws.at(0).ranges.at(0).count, 36);
}

TEST_F(CaptureProgram, KeepsWhatThereIsOfARange) {
  EXPECT_EQ(capture_program(request_for(cube(5), {4, 9})).frame_count, 2);
}

TEST_F(CaptureProgram, EndsTheProgramAfterADelayedFrame) {
  CaptureRequest request = request_for(cube(kEndless));
  request.delay_s = 0.5;
  request.end_program = true;
  EXPECT_EQ(capture_program(request).frame_count, 1);
}

TEST_F(CaptureProgram, WaitsForAKey) {
  std::array<int, 2> keys{};
  ASSERT_EQ(pipe(keys.data()), 0);
  const int input = dup(STDIN_FILENO);
  dup2(keys[0], STDIN_FILENO);
  CaptureRequest request = request_for(cube(3));
  request.wait_for_key = true;
  request.end_program = true;
  EXPECT_THAT([&] { capture_program(request); }, refuses_with("followed the key"));

  EXPECT_EQ(write(keys[1], " ", 1), 1);
  request.command = cube(kEndless);
  EXPECT_EQ(capture_program(request).frame_count, 1);
  dup2(input, STDIN_FILENO);
}

TEST_F(CaptureProgram, SucceedsHoweverTheProgramEndsAfterwards) {
  const CaptureResult result =
      capture_program(request_for({"sh", "-c", "vkcube --c 2; kill -9 $$"}));
  EXPECT_EQ(result.end.signal, SIGKILL);
  EXPECT_EQ(CaptureFile(output).frame_count(), 1);
}

TEST_F(CaptureProgram, SaysWhyThereIsNoCapture) {
  EXPECT_THAT([&] { capture_program(request_for({"no-such-program"})); },
              refuses_with("cannot run no-such-program"));
  EXPECT_THAT([&] { capture_program(request_for({"false"})); },
              refuses_with("false exited with status 1 before it created a Vulkan device"));
  EXPECT_THAT(
      [&] {
        capture_program(request_for(cube(3), {9, 9}));
      },
      refuses_with("after 3 frames, before frame 9"));
  expect_only_the_earlier_file();
}

TEST_F(CaptureProgram, AKillInsideARangeLeavesNothing) {
  const char* script =
      R"(vkcube & until ls "$TILECAST_OUTPUT".*; do sleep 0.02; done; kill -9 $!; wait)";
  EXPECT_THROW(capture_program(request_for({"sh", "-c", script}, {1, 50'000})), InputError);
  expect_only_the_earlier_file();
}

TEST_F(CaptureProgram, AFullDiskLetsTheProgramRunOn) {
  const char* script = "ulimit -f 8; vkcube --width 32 --height 32 --c 5 && echo ran on";
  EXPECT_THAT(
      [&] {
        capture_program(request_for({"sh", "-c", script}));
      },
      refuses_with("File too large"));
  EXPECT_THAT(read_file(log), testing::HasSubstr("ran on"));
  expect_only_the_earlier_file();
}

TEST_F(CaptureProgram, ALimitOnFileSizeIsKeptWhileWaitingForTheFrame) {
  const char* script = "ulimit -f 8; vkcube --width 32 --height 32 --c 400 && echo ran on";
  EXPECT_THROW(capture_program(request_for({"sh", "-c", script}, {399, 399})), InputError);
  EXPECT_THAT(read_file(log), testing::HasSubstr("ran on"));
  expect_only_the_earlier_file();
}

TEST_F(CaptureProgram, AnInterruptionStopsTheProgram) {
  EXPECT_THAT(
      [&] {
        capture_program(request_for({"sh", "-c", "kill $PPID; sleep 600"}));
      },
      refuses_with("was interrupted"));
  expect_only_the_earlier_file();
}

TEST_F(CaptureProgram, OtherLayersStayEnabledBelowOurs) {
  setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
  capture_program(request_for(cube(1, {"VK_LOADER_DEBUG=layer"})));
  unsetenv("VK_INSTANCE_LAYERS");
  const std::string text = read_file(log);
  EXPECT_THAT(text.substr(text.rfind("<Application>")),
              testing::ContainsRegex("VK_LAYER_TILECAST_capture.*VK_LAYER_KHRONOS_validation"));
}

TEST_F(CaptureProgram, AVirtualDisplayAdmitsOnlyItsOwnPrograms) {
  const launch::VirtualDisplay display;
  const auto draws_with = [&](const launch::Environment& environment) {
    launch::Process program({.command = cube(1), .environment = environment, .log = log});
    return program.wait_for(std::chrono::minutes(1)).value().succeeded();
  };
  launch::Environment environment = display.environment();
  EXPECT_TRUE(draws_with(environment));
  environment["XAUTHORITY"] = scratch.path() / "none";
  EXPECT_FALSE(draws_with(environment));
}

}  // namespace
}  // namespace tilecast
