// A small frame that uses every table, and means to compare frames.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "capture/file/capture_writer.h"

namespace tilecast {

using Bytes = std::vector<std::byte>;

Bytes random_bytes(size_t size_bytes, uint32_t seed);

// Compresses well, and no two of its chunks are equal.
Bytes ramp_bytes(size_t size_bytes);

// A compute pass, a transfer pass and a render pass with two subpasses.
Frame sample_frame(CaptureWriter& writer);

// Writes an empty frame, since a first one is not compressed, then sample_frame() after `edit`.
void write_sample(const std::filesystem::path& path, void (*edit)(Frame&) = nullptr);

// Every stored field of the frame, then the contents of every blob.
Bytes everything_in(const Frame& frame);

}  // namespace tilecast
