// Copies a command's arguments, and all that they point to, into its log. The copy is what playback
// will emit: it has no secondary command buffers, and it stores input attachments.
#pragma once

#include <tuple>
#include <type_traits>

#include "capture/layer/log/command_log.h"

namespace tilecast::layer {

// Each own() takes a shallow copy and makes it independent of the program.
void own(CommandLog& log, VkPipelineLayout& layout);
void own(CommandLog& log, VkSubpassContents& contents);
void own(CommandLog& log, VkSubpassBeginInfo& info);
void own(CommandLog& log, VkRenderPassBeginInfo& info);
void own(CommandLog& log, VkRenderingInfo& info);
void own(CommandLog& log, VkDependencyInfo& info);
void own(CommandLog& log, VkWriteDescriptorSet& write);
void own(CommandLog& log, VkDebugUtilsLabelEXT& label);
void own(CommandLog& log, VkDebugMarkerMarkerInfoEXT& marker);
void own(CommandLog& log, VkAccelerationStructureBuildGeometryInfoKHR& info);
void own_chain(CommandLog& log, const void*& chain);

template <typename T>
const T* copy_array(CommandLog& log, const T* source, size_t count);

template <typename T>
void own(CommandLog& log, T& value) {
  if constexpr (std::is_class_v<T>) {
    if constexpr (requires { requires std::is_same_v<decltype(value.pNext), const void*>; }) {
      own_chain(log, value.pNext);
    }
    if constexpr (requires { value.pRegions; }) {
      value.pRegions = copy_array(log, value.pRegions, value.regionCount);
    }
  }
}

template <typename T>
const T* copy_array(CommandLog& log, const T* source, size_t count) {
  if constexpr (std::is_void_v<T>) {
    return log.arena.copy_bytes(source, count);
  } else {
    T* copy = log.arena.copy(source, count);
    for (size_t i = 0; copy != nullptr && i < count; ++i) own(log, copy[i]);
    return copy;
  }
}

// In nearly every command, an array's length is the last integer before it, and a pointer with no
// integer before it leads to one element.
template <typename... Arguments>
std::tuple<Arguments...> copy_arguments([[maybe_unused]] CommandLog& log, Arguments... arguments) {
  size_t count = 1;
  [[maybe_unused]] const auto copy = [&]<typename T>(T& argument) {
    if constexpr (std::is_integral_v<T>) {
      count = static_cast<size_t>(argument);
    } else if constexpr (std::is_const_v<std::remove_pointer_t<T>>) {
      argument = copy_array(log, argument, count);
    } else {
      own(log, argument);
    }
  };
  (copy(arguments), ...);
  return {arguments...};
}

}  // namespace tilecast::layer
