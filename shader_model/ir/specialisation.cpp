#include "shader_model/ir/specialisation.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace tilecast::shader {
namespace {

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace

SpecialisationValue parse_constant(std::string_view text) {
  const size_t equals = text.find('=');
  const auto id = parse_whole<uint32_t>(trimmed(text.substr(0, equals)));
  if (id && equals != std::string_view::npos) {
    const std::string value = lower_case(trimmed(text.substr(equals + 1)));
    if (value == "true" || value == "false") return {*id, value == "true"};
    if (const auto integer = parse_whole<int64_t>(value))
      return {*id, static_cast<uint64_t>(*integer)};
    if (const auto real = parse_whole<float>(value)) return {*id, std::bit_cast<uint32_t>(*real)};
  }
  throw InputError(fmt::format("a constant is ID=VALUE, such as 0=4 or 1=0.5, not '{}'", text));
}

}  // namespace tilecast::shader
