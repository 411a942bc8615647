#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

namespace tilecast {
namespace {

constexpr size_t kEditsOfASwap = 2;
constexpr size_t kLettersPerSlip = 3;

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

std::string three_digits(double value) {
  const double size = std::abs(value);
  return fmt::format("{:.{}f}", value, size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
}

std::string scale_by_thousands(double value, const std::array<std::string_view, 5>& suffixes) {
  size_t step = 0;
  for (; std::abs(value) >= 999.5 && step + 1 < suffixes.size(); ++step) value /= 1000;
  return fmt::format("{}{}", step == 0 ? fmt::format("{:.0f}", value) : three_digits(value),
                     suffixes[step]);
}

}  // namespace

std::string suggest_nearest(std::string_view word, std::span<const std::string> candidates) {
  if (candidates.empty() || word.empty()) return "";
  const std::string folded = lower_case(word);
  // A name that contains the word is what was meant, however much longer it is.
  const auto remoteness = [&](const std::string& candidate) {
    const std::string name = lower_case(candidate);
    return std::tuple(name.find(folded) == std::string::npos, edit_distance(folded, name),
                      name.size());
  };
  const std::string& nearest = *std::ranges::min_element(candidates, {}, remoteness);
  const auto [lacks_word, edits, length] = remoteness(nearest);
  if (lacks_word && edits > std::max(kEditsOfASwap, word.size() / kLettersPerSlip)) return "";
  return fmt::format(" (did you mean '{}'?)", nearest);
}

std::string printable(std::string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are the second set of control characters.
    const bool c1 = byte == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    result += byte < 0x20 || byte == 0x7F || c1 ? '?' : text[i];
    if (c1) ++i;
  }
  return result;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

std::string format_ms(double time_ms) {
  const bool tiny = time_ms != 0 && std::abs(time_ms) < 0.1;
  return tiny ? three_digits(time_ms * 1000) + " us" : three_digits(time_ms) + " ms";
}

std::string format_bytes(double bytes) {
  return scale_by_thousands(bytes, {" B", " kB", " MB", " GB", " TB"});
}

std::string format_count(double count) {
  return scale_by_thousands(count, {"", "k", "M", "G", "T"});
}

}  // namespace tilecast
