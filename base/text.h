#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tilecast {

// " (did you mean 'x'?)" for the candidate with the least edit distance; empty if none is near.
std::string suggest_nearest(std::string_view word, std::span<const std::string> candidates);

// The text with each control character replaced by '?', so that a terminal only displays it.
std::string printable(std::string_view text);

std::string lower_case(std::string_view text);

// Without the spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

// Figures for people, to three digits: "4.21 ms", "35.0 us", "12.3 MB", "1.20M".
std::string format_ms(double time_ms);
std::string format_bytes(double bytes);
std::string format_count(double count);

}  // namespace tilecast
