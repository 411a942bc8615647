// GPU descriptions as TOML: the presets built into the program, and users' files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gpu/gpu.h"

namespace tilecast {

inline constexpr std::string_view kDefaultGpu = "mali-g610";

// A preset, a SoC or a file. Throws InputError that names the nearest preset, or the file's line.
Gpu load_gpu(std::string_view name_or_file);

std::vector<std::string> preset_names();

// Presets with the cores, clock and memory of one chip.
std::vector<std::string> soc_names();

// A complete description that load_gpu reads back, each value under its origin.
std::string to_toml(const Gpu& gpu);

}  // namespace tilecast
