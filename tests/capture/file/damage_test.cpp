#include <flatbuffers/flatbuffers.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <random>

#include "base/error.h"
#include "base/files.h"
#include "capture/file/capture_file.h"
#include "capture/file/chunks.h"
#include "capture/file/records.h"
#include "capture/file/validate.h"
#include "tests/capture/file/forgery.h"
#include "tests/capture/file/sample_frame.h"

namespace tilecast {
namespace {

using tcap::kChunkBytes;
using testing::HasSubstr;

class Damage : public testing::Test {
 protected:
  void SetUp() override {
    write_sample(path);
    whole = read_file(path);
    answer = everything_in(CaptureFile(path).frame(1));
  }

  // Empty if the file gives the sample's answer.
  std::string refusal_of(const std::filesystem::path& file) const {
    try {
      const CaptureFile capture(file);
      EXPECT_TRUE(everything_in(capture.frame(0)) == everything_in({}));
      EXPECT_TRUE(everything_in(capture.frame(1)) == answer);
      return "";
    } catch (const InputError& error) {
      return error.what();
    }
  }

  std::string refusal(const std::string& bytes) const {
    std::filesystem::remove(path);
    std::ofstream(path, std::ios::binary) << bytes;
    return refusal_of(path);
  }

  size_t files_in_folder() const {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder.path() / "frame.tcap";
  std::string whole;
  Bytes answer;
};

TEST_F(Damage, EachKindOfBadFileIsNamed) {
  EXPECT_THAT(refusal_of(folder.path() / "none.tcap"), HasSubstr("none.tcap: No such file"));
  EXPECT_THAT(refusal_of(folder.path()), HasSubstr("not a regular file"));
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
  EXPECT_THAT(refusal("\x89PNG"), HasSubstr("not a tilecast capture"));
  EXPECT_THAT(refusal(whole + "more"), HasSubstr("its end is damaged"));
  whole[offsetof(tcap::Header, version)] = tcap::kVersion + 1;
  EXPECT_THAT(refusal(whole), HasSubstr("newer tilecast"));
}

TEST_F(Damage, EveryTruncationIsRefused) {
  for (size_t size = 1; size < whole.size(); ++size) {
    ASSERT_THAT(refusal(whole.substr(0, size)), HasSubstr("cut short")) << size;
  }
}

TEST_F(Damage, EveryChangedByteIsRefusedOrHarmless) {
  size_t harmless = 0;
  for (size_t place = 0; place < whole.size(); ++place) {
    std::string changed = whole;
    changed[place] ^= static_cast<char>(1 << (place % 8));
    harmless += refusal(changed).empty() ? 1 : 0;
  }
  // Only the padding ahead of each blob is never read.
  EXPECT_LT(harmless, 7 * tcap::kBlobAlignment);
}

TEST_F(Damage, OnlyTheChunksThatAreReadAreChecked) {
  CaptureWriter writer(path);
  writer.add_frame({.shaders = {{.spirv = writer.add_blob(random_bytes(3 * kChunkBytes, 1))}}});
  writer.finish();
  std::string changed = read_file(path);
  changed[kChunkBytes * 3 / 2] ^= 1;
  write_file(path, changed);

  const Frame frame = CaptureFile(path).frame(0);
  EXPECT_EQ(frame.blobs->read(0, 0, kChunkBytes).size(), kChunkBytes);
  EXPECT_THROW(frame.blobs->read(0, kChunkBytes, 1), InputError);
  EXPECT_THROW(frame.blobs->read_all(0), InputError);
}

TEST_F(Damage, ChangesBehindTheChecksumsAreRefusedOrValid) {
  const Bytes record = tcap::encode(tcap::FrameRecord{CaptureFile(path).frame(1)});
  std::mt19937 random(1);
  int refused = 0;
  constexpr int kTrials = 20'000;
  for (int trial = 0; trial < kTrials; ++trial) {
    Bytes changed(record.begin(), record.end() - (trial % 10 == 0 ? random() % record.size() : 0));
    for (int i = 0; i <= trial % 3; ++i) changed[random() % changed.size()] = std::byte(random());
    try {
      Frame frame = tcap::decode_frame_record(changed).frame;
      validate_frame(frame);
      for (const ImageView& view : frame.views) ASSERT_LT(view.image, frame.images.size());
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, kTrials / 2);
  EXPECT_LT(refused, kTrials);
}

TEST_F(Damage, AZipBombIsRefusedBeforeItIsUnpacked) {
  const std::string file = Forgery().with_gibibytes(17);
  EXPECT_LT(file.size(), kChunkBytes);
  EXPECT_THAT(refusal(file), HasSubstr("unpacked bytes in a frame are past the limit"));

  EXPECT_THAT(refusal(Forgery().with_blobs({.blobs = {{0, ~0U}}})), HasSubstr("past the limit"));
  EXPECT_THAT(refusal(Forgery().with_frame({.size_bytes = ~0U})), HasSubstr("past the limit"));
}

TEST_F(Damage, ChunksThatLieAreRefused) {
  Forgery forgery;
  tcap::Chunk chunk = forgery.add(Bytes(kChunkBytes));
  chunk.size_bytes = 1000;
  const auto refusal_with = [&](const tcap::BlobTable& table) {
    return refusal(Forgery(forgery).with_blobs(table));
  };
  EXPECT_THAT(refusal_with({{{0, 1000}}, {chunk}}), HasSubstr("does not unpack"));
  EXPECT_THAT(refusal_with({{{0, 999}}, {chunk}}), HasSubstr("wrong size"));
  EXPECT_THAT(refusal_with({{{0, 1000}}, {}}), HasSubstr("lacks chunks"));
  EXPECT_THAT(refusal_with({{{1, 1000}}, {chunk}}), HasSubstr("blob is missing"));
  chunk.offset_bytes = ~uint64_t{15};
  EXPECT_THAT(refusal_with({{{0, 1000}}, {chunk}}), HasSubstr("outside the file"));
}

// A record whose frame has only the field with this id.
Bytes record_with(flatbuffers::FlatBufferBuilder& builder, uint16_t id,
                  flatbuffers::Offset<void> field) {
  for (const uint16_t place : {id, uint16_t{0}}) {
    const flatbuffers::uoffset_t start = builder.StartTable();
    builder.AddOffset(flatbuffers::FieldIndexToOffset(place), field);
    field = builder.EndTable(start);
  }
  builder.Finish(field);
  const auto bytes = std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize()));
  return {bytes.begin(), bytes.end()};
}

TEST(Structure, OneTextNamedManyTimesCannotFillMemory) {
  constexpr uint16_t kUnmodelledId = 4;
  flatbuffers::FlatBufferBuilder builder;
  const std::vector texts(100'000, builder.CreateString(std::string(1'000'000, 'x')));
  const Bytes record = record_with(builder, kUnmodelledId, builder.CreateVector(texts).Union());
  EXPECT_THAT([&] { tcap::decode_frame_record(record); },
              testing::ThrowsMessage<InputError>(HasSubstr("expands past the limit")));
}

TEST(Structure, MissingFieldsReadAsDefaultsAndUnknownOnesAreSkipped) {
  constexpr uint16_t kShadersId = 10;
  flatbuffers::FlatBufferBuilder builder;
  const flatbuffers::uoffset_t start = builder.StartTable();
  builder.AddElement<uint32_t>(flatbuffers::FieldIndexToOffset(99), 5, 0);
  const std::vector<flatbuffers::Offset<void>> shaders = {builder.EndTable(start)};
  const Bytes record = record_with(builder, kShadersId, builder.CreateVector(shaders).Union());

  const Shader shader = tcap::decode_frame_record(record).frame.shaders.at(0);
  EXPECT_EQ(shader.entry_point, "main");
  EXPECT_EQ(shader.spirv, kNoBlob);
}

TEST_F(Damage, AnUnfinishedWriterLeavesOnlyTheEarlierFile) {
  CaptureWriter(path).add_blob(random_bytes(kChunkBytes, 1));
  EXPECT_EQ(read_file(path), whole);
  EXPECT_EQ(files_in_folder(), 1);
}

TEST_F(Damage, AKillWhileWritingKeepsTheEarlierFileAndTheNextWriterTidiesUp) {
  const auto write_until_killed = [&] {
    CaptureWriter writer(path);
    writer.add_blob(random_bytes(kChunkBytes, 1));
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_until_killed(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(read_file(path), whole);
  EXPECT_EQ(files_in_folder(), 2);
  write_sample(path);
  EXPECT_EQ(files_in_folder(), 1);
}

TEST_F(Damage, AFullDiskKeepsTheEarlierFile) {
  const auto write_past_quota = [&] {
    const rlimit quota{kChunkBytes, kChunkBytes};
    setrlimit(RLIMIT_FSIZE, &quota);
    int failures = 0;
    {
      CaptureWriter writer(path);
      try {
        writer.add_blob(random_bytes(2 * kChunkBytes, 1));
      } catch (const InputError&) {
        ++failures;
      }
      try {
        writer.finish();
      } catch (const InputError&) {
        ++failures;
      }
    }
    std::_Exit(failures);
  };
  EXPECT_EXIT(write_past_quota(), testing::ExitedWithCode(2), "");
  EXPECT_EQ(read_file(path), whole);
  EXPECT_EQ(files_in_folder(), 1);
}

TEST_F(Damage, OnlyARegularFileIsReplaced) {
  EXPECT_THROW(CaptureWriter::check_writable(folder.path()), InputError);
  EXPECT_THROW(CaptureWriter::check_writable(folder.path() / "none" / "a.tcap"), InputError);
  EXPECT_THROW(CaptureWriter::check_writable(""), InputError);
}

}  // namespace
}  // namespace tilecast
