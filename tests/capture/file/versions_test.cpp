// versions/N.tcap was written in format version N. These files must never be made again.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <string>

#include "capture/file/blob_ids.h"
#include "capture/file/capture_file.h"
#include "capture/file/layout.h"

namespace tilecast {
namespace {

CaptureFile file_of_version(uint32_t version) {
  return CaptureFile("tests/capture/file/versions/" + std::to_string(version) + ".tcap");
}

TEST(Versions, EachOpensWhole) {
  for (uint32_t version = 1; version <= tcap::kVersion; ++version) {
    const Frame frame = file_of_version(version).frame(0);
    const std::vector<BlobId> blobs = tcap::blob_ids(frame);
    EXPECT_FALSE(blobs.empty());
    for (const BlobId blob : blobs) EXPECT_FALSE(frame.blobs->read_all(blob).empty());
  }
}

// From `tilecast scene alu --size 24x16 --lighting deferred --gpu-culling`.
TEST(Versions, TheFirstMeansWhatItDid) {
  const Frame frame = file_of_version(1).frame(0);
  EXPECT_EQ(frame.number, 2);
  EXPECT_EQ(frame.origin.program, "tilecast-scene");
  EXPECT_EQ(frame.images.at(frame.presented.at(0)).extent.width, 24);
  ASSERT_EQ(frame.passes.size(), 2);
  EXPECT_EQ(frame.passes[0].kind, PassKind::kCompute);
  EXPECT_EQ(frame.passes[0].name, "frustum culling");

  const Pass& pass = frame.passes[1];
  EXPECT_EQ(pass.area.extent.height, 16);
  EXPECT_FALSE(pass.subpasses.at(1).inputs.empty());
  EXPECT_EQ(pass.draws.at(1).subpass, 1);

  const Draw& wall = pass.draws.at(0);
  EXPECT_EQ(frame.labels.at(wall.label), "deferred/wall");
  EXPECT_EQ(wall.ranges.at(0).count, 6);
  EXPECT_NE(wall.indirect_buffer, kNone);

  const DrawState& state = frame.states.at(wall.state);
  EXPECT_TRUE(state.depth_stencil.depth_write);
  const auto start = frame.blobs->read(frame.shaders.at(state.fragment_shader).spirv, 0, 4);
  constexpr uint32_t kSpirvMagic = 0x07230203;
  EXPECT_TRUE(std::ranges::equal(start, std::as_bytes(std::span(&kSpirvMagic, 1))));
}

}  // namespace
}  // namespace tilecast
