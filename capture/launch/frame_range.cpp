#include "capture/launch/frame_range.h"

#include <fmt/core.h>

#include <charconv>

#include "base/error.h"
#include "capture/file/capture_limits.h"

namespace tilecast {

FrameRange parse_frame_range(std::string_view text) {
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("cannot capture frames '{}': {}", text, cause));
  };
  const auto number = [&](std::string_view digits) {
    uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size()) {
      throw refusal("write a number, or a range such as 10-19");
    }
    return value;
  };
  const size_t dash = text.find('-');
  const FrameRange range{number(text.substr(0, dash)),
                         number(dash == std::string_view::npos ? text : text.substr(dash + 1))};
  if (range.first == 0) throw refusal("they are counted from 1");
  if (range.last < range.first) throw refusal("the range ends before it starts");
  capture_limits::kFrames.check(range.count());
  return range;
}

}  // namespace tilecast
