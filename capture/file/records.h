// Records to and from FlatBuffers, by the schema of schema.h.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "capture/file/layout.h"

namespace tilecast::tcap {

std::vector<std::byte> encode(const Index& index);
std::vector<std::byte> encode(const FrameRecord& record);

// These accept any bytes that are aligned to 8, and throw InputError for malformed ones.
Index decode_index(std::span<const std::byte> bytes);
FrameRecord decode_frame_record(std::span<const std::byte> bytes);

}  // namespace tilecast::tcap
