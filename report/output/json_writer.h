// Writes JSON as it goes, which is many times faster than building a tree of it.
//
//   JsonWriter json;
//   json.object([&] {
//     json.field("gpu", gpu.name);
//     json.objects("passes", passes, [&](const Pass& pass) { json.field("name", pass.name); });
//   });
//   print(json.take());
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace tilecast::report {

class JsonWriter {
 public:
  void value(std::string_view text);
  void value(double number);  // null if it is not finite
  template <std::integral Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      literal(number ? "true" : "false");
    } else {
      literal(std::to_string(number));
    }
  }
  void null() { literal("null"); }

  // What is written next is the value of this key, which must need no escaping.
  JsonWriter& key(std::string_view name);
  void field(std::string_view name, const auto& content) { key(name).value(content); }

  void object(const auto& write_fields) {
    open('{');
    write_fields();
    close('}');
  }
  void array(const auto& write_values) {
    open('[');
    write_values();
    close(']');
  }
  void values(std::string_view name, const auto& items) {
    key(name).array([&] {
      for (const auto& item : items) value(item);
    });
  }
  void objects(std::string_view name, const auto& items, const auto& write_fields) {
    key(name).array([&] {
      for (const auto& item : items) object([&] { write_fields(item); });
    });
  }

  // For a document that is printed in pieces.
  void open(char bracket);
  void close(char bracket);

  // What has been written since the last call.
  std::string take() { return std::exchange(text_, {}); }

 private:
  void separate();
  void literal(std::string_view text);

  std::string text_;
  uint32_t depth_ = 0;
  char last_ = ':';  // ':', '[' or '{' if that ends the text, else ','
};

}  // namespace tilecast::report
