// The bytes of buffers as each command of a frame saw them.
//
// While commands are played, fetch() copies back what is not known yet. When they have run, steps
// of the playback bring a host copy up to date in the same order, and keep() moves the bytes that a
// command can reach into the buffer's current version. A version grows until a byte in it changes,
// so a buffer that is static or only appended to is one blob however many draws use it.
#pragma once

#include <cstdlib>
#include <map>
#include <memory>
#include <span>

#include "capture/layer/contents/blob_store.h"
#include "capture/layer/contents/interval_set.h"
#include "capture/layer/playback/playback.h"

namespace tilecast::layer {

// A run of a buffer, or nothing.
struct BufferPart {
  std::shared_ptr<const BufferObject> buffer;
  Interval bytes;
};

// Clipped to the buffer, which may be null or destroyed.
BufferPart buffer_part(const Device& device, const VkDescriptorBufferInfo& range);

class BufferContents {
 public:
  explicit BufferContents(BlobStore& store) : store_(store) {}

  // While commands are played.
  void fetch(Playback& playback, const BufferPart& part);
  void note_write(Playback& playback, const BufferPart& part);
  void forget_all(Playback& playback);
  // The host may have written anything. Also frees the copies of buffers whose memory is gone.
  void begin_submit(Playback& playback);

  // In a step of the playback, for what was fetched.
  std::span<const std::byte> bytes(const BufferPart& part) const;
  // The result is provisional until settle(), and lacks its `buffer`.
  BufferRange keep(const BufferPart& part, std::span<const Interval> reached);
  BufferRange keep_constant(std::span<const std::byte> bytes);

  // Stores the open versions and gives the frame's ranges their blobs.
  void settle(Frame& frame);

 private:
  // Pages that are never touched cost nothing.
  class ZeroedBytes {
   public:
    ZeroedBytes() = default;
    explicit ZeroedBytes(uint64_t size_bytes);
    std::span<std::byte> at(Interval part) const {
      return {bytes_.get() + part.begin, part.size()};
    }

   private:
    std::unique_ptr<std::byte, decltype(&std::free)> bytes_{nullptr, std::free};
  };

  struct Version {
    uint32_t number = kNone;
    ZeroedBytes bytes;
    IntervalSet filled;
    Interval extent;
  };

  struct HostCopy {
    ZeroedBytes bytes;
    IntervalSet fetched;  // as of the command being played
    IntervalSet kept;     // as of the step being run: equal here and in `version`
    Version version;
  };

  struct StoredVersion {
    BlobId blob = kNoBlob;
    uint64_t first_byte = 0;
  };

  static void forget(Playback& playback, HostCopy& copy, Interval bytes);
  static bool conflicts(const HostCopy& copy, std::span<const Interval> reached);
  void close_version(HostCopy& copy);

  BlobStore& store_;
  std::map<std::shared_ptr<const BufferObject>, HostCopy> copies_;
  std::vector<StoredVersion> versions_;
};

}  // namespace tilecast::layer
