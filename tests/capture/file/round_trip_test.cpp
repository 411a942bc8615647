#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <thread>

#include "base/files.h"
#include "capture/file/capture_file.h"
#include "capture/file/layout.h"
#include "capture/file/records.h"
#include "tests/capture/file/sample_frame.h"

namespace tilecast {
namespace {

using tcap::kChunkBytes;

class RoundTrip : public testing::Test {
 protected:
  // Writes a frame for each blob, which names it as its shader.
  CaptureFile write_blobs(const std::vector<Bytes>& blobs) const {
    CaptureWriter writer(path);
    for (const Bytes& blob : blobs)
      writer.add_frame({.shaders = {{.spirv = writer.add_blob(blob)}}});
    writer.finish();
    return CaptureFile(path);
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder.path() / "frame.tcap";
};

// Runs of noise, of a pattern and of zeros, ending on and beside the edges of chunks.
Bytes mixed_bytes(std::mt19937& random) {
  Bytes bytes;
  for (uint32_t runs = random() % 4; runs > 0; --runs) {
    const size_t size = random() % 2 == 0 ? random() % 9000 : kChunkBytes - 1 + random() % 3;
    const uint32_t kind = random() % 3;
    const Bytes run =
        kind == 0 ? random_bytes(size, random() % 2) : (kind == 1 ? ramp_bytes(size) : Bytes(size));
    bytes.insert(bytes.end(), run.begin(), run.end());
  }
  return bytes;
}

TEST_F(RoundTrip, KeepsEveryField) {
  CaptureWriter writer(path);
  const Frame written = sample_frame(writer);
  writer.add_frame(written);
  writer.finish();

  const Frame read = CaptureFile(path).frame(0);
  EXPECT_EQ(tcap::encode(tcap::FrameRecord{read}), tcap::encode(tcap::FrameRecord{written}));
  EXPECT_EQ(read.passes.at(2).draws.at(0).ranges.at(0).vertex_offset, -1);
  EXPECT_FALSE(read.states.at(0).raster.depth_clip);
}

TEST_F(RoundTrip, KeepsAnEmptyTextWhoseDefaultIsNotEmpty) {
  write_sample(path, [](Frame& frame) { frame.shaders[0].entry_point = ""; });
  EXPECT_EQ(CaptureFile(path).frame(1).shaders.at(0).entry_point, "");
}

TEST_F(RoundTrip, AnyPartOfAnyBlobReadsAsItDoesFromMemory) {
  std::mt19937 random(1);
  std::vector<Bytes> blobs(80);
  for (Bytes& blob : blobs) blob = mixed_bytes(random);
  const CaptureFile file = write_blobs(blobs);
  ASSERT_EQ(file.frame_count(), blobs.size());

  for (size_t i = 0; i < blobs.size(); ++i) {
    MemoryBlobs memory;
    const BlobId expected = memory.add(blobs[i]);
    const Frame frame = file.frame(i);
    const BlobId blob = frame.shaders[0].spirv;
    ASSERT_EQ(frame.blobs->size_bytes(blob), blobs[i].size());
    for (int part = 0; part < 6; ++part) {
      const uint64_t offset = random() % (blobs[i].size() + 9);
      const uint64_t size = part == 5 ? ~uint64_t{0} : random() % (blobs[i].size() / 2 + 9);
      const std::span<const std::byte> read = frame.blobs->read(blob, offset, size);
      ASSERT_TRUE(std::ranges::equal(read, memory.read(expected, offset, size))) << "blob " << i;
      if (read.empty()) continue;
      EXPECT_EQ(reinterpret_cast<uintptr_t>(read.data()) % 16, offset % 16);
      EXPECT_EQ(read.data(), frame.blobs->read(blob, 0, 1).data() + offset);
    }
    EXPECT_TRUE(frame.blobs->read_all(kNoBlob).empty());
  }
}

TEST_F(RoundTrip, EqualBytesGetOneId) {
  CaptureWriter writer(path);
  const BlobId first = writer.add_blob(random_bytes(100, 1));
  EXPECT_NE(writer.add_blob(random_bytes(100, 2)), first);
  EXPECT_EQ(writer.add_blob(random_bytes(100, 1)), first);
}

TEST_F(RoundTrip, ABufferThatChangesALittleIsStoredOnce) {
  std::vector<Bytes> versions(10, random_bytes(32 * kChunkBytes, 1));
  for (size_t i = 0; i < versions.size(); ++i) versions[i][i * kChunkBytes] ^= std::byte{1};
  const Frame last = write_blobs(versions).frame(9);
  EXPECT_LT(std::filesystem::file_size(path), (32 + 11) * kChunkBytes);
  EXPECT_TRUE(std::ranges::equal(last.blobs->read_all(last.shaders[0].spirv), versions[9]));
}

TEST_F(RoundTrip, TheFirstFrameTradesABoundedSizeForSpeed) {
  constexpr size_t kBlobBytes = size_t{40} << 20;
  CaptureWriter writer(path);
  Bytes bytes(kBlobBytes);
  for (const int version : {1, 2, 3}) {
    bytes[0] = std::byte(version);
    writer.add_blob(bytes);
  }
  writer.finish();
  EXPECT_EQ(std::filesystem::file_size(path) / kBlobBytes, 1);
}

TEST_F(RoundTrip, ThreadsShareOneUnpacking) {
  const Bytes bytes = ramp_bytes(40 * kChunkBytes);
  const Frame frame = write_blobs({ramp_bytes(1), bytes}).frame(1);
  EXPECT_LT(std::filesystem::file_size(path), kChunkBytes);
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread =
        std::jthread([&] { EXPECT_TRUE(std::ranges::equal(frame.blobs->read_all(1), bytes)); });
  }
}

TEST_F(RoundTrip, AnOpenFileOutlivesItsName) {
  const CaptureFile file = write_blobs({ramp_bytes(10)});
  std::filesystem::remove(path);
  const Frame frame = file.frame(0);
  EXPECT_TRUE(std::ranges::equal(frame.blobs->read_all(0), ramp_bytes(10)));
}

}  // namespace
}  // namespace tilecast
