#include "capture/launch/gfxr/import.h"

#include <array>
#include <tuple>

#include "capture/launch/input.h"
#include "tests/capture/launch/launch_fixture.h"

namespace tilecast {
namespace {

class Import : public LaunchFixture {
 protected:
  // Records six frames of vkcube, or only those of `frames` after a snapshot of the state.
  void record(const std::string& frames = "") const {
    launch::Process program(
        {.command = cube(6),
         .environment = {{"VK_INSTANCE_LAYERS", "VK_LAYER_LUNARG_gfxreconstruct"},
                         {"GFXRECON_CAPTURE_FILE", scratch.path() / "cube.gfxr"},
                         {"GFXRECON_CAPTURE_FRAMES", frames}},
         .log = log});
    ASSERT_TRUE(program.wait_for(std::chrono::minutes(1)).value().succeeded());
    for (const auto& entry : std::filesystem::directory_iterator(scratch.path())) {
      if (entry.path().extension() == ".gfxr") rename(entry.path(), recording);
    }
  }

  // Puts a block of this type, which holds only an id and a thread, after the file's header.
  void insert_block(uint32_t type, uint32_t id) const {
    constexpr size_t kHeaderBytes = 24;
    const std::array<uint32_t, 6> block = {12, 0, type, id, 1, 0};
    std::string bytes = read_file(recording);
    bytes.insert(kHeaderBytes, reinterpret_cast<const char*>(block.data()), sizeof block);
    write_file(recording, bytes);
  }

  void import_all() const { import_gfxr({.input = recording, .output = output}); }

  std::filesystem::path recording = scratch.path() / "recording.GFXR";
};

// Each pass's kind and size, and each draw's vertices and uniform data.
auto work_of(const Frame& frame) {
  std::vector<std::tuple<PassKind, uint32_t, size_t>> passes;
  std::vector<uint32_t> vertices;
  std::vector<std::byte> uniforms;
  for (const Pass& pass : frame.passes) {
    passes.emplace_back(pass.kind, pass.area.extent.width, pass.draws.size());
    for (const Draw& draw : pass.draws) {
      vertices.push_back(draw.ranges.at(0).count);
      const BufferRange& range = frame.descriptor_sets.at(draw.data.sets.at(0)).at(0).buffer;
      const auto bytes =
          frame.blobs->read(range.contents, range.contents_offset_bytes, range.size_bytes);
      uniforms.insert(uniforms.end(), bytes.begin(), bytes.end());
    }
  }
  return std::tuple(passes, vertices, uniforms);
}

TEST_F(Import, GivesTheWorkOfADirectCapture) {
  capture_program(request_for(cube(6), {4, 5}));
  const CaptureFile direct(output);
  EXPECT_NE(work_of(direct.frame(0)), work_of(direct.frame(1)));

  record("4-5");
  const CaptureFile imported = open_input(recording);
  ASSERT_EQ(imported.frame_count(), 2);
  EXPECT_EQ(work_of(imported.frame(0)), work_of(direct.frame(0)));
  EXPECT_EQ(work_of(imported.frame(1)), work_of(direct.frame(1)));
}

TEST_F(Import, ACutRecordingGivesOnlyChosenFramesBeforeTheCut) {
  record();
  resize_file(recording, file_size(recording) - 1);
  EXPECT_THAT([&] { import_all(); }, refuses_with("cut short"));
  expect_only_the_earlier_file();

  import_gfxr({.input = recording, .output = output, .frames = FrameRange{2, 3}});
  EXPECT_EQ(CaptureFile(output).frame_count(), 2);
}

TEST_F(Import, RefusesAReplayThatSkipsData) {
  record();
  insert_block(3, 0x1'0fff);
  EXPECT_THAT([&] { import_all(); }, refuses_with("meta-data block with type 4095"));
  EXPECT_THAT([&] { import_gfxr({.input = recording, .output = output, .frames = FrameRange{}}); },
              refuses_with("meta-data block with type 4095"));
  expect_only_the_earlier_file();
}

TEST_F(Import, RefusesACallThatAnOldReplayerWouldDrop) {
  record();
  insert_block(4, 0x1'12d8);
  const std::filesystem::path replayer = scratch.path() / "replayer";
  write_file(replayer, "#!/bin/sh\necho GFXReconstruct Version 0.9.18\n");
  permissions(replayer, std::filesystem::perms::owner_all);
  EXPECT_THAT([&] { open_input(recording, {.replayer = replayer}); }, refuses_with("0x112d8"));
}

TEST_F(Import, NamesWhatIsWrongWithItsArguments) {
  EXPECT_THAT([&] { import_all(); }, refuses_with("No such file"));
  write_file(recording, "some text, long enough for a header");
  EXPECT_THAT([&] { import_all(); }, refuses_with("not a GFXReconstruct recording"));
  EXPECT_THAT([&] { import_gfxr({.input = output, .output = output}); }, refuses_with("replace"));
  write_file(recording, std::string("GFXR").append(12, '\0'));
  EXPECT_THAT([&] { open_input(recording, {.replayer = "no-such-replayer"}); },
              refuses_with("no-such-replayer is not a program"));
  expect_only_the_earlier_file();
}

}  // namespace
}  // namespace tilecast
