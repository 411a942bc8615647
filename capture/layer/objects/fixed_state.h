// Fixed-function state in the pieces in which a pipeline or a command sets it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "capture/frame/draw_state.h"

namespace tilecast::layer {

struct FixedState {
  struct InputRate {
    bool per_instance = false;
    uint32_t divisor = 1;
  };
  // What is below is not yet folded into it.
  DrawState draw;
  std::map<uint32_t, uint32_t> strides_bytes;  // by binding
  std::map<uint32_t, InputRate> rates;
  bool depth_bias = false;
  std::optional<bool> depth_clip;  // unless given, the opposite of depth clamp
  std::vector<VkBool32> colour_writes;
};

// Copies those members.
template <typename... Members>
void take(auto& to, const auto& from, Members... members) {
  ((to.*members = from.*members), ...);
}

// For VkVertexInputAttributeDescription and its successor.
template <typename Description>
std::vector<VertexAttribute> vertex_attributes(std::span<const Description> descriptions) {
  std::vector<VertexAttribute> attributes;
  attributes.reserve(descriptions.size());
  for (const Description& each : descriptions) {
    attributes.push_back({each.location, each.binding, each.format, each.offset});
  }
  return attributes;
}

struct SubpassShape {
  size_t colours = 0;
  VkImageAspectFlags depth_stencil_aspects = 0;
};

// The state of a draw: the pipeline's, with the pieces named in `dynamic` taken from `commanded`.
DrawState resolve_state(FixedState pipeline, std::span<const VkDynamicState> dynamic,
                        const FixedState& commanded, const SubpassShape& subpass);

}  // namespace tilecast::layer
