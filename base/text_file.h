// Files that people edit. Every reader of one starts here.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tilecast {

// A file's bytes with no byte order mark, and with '\n' for each kind of line end. Throws
// InputError if they are not text, or are more than 16 MiB.
std::string text_of_file(std::string_view bytes, const std::filesystem::path& path);

std::string read_text_file(const std::filesystem::path& path);

// The same, within limits that bound how deep the parser recurses for dotted keys.
std::string read_toml_text(const std::filesystem::path& path);

}  // namespace tilecast
