#include "gui/panels/inspector/state_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "formats/format.h"
#include "report/output/page.h"

namespace tilecast::gui {
namespace {

// The names follow the enumeration's values from zero.
std::string_view name_at(uint32_t value, std::initializer_list<std::string_view> names) {
  return value < names.size() ? std::data(names)[value] : "none";
}

}  // namespace

std::string_view load_name(VkAttachmentLoadOp load) {
  return name_at(load, {"load", "clear", "don't care"});
}

std::string_view store_name(VkAttachmentStoreOp store) {
  return name_at(store, {"store", "discard"});
}

std::string_view topology_name(VkPrimitiveTopology topology) {
  return name_at(topology,
                 {"points", "lines", "line strip", "triangles", "triangle strip", "triangle fan",
                  "lines with adjacency", "line strip with adjacency", "triangles with adjacency",
                  "triangle strip with adjacency", "patches"});
}

std::string_view culling_name(VkCullModeFlags mode) {
  return name_at(mode, {"none", "front faces", "back faces", "all faces"});
}

std::string describe_depth(const DepthStencilState& state) {
  const std::string_view stencil = state.stencil_test ? "; stencil test" : "";
  if (!state.depth_test) return fmt::format("no test{}", stencil);
  return fmt::format(
      "{}, {}{}",
      name_at(state.depth_compare, {"never", "less", "equal", "less or equal", "greater",
                                    "not equal", "greater or equal", "always"}),
      state.depth_write ? "written" : "not written", stencil);
}

std::string describe_blending(const DrawState& state) {
  using Blend = VkPipelineColorBlendAttachmentState;
  if (std::ranges::none_of(state.blend, &Blend::colorWriteMask)) return "writes no colour";
  const size_t blended = std::ranges::count_if(state.blend, &Blend::blendEnable);
  if (blended == 0) return "off";
  return blended == state.blend.size()
             ? "on"
             : fmt::format("on for {} of {} colours", blended, state.blend.size());
}

std::string describe_image(const Image& image) {
  return fmt::format("{}×{} {}, {}", image.extent.width, image.extent.height,
                     format_info(image.format).name,
                     image.samples > 1 ? report::count_of(image.samples, "sample")
                                       : report::count_of(image.mip_levels, "level"));
}

}  // namespace tilecast::gui
