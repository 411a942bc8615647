#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace tilecast::gfxr {

struct Recording {
  bool trimmed = false;  // starts with a snapshot of the program's state
  bool cut_short = false;
  // The id of a Vulkan call that replayers before 1.0 do not know. They drop it without a word.
  std::optional<uint32_t> newer_call;
};

// Walks the blocks of a .gfxr file. Throws InputError, with the cause alone, if it is missing or
// foreign.
Recording inspect_recording(const std::filesystem::path& path);

}  // namespace tilecast::gfxr
