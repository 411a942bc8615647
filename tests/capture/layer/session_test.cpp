// Which frames are captured, and how a capture ends or fails.
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>

#include "capture/file/capture_file.h"
#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerSession = LayerTest;

// Frame N draws the value N.
void draw_frames(const Device& device, uint32_t count,
                 const std::function<void(uint32_t)>& after_drawing = {}) {
  const Canvas canvas(device);
  for (uint32_t number = 1; number <= count; ++number) {
    run_commands(device, [&](Commands& commands) { canvas.fill(commands, number); });
    EXPECT_EQ(canvas.pixels(), Words(kPixels, number));
    if (after_drawing) after_drawing(number);
    device.end_frame();
  }
}

void draw_once(const Device& device, uint32_t value) {
  const Canvas canvas(device);
  run_commands(device, [&](Commands& commands) { canvas.fill(commands, value); });
}

TEST_F(LayerSession, TheHarnessSeesValidationErrorsInPlayback) {
  const std::string report = run_and_validate([](const Device& device) {
    const auto image = make_target(device, "image");
    run_commands(device, [&](Commands& commands) {
      commands.transition(image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_GENERAL);
    });
  });
  EXPECT_THAT(report, HasSubstr("InvalidImageLayout"));
}

TEST_F(LayerSession, ARangeIsCompleteWhenItsLastFrameEndsAndSharesBlobs) {
  set(layer::kFramesVariable, "2-3");
  run([&](const Device& device) {
    draw_frames(device, 4, [&](uint32_t number) { EXPECT_EQ(exists(output), number == 4); });
  });
  const CaptureFile file(output);
  ASSERT_EQ(file.frame_count(), 2);
  EXPECT_THAT(constants_of(file.frame(0)), ElementsAre(2));
  EXPECT_THAT(constants_of(file.frame(1)), ElementsAre(3));
  EXPECT_EQ(file.frame(1).passes.at(0).attachments.at(0).before_frame,
            file.frame(0).passes.at(0).attachments.at(0).after_pass);
  EXPECT_EQ(status().frames_captured, 2);
}

TEST_F(LayerSession, ATriggerStartsTheCountAtTheNextWholeFrame) {
  const std::filesystem::path trigger = folder.path() / "trigger";
  set(layer::kTriggerVariable, trigger);
  const Frame frame = capture([&](const Device& device) {
    draw_frames(device, 5, [&](uint32_t number) {
      if (number == 3) write_file(trigger, "");
    });
  });
  EXPECT_EQ(frame.number, 4);
  EXPECT_THAT(constants_of(frame), ElementsAre(4));
}

TEST_F(LayerSession, NothingIsCapturedDuringTheDelay) {
  set(layer::kDelayVariable, "1000");
  run([](const Device& device) { draw_frames(device, 2); });
  EXPECT_FALSE(exists(output));
  EXPECT_TRUE(status().device_created);
}

TEST_F(LayerSession, AProgramThatEndsEarlyLeavesTheEarlierFileAndACount) {
  set(layer::kFramesVariable, "9");
  write_file(output, "earlier");
  run([](const Device& device) { draw_frames(device, 2); });
  EXPECT_EQ(read_file(output), "earlier");
  EXPECT_EQ(status().presents, 2);
  EXPECT_EQ(status().frames_captured, 0);
}

TEST_F(LayerSession, AProgramThatNeverPresentsIsCapturedWholeAcrossInstances) {
  set(layer::kFramesVariable, "40");
  run([&](const Device& device) {
    draw_once(device, 1);
    draw_once(Device(options), 2);
  });
  const Frame frame = capture([](const Device& device) { draw_once(device, 3); });
  EXPECT_EQ(frame.number, 0);
  EXPECT_THAT(constants_of(frame), ElementsAre(1, 2, 3));
  EXPECT_NE(frame.passes.at(0).queue, frame.passes.at(1).queue);
  for (uint32_t i = 0; i < 3; ++i) {
    EXPECT_EQ(words_of(frame, frame.passes.at(i).attachments.at(0).after_pass),
              Words(kPixels, i + 1));
  }
}

TEST_F(LayerSession, AProgramMayExitWithoutDestroyingItsDevice) {
  set("VK_INSTANCE_LAYERS", layer::kLayerName);
  const auto program = [&] {
    const Device device(options);
    draw_once(device, 5);
    std::exit(3);
  };
  EXPECT_EXIT(program(), testing::ExitedWithCode(3), "");
  EXPECT_THAT(constants_of(CaptureFile(output).frame(0)), ElementsAre(5));
}

TEST_F(LayerSession, TheProgramCanBeEndedOnceCaptured) {
  set(layer::kExitVariable, "1");
  set(layer::kFramesVariable, "2");
  EXPECT_EXIT(draw_frames(Device(options), 3), testing::ExitedWithCode(0), "");
  EXPECT_EQ(CaptureFile(output).frame(0).number, 2);
}

TEST_F(LayerSession, AFullDiskFailsTheCaptureAndNotTheProgram) {
  write_file(output, "earlier");
  run([](const Device& device) {
    draw_once(device, 1);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{400, usual.rlim_max};  // room for the status only
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    device.end_frame();
    setrlimit(RLIMIT_FSIZE, &usual);
    draw_frames(device, 1);
  });
  EXPECT_THAT(status().failure, HasSubstr("frame.tcap"));
  EXPECT_EQ(read_file(output), "earlier");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(LayerSession, AFailureInsideAPassStillRunsEveryCommand) {
  set(layer::kOutputVariable, folder.path() / "missing" / "frame.tcap");
  run([](const Device& device) { draw_frames(device, 2); });
  EXPECT_THAT(status().failure, HasSubstr("missing"));
}

TEST_F(LayerSession, ABadSettingIsNamed) {
  set(layer::kFramesVariable, "5-2");
  run([](const Device& device) { draw_frames(device, 1); });
  EXPECT_THAT(status().failure, HasSubstr("TILECAST_FRAMES is '5-2'"));
}

TEST_F(LayerSession, TheStateThatAReplayerLoadsIsNoPartOfTheFrame) {
  set(layer::kReplayVariable, layer::kTrimmedReplay);
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    Commands recorded(device);
    canvas.fill(recorded, 2);
    run_commands(device, [&](Commands& loading) { canvas.fill(loading, 1); });
    recorded.submit();
    recorded.submit();
    device.end_frame();
  });
  EXPECT_THAT(constants_of(frame), ElementsAre(2, 2));
}

}  // namespace
}  // namespace tilecast
