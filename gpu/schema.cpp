#include "gpu/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "gpu/keys.h"

namespace tilecast {
namespace {

constexpr std::array<std::string_view, 2> kSwitchNames = {"false", "true"};

std::span<const std::string_view> value_names(const KeyInfo& key) {
  return key.type == KeyType::kSwitch ? kSwitchNames : key.choices;
}

std::string describe_values(const KeyInfo& key) {
  std::string names;
  for (const std::string_view name : value_names(key)) {
    names += fmt::format("{}{}", names.empty() ? "one of " : ", ", name);
  }
  if (!names.empty()) return names;
  return fmt::format("a {}number from {} to {}{}{}", key.type == KeyType::kInteger ? "whole " : "",
                     key.min, key.max, key.unit.empty() ? "" : " ", key.unit);
}

[[noreturn]] void refuse_value(const KeyInfo& key, std::string_view text) {
  throw InputError(fmt::format("{} must be {}, not '{}'", key.name, describe_values(key), text));
}

void check_value(const KeyInfo& key, double value) {
  const bool in_bounds = value >= key.min && value <= key.max;
  if (!in_bounds || (key.type != KeyType::kReal && value != std::floor(value))) {
    refuse_value(key, fmt::format("{}", value));
  }
}

}  // namespace

std::span<const KeyInfo> gpu_keys() {
  static const std::vector<KeyInfo> keys = [] {
    std::vector<KeyInfo> all(uncore_keys().begin(), uncore_keys().end());
    all.insert(all.end(), core_keys().begin(), core_keys().end());
    return all;
  }();
  return keys;
}

KeyId find_key(std::string_view name) {
  const std::span<const KeyInfo> keys = gpu_keys();
  const std::string folded = lower_case(name);
  const auto found = std::ranges::find(keys, std::string_view(folded), &KeyInfo::name);
  if (found != keys.end()) return found - keys.begin();
  std::vector<std::string> names;
  for (const KeyInfo& key : keys) names.emplace_back(key.name);
  throw InputError(fmt::format("unknown GPU key '{}'{}", name, suggest_nearest(name, names)));
}

double get_value(const Gpu& gpu, KeyId key) {
  const size_t uncore = uncore_keys().size();
  return key < uncore ? uncore_keys()[key].get(gpu) : core_keys()[key - uncore].get(gpu.core);
}

void set_value(Gpu& gpu, KeyId key, double value, Origin origin) {
  check_value(gpu_keys()[key], value);
  const size_t uncore = uncore_keys().size();
  if (key < uncore) {
    uncore_keys()[key].set(gpu, value);
  } else {
    core_keys()[key - uncore].set(gpu.core, value);
  }
  gpu.origins.resize(gpu_keys().size());
  gpu.origins[key] = std::move(origin);
}

double parse_value(KeyId key, std::string_view text) {
  const KeyInfo& info = gpu_keys()[key];
  const std::span<const std::string_view> names = value_names(info);
  if (!names.empty()) {
    const auto found = std::ranges::find(names, lower_case(text));
    if (found == names.end()) refuse_value(info, text);
    return static_cast<double>(found - names.begin());
  }
  const std::optional<double> value = parse_number(text);
  if (!value) refuse_value(info, text);
  check_value(info, *value);
  return *value;
}

std::string format_value(KeyId key, double value) {
  const std::span<const std::string_view> names = value_names(gpu_keys()[key]);
  if (!names.empty()) return std::string(names[static_cast<size_t>(value)]);
  return fmt::format("{}", value);
}

void apply_setting(Gpu& gpu, std::string_view setting) {
  const size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("'{}' is not KEY=VALUE, such as cores=4", setting));
  }
  const KeyId key = find_key(trimmed(setting.substr(0, equals)));
  set_value(gpu, key, parse_value(key, trimmed(setting.substr(equals + 1))));
}

bool key_is_used(const Gpu& gpu, KeyId key) {
  const std::string_view name = gpu_keys()[key].name;
  const HiddenSurfaces removal = gpu.fragment.hidden_surfaces;
  if (name.starts_with("bins.")) return gpu.tiles.sizing == TileSizing::kBins;
  if (name.starts_with("tile_buffer.")) return gpu.tiles.sizing == TileSizing::kTileBuffer;
  if (name.starts_with("geometry.deferred_")) return gpu.geometry.flow == GeometryFlow::kDeferred;
  if (name.starts_with("fragment.lrz_")) return removal == HiddenSurfaces::kLowResolutionDepth;
  if (name.starts_with("fragment.window_")) {
    return removal == HiddenSurfaces::kForwardPixelKill ||
           (removal == HiddenSurfaces::kDeferred && name.ends_with("primitives"));
  }
  return gpu.compression.enabled || !name.starts_with("compression.") || name.ends_with("enabled");
}

double share_with_evidence(const Gpu& gpu, Evidence evidence) {
  double used = 0;
  double matching = 0;
  for (KeyId key = 0; key < gpu.origins.size(); ++key) {
    if (!key_is_used(gpu, key)) continue;
    used += 1;
    matching += gpu.origins[key].evidence == evidence ? 1 : 0;
  }
  return used > 0 ? matching / used : 0;
}

std::string_view evidence_name(Evidence evidence) {
  constexpr std::array<std::string_view, 4> kNames = {"assumed", "sourced", "fitted", "user"};
  return kNames[static_cast<size_t>(evidence)];
}

}  // namespace tilecast
