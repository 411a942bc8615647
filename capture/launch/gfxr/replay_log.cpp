// The messages are those of GFXReconstruct 0.9.18, and the block types those of its format.h.
#include "capture/launch/gfxr/replay_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace tilecast::gfxr {
namespace {

using namespace std::string_view_literals;

constexpr std::array kErrorPrefixes = {"[gfxrecon] ERROR - "sv, "[gfxrecon] FATAL - "sv};
constexpr std::string_view kWarningPrefix = "[gfxrecon] WARNING - ";

// Matched anywhere in a warning, which is given a final newline.
constexpr std::array kSignsOfLoss = {"Skipping"sv,
                                     "Failed to read"sv,
                                     "Failed to decode"sv,
                                     "Incomplete block"sv,
                                     "Unrecognized"sv,
                                     "Unsupported function vkCmd"sv,
                                     "Unsupported function vkQueueSubmit"sv};
constexpr std::array kHarmless = {
    "file block with type 1\n"sv,        // a frame marker
    "meta-data block with type 22\n"sv,  // the driver's description
    "meta-data block with type 32\n"sv,  // environment variables
    "meta-data block with type 33\n"sv,  // the position of an OpenXR view
    "that failed during capture"sv,
    "window resize"sv,
    "debug marker"sv,
    "DebugMarker"sv,
    "DebugUtils"sv};

constexpr std::string_view kAssetFileBlock = "meta-data block with type 34\n";

bool contains_any(std::string_view text, std::span<const std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

}  // namespace

std::optional<std::string> find_loss(std::istream& log) {
  for (std::string line; std::getline(log, line);) {
    for (const std::string_view prefix : kErrorPrefixes) {
      if (line.starts_with(prefix)) return "the replay failed: " + line.substr(prefix.size());
    }
    if (!line.starts_with(kWarningPrefix)) continue;
    const std::string warning = line.substr(kWarningPrefix.size());
    const std::string ended = warning + '\n';
    if (!contains_any(ended, kSignsOfLoss) || contains_any(ended, kHarmless)) continue;
    return fmt::format(
        "the replayer left out part of it ({}); {}", warning,
        ended.ends_with(kAssetFileBlock)
            ? "that data is in a separate asset file (.gfxa), so record without one, or give a "
              "newer --replayer"
            : "try a --replayer as new as the recorder");
  }
  return std::nullopt;
}

}  // namespace tilecast::gfxr
