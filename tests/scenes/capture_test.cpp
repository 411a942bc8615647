// tilecast-scene under the layer.
#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "capture/launch/input.h"

namespace tilecast {
namespace {

Frame captured_scene(const std::vector<std::string>& arguments) {
  const TemporaryFolder folder;
  capture_scene(arguments, folder.path() / "scene.tcap");
  return CaptureFile(folder.path() / "scene.tcap").frame(0);
}

TEST(SceneCapture, HoldsNoUploadsAndPresentsItsLastImage) {
  const TemporaryFolder folder;
  const Frame frame =
      captured_scene({"overdraw", "--size=64x32", "--picture", folder.path() / "a.png"});
  ASSERT_EQ(frame.passes.size(), 1U);
  EXPECT_EQ(frame.passes[0].name, "forward");
  EXPECT_THAT(frame.labels.at(frame.passes[0].draws.at(0).label), ::testing::HasSubstr("smoke"));
  EXPECT_NE(frame.passes[0].attachments.at(0).before_frame, kNoBlob);
  EXPECT_EQ(frame.images.at(frame.presented.at(0)).name, "final image");
  EXPECT_THAT(read_file(folder.path() / "a.png"), ::testing::StartsWith("\x89PNG"));
}

TEST(SceneCapture, TheGameHasOver500DrawsAndHalfAMillionTriangles) {
  const Frame frame = captured_scene({"game", "--size=160x90", "--shadow-size=64"});
  size_t draws = 0;
  size_t triangles = 0;
  for (const Pass& pass : frame.passes) {
    draws += pass.draws.size();
    for (const Draw& draw : pass.draws) {
      triangles += draw.ranges.at(0).count / 3 * draw.ranges[0].instance_count;
    }
  }
  EXPECT_GT(draws, 500U);
  EXPECT_GT(triangles, 500'000U);
}

TEST(SceneCapture, RefusalsReachTheUser) {
  const auto refusal = [](const char* words) {
    return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(words));
  };
  EXPECT_THAT([] { captured_scene({"gaem"}); }, refusal("did you mean 'game'"));
  EXPECT_THAT(
      [] {
        captured_scene({"alu", "--picture=no/such/folder.png"});
      },
      refusal("no/such/folder.png"));
}

}  // namespace
}  // namespace tilecast
