#include "report/output/json_writer.h"

#include <array>
#include <charconv>
#include <cmath>

#include "report/output/escape.h"

namespace tilecast::report {

void JsonWriter::separate() {
  if (std::exchange(last_, ',') == ',') text_ += ", ";
}

void JsonWriter::literal(std::string_view text) {
  separate();
  text_ += text;
}

void JsonWriter::value(std::string_view text) {
  separate();
  append_json_string(text_, text);
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  std::array<char, 32> digits;
  literal({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
}

JsonWriter& JsonWriter::key(std::string_view name) {
  separate();
  ((text_ += '"') += name) += "\": ";
  last_ = ':';
  return *this;
}

void JsonWriter::open(char bracket) {
  // Each object of an array starts a line, which keeps the text readable and fit for diff.
  if (bracket == '{' && last_ != ':') {
    text_.append(last_ == ',' ? ",\n" : "\n").append(depth_, ' ');
  } else {
    separate();
  }
  text_ += last_ = bracket;
  ++depth_;
}

void JsonWriter::close(char bracket) {
  text_ += bracket;
  last_ = ',';
  if (--depth_ == 0) text_ += '\n';
}

}  // namespace tilecast::report
