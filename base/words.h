// The pieces of a short argument.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace tilecast {

// Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

// Nothing unless the whole text is a finite number.
std::optional<double> parse_number(std::string_view text);

}  // namespace tilecast
