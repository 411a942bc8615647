// The GLSL of a kernel's main function, as it is written.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tilecast::skeleton {

class Code {
 public:
  void line(std::string_view text);
  // "HEAD {" and "}". Values that are remembered inside are forgotten at the end.
  void open(std::string_view head);
  void close();

  // A name that is new, and that cannot be a keyword.
  std::string fresh_name(std::string_view stem);
  // Declares a variable, and returns its name.
  std::string declare(std::string_view type, std::string_view stem, std::string_view value);
  // The same for a constant, unless one with this value is already in sight.
  std::string remember(std::string_view type, std::string_view stem, const std::string& value);
  // Of the values that start so.
  void forget(std::string_view prefix);

  bool is_too_long() const;
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  size_t names_ = 0;
  std::vector<std::map<std::string, std::string>> remembered_{1};  // by depth
};

std::string type_name(bool real, int64_t width = 1);

// `left combine right`, for any Statement::combine.
std::string combined(std::string_view combine, std::string_view left, std::string_view right);

}  // namespace tilecast::skeleton
