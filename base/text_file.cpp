#include "base/text_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/words.h"

namespace tilecast {
namespace {

void refuse_long_text(uintmax_t size_bytes, const std::filesystem::path& path) {
  constexpr uintmax_t kMaxTextBytes = uintmax_t{16} << 20;
  if (size_bytes > kMaxTextBytes)
    throw InputError(fmt::format("{} is larger than the limit of 16 MiB", path.string()));
}

}  // namespace

std::string text_of_file(std::string_view bytes, const std::filesystem::path& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  refuse_long_text(bytes.size(), path);
  if (bytes.find('\0') != std::string_view::npos) {
    throw InputError(fmt::format("{} is not UTF-8 text", path.string()));
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  std::string text;
  text.reserve(bytes.size());
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (!bytes.substr(i).starts_with("\r\n")) text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  return text;
}

std::string read_text_file(const std::filesystem::path& path) {
  if (std::error_code ignored; is_regular_file(path, ignored))
    refuse_long_text(file_size(path), path);
  return text_of_file(read_file(path), path);
}

std::string read_toml_text(const std::filesystem::path& path) {
  constexpr size_t kMaxBytes = size_t{64} << 10;
  constexpr size_t kMaxLineBytes = size_t{1} << 10;
  std::string text = read_text_file(path);
  const auto too_long = [](std::string_view line) { return line.size() > kMaxLineBytes; };
  if (text.size() > kMaxBytes || std::ranges::any_of(split(text, '\n'), too_long)) {
    throw InputError(fmt::format("{}: a TOML file has at most {} bytes, and {} in a line",
                                 path.string(), kMaxBytes, kMaxLineBytes));
  }
  return text;
}

}  // namespace tilecast
