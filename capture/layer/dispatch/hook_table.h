#pragma once

#include <vulkan/vulkan_core.h>

#include <string_view>
#include <unordered_map>
#include <vector>

namespace tilecast::layer {

// The name without "KHR" or "EXT": a function that moved into the core has one hook.
inline std::string_view core_name(std::string_view name) {
  if (name.ends_with("KHR") || name.ends_with("EXT")) name.remove_suffix(3);
  return name;
}

// The functions that the layer stands in for.
class HookTable {
 public:
  template <typename Function>
  void add(std::string_view name, Function hook) {
    hooks_.emplace(core_name(name), reinterpret_cast<PFN_vkVoidFunction>(hook));
  }

  // Returns the command's index in Device::next_commands.
  template <typename Function>
  size_t add_command(std::string_view name, Function hook) {
    add(name, hook);
    commands_.push_back(name);
    return commands_.size() - 1;
  }

  PFN_vkVoidFunction find(std::string_view name) const {
    const auto found = hooks_.find(core_name(name));
    return found == hooks_.end() ? nullptr : found->second;
  }

  const std::vector<std::string_view>& commands() const { return commands_; }

 private:
  std::unordered_map<std::string_view, PFN_vkVoidFunction> hooks_;
  std::vector<std::string_view> commands_;
};

// Checks the hook's signature against that of the function.
#define TILECAST_HOOK(table, name, ...) (table).add<PFN_##name>(#name, __VA_ARGS__)

}  // namespace tilecast::layer
