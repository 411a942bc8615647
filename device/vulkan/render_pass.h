#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/vulkan/image.h"

namespace tilecast::device {

struct Attachment {
  const Image* image = nullptr;
  VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_CLEAR;  // these two apply to stencil as well
  VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_STORE;
  VkClearColorValue clear_color{};
  VkClearDepthStencilValue clear_depth_stencil{1.0F, 0};
  uint32_t level = 0;
  // Starts from VK_IMAGE_LAYOUT_UNDEFINED, which lets the driver forget the earlier contents.
  bool from_undefined = false;
};

// Indices into the pass's attachments. Depth that is also an input is read-only.
struct Subpass {
  std::vector<uint32_t> colors;
  std::optional<uint32_t> depth;
  std::vector<uint32_t> inputs;
  std::vector<uint32_t> resolves;         // none, or one for each colour
  std::optional<uint32_t> depth_resolve;  // takes sample zero
};

struct RenderPassDescription {
  std::string name;
  std::vector<Attachment> attachments;  // the first one gives the size and the layers
  std::vector<Subpass> subpasses;       // none: one that draws to every attachment
  uint32_t view_mask = 0;
};

// A render pass with its framebuffer. Its fragment work waits for that of earlier passes, and later
// passes' fragment shaders may read what it stores. Any other dependency needs a barrier.
class RenderPass {
 public:
  RenderPass(const Device& device, RenderPassDescription description);

  const RenderPassDescription& description() const { return description_; }
  VkRenderPass handle() const { return pass_.get(); }
  VkFramebuffer framebuffer() const { return framebuffer_.get(); }
  VkExtent2D extent() const;
  VkSampleCountFlagBits samples(uint32_t subpass) const;

 private:
  void create_framebuffer(const Device& device);

  RenderPassDescription description_;
  Owned<VkRenderPass> pass_;
  std::vector<Owned<VkImageView>> views_;
  Owned<VkFramebuffer> framebuffer_;
};

}  // namespace tilecast::device
