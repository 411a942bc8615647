#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace tilecast::fuzz {

// The files with these extensions among the seeds, the examples and the scenes' shaders, in order.
std::vector<std::filesystem::path> seed_files(std::initializer_list<std::string_view> extensions);

}  // namespace tilecast::fuzz
