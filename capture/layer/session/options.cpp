#include "capture/layer/session/options.h"

#include <charconv>
#include <cstdlib>
#include <sstream>
#include <string_view>

#include "capture/layer/settings.h"

namespace tilecast::layer {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// The program may change its working directory before the frame.
std::filesystem::path path_variable(const char* name) {
  std::error_code ignored;
  return variable(name).empty() ? "" : std::filesystem::absolute(variable(name), ignored);
}

template <typename Number, typename... Base>
bool parse_number(std::string_view text, Number& number, Base... base) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number, base...);
  return result.ec == std::errc() && result.ptr == end;
}

bool parse_frames(std::string_view text, Options& options) {
  const size_t dash = text.find('-');
  return parse_number(text.substr(0, dash), options.first_frame) &&
         parse_number(dash == text.npos ? text : text.substr(dash + 1), options.last_frame) &&
         options.first_frame >= 1 && options.first_frame <= options.last_frame;
}

bool parse_delay(std::string_view text, Options& options) {
  return parse_number(text, options.delay_s) && options.delay_s >= 0;
}

bool parse_vendor(std::string_view text, Options& options) {
  constexpr int kHexadecimal = 16;
  uint32_t& id = options.disguise.vendor_id;
  return text.starts_with("0x") ? parse_number(text.substr(2), id, kHexadecimal)
                                : parse_number(text, id);
}

bool parse_textures(std::string_view text, Options& options) {
  const std::map<std::string, Compression> known{
      {"astc", Compression::kAstc}, {"etc2", Compression::kEtc2}, {"bc", Compression::kBc}};
  auto& families = options.disguise.textures.emplace();
  if (text == "none") return true;
  std::istringstream names{std::string(text)};
  for (std::string name; std::getline(names, name, ',');) {
    if (!known.contains(name)) return false;
    families.insert(known.at(name));
  }
  return true;
}

}  // namespace

Options read_options() {
  const bool trimmed = variable(kReplayVariable) == kTrimmedReplay;
  Options options{.output = path_variable(kOutputVariable),
                  .trigger = path_variable(kTriggerVariable),
                  .exit_when_done = variable(kExitVariable) == "1",
                  .replay = variable(kReplayVariable) == "1" || trimmed,
                  .replay_loads_state = trimmed,
                  .status = path_variable(kStatusVariable)};
  options.disguise.gpu_name = variable(kAsNameVariable);
  options.disguise.offer_mobile_textures = options.replay || !options.disguise.gpu_name.empty();

  const auto read = [&](const char* name, auto parse, const char* expected) {
    const std::string text(variable(name));
    if (text.empty() || parse(text, options)) return;
    options.problem = std::string(name) + " is '" + text + "', not " + expected;
  };
  read(kFramesVariable, parse_frames, "a frame such as 40 or a range such as 40-49");
  read(kDelayVariable, parse_delay, "a number of seconds");
  read(kAsVendorVariable, parse_vendor, "a vendor id such as 0x13b5");
  read(kAsTexturesVariable, parse_textures, "a list out of astc,etc2,bc");
  return options;
}

}  // namespace tilecast::layer
