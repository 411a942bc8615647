#include "shader_model/skeleton/emit/code.h"

#include <fmt/core.h>

namespace tilecast::skeleton {

void Code::line(std::string_view text) {
  text_.append(2 * remembered_.size(), ' ').append(text).push_back('\n');
}

void Code::open(std::string_view head) {
  line(fmt::format("{} {{", head));
  remembered_.emplace_back();
}

void Code::close() {
  remembered_.pop_back();
  line("}");
}

std::string Code::fresh_name(std::string_view stem) {
  // GLSL reserves the prefix gl_.
  return fmt::format("{}{}_{}", stem.starts_with("gl") ? "l" : "", stem, names_++);
}

std::string Code::declare(std::string_view type, std::string_view stem, std::string_view value) {
  std::string name = fresh_name(stem);
  line(fmt::format("{} {} = {};", type, name, value));
  return name;
}

std::string Code::remember(std::string_view type, std::string_view stem, const std::string& value) {
  for (const auto& values : remembered_) {
    if (const auto found = values.find(value); found != values.end()) return found->second;
  }
  return remembered_.back()[value] = declare(type, stem, value);
}

void Code::forget(std::string_view prefix) {
  for (auto& values : remembered_) {
    std::erase_if(values, [&](const auto& entry) { return entry.first.starts_with(prefix); });
  }
}

bool Code::is_too_long() const {
  constexpr size_t kMostBytes = 1 << 17;
  return text_.size() > kMostBytes;
}

std::string type_name(bool real, int64_t width) {
  if (width == 1) return real ? "float" : "int";
  return fmt::format("{}vec{}", real ? "" : "i", width);
}

std::string combined(std::string_view combine, std::string_view left, std::string_view right) {
  if (combine.empty()) return std::string(right);
  return combine.size() == 1 ? fmt::format("{} {} {}", left, combine, right)
                             : fmt::format("{}({}, {})", combine, left, right);
}

}  // namespace tilecast::skeleton
