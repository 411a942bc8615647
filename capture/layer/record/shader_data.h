// The descriptors, push constants and addressable buffers that a draw or dispatch can reach.
#pragma once

#include "capture/layer/record/recorder.h"

namespace tilecast::layer {

// ShaderData whose contents are on their way from the device.
struct PendingData {
  std::map<uint32_t, std::shared_ptr<PendingSet>> sets;
  std::vector<std::byte> push_constants;
  std::shared_ptr<PendingSet> addressable;
};

// Fetches what the bound shaders read, and notes what they write.
PendingData fetch_shader_data(Recorder& recorder, const BindPoint& point);

// In a step of the playback.
ShaderData keep_shader_data(FrameRecord& record, const PendingData& pending);

// Whether conditional rendering lets a command run.
struct Predicate {
  BufferPart value;
  bool inverted = false;
};

Predicate fetch_predicate(Recorder& recorder);
bool passes(const FrameRecord& record, const Predicate& predicate);

// A value at a byte offset of a fetched part, or zeros past its end.
template <typename T>
T read_fetched(const FrameRecord& record, const BufferPart& part, uint64_t offset_bytes = 0) {
  T value{};
  const std::span<const std::byte> bytes = record.buffers.bytes(part);
  if (offset_bytes + sizeof value <= bytes.size()) {
    std::memcpy(&value, &bytes[offset_bytes], sizeof value);
  }
  return value;
}

}  // namespace tilecast::layer
