// Vulkan's state in a few plain words.
#pragma once

#include <string>
#include <string_view>

#include "capture/frame/draw_state.h"

namespace tilecast::gui {

std::string_view load_name(VkAttachmentLoadOp load);
std::string_view store_name(VkAttachmentStoreOp store);

std::string_view topology_name(VkPrimitiveTopology topology);
std::string_view culling_name(VkCullModeFlags mode);
std::string describe_depth(const DepthStencilState& state);
std::string describe_blending(const DrawState& state);

// "1024×1024 BC3_UNORM_BLOCK, 11 levels"
std::string describe_image(const Image& image);

}  // namespace tilecast::gui
