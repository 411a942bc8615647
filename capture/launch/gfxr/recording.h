#pragma once

#include <filesystem>

namespace tilecast::gfxr {

// Walks the blocks of a .gfxr file. Throws InputError, with the cause alone, if it is missing,
// foreign or cut short.
void check_recording(const std::filesystem::path& path);

}  // namespace tilecast::gfxr
