#include "report/output/escape.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace tilecast::report {
namespace {

bool is_plain(char letter) { return letter >= ' ' && letter <= '~'; }

std::string quoted_utf8(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return is_plain(c) && c != '"' && c != '\\'; })) {
    ((out += '"') += text) += '"';
  } else {
    out += quoted_utf8(text);
  }
}

std::string displayable(std::string_view text) {
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  return printable(nlohmann::json::parse(quoted_utf8(text)).get<std::string>());
}

std::string escape_markup(std::string_view text) {
  std::string result;
  for (const char letter : displayable(text)) {
    switch (letter) {
      case '&':
        result += "&amp;";
        break;
      case '<':
        result += "&lt;";
        break;
      case '>':
        result += "&gt;";
        break;
      case '"':
        result += "&quot;";
        break;
      case '\'':
        result += "&#39;";
        break;
      default:
        result += letter;
    }
  }
  return result;
}

std::string escape_markdown(std::string_view text) {
  // Only a code span stops mentions and bare links. A table still splits on a bar inside one.
  std::string result = "`";
  for (const char letter : displayable(text)) {
    if (letter == '|') result += '\\';
    result += letter == '`' ? '\'' : letter == '\\' ? '/' : letter;
  }
  return text.empty() ? "" : result + '`';
}

std::string csv_field(std::string_view text) {
  std::string field = displayable(text);
  const size_t first = field.find_first_not_of(' ');
  if (first != std::string::npos &&
      std::string_view("=+-@").find(field[first]) != std::string::npos) {
    field.insert(0, "'");
  }
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char letter : field) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace tilecast::report
