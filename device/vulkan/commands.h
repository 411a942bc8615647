#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "device/vulkan/descriptors.h"
#include "device/vulkan/pipeline.h"

namespace tilecast::device {

struct ImageLevel {
  const Image* image;
  uint32_t level = 0;
};

// A command buffer that is recording from the start. It has its own pool, so each thread may record
// one. Whatever has no method here, such as draws, is called with handle().
class Commands {
 public:
  explicit Commands(const Device& device);
  // A secondary command buffer that continues a subpass.
  Commands(const Device& device, const RenderPass& pass, uint32_t subpass);

  VkCommandBuffer handle() const { return commands_; }

  void begin_label(const std::string& name) const { device_->begin_label(commands_, name); }
  void end_label() const { device_->end_label(commands_); }

  // Labels the pass with its name, and makes the viewport and scissor cover it.
  void begin_pass(const RenderPass& pass,
                  VkSubpassContents contents = VK_SUBPASS_CONTENTS_INLINE) const;
  void end_pass() const;

  // Binds a pipeline and its sets from number 0.
  void bind(const Pipeline& pipeline, const std::vector<VkDescriptorSet>& sets = {}) const;
  void push(const Pipeline& pipeline, std::span<const std::byte> constants) const;
  void bind_vertices(uint32_t binding, const Buffer& buffer, VkDeviceSize offset = 0) const;

  // Makes `waiting` stages wait for `finished` ones, and see all that those wrote.
  void barrier(VkPipelineStageFlags finished = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
               VkPipelineStageFlags waiting = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT) const;
  // Changes the layout of some levels, between all earlier and all later work.
  void transition(const Image& image, VkImageLayout from, VkImageLayout to, uint32_t level = 0,
                  uint32_t level_count = VK_REMAINING_MIP_LEVELS) const;

  // Transfers of whole levels, which wait for earlier work and which later work waits for.
  void copy(const Buffer& source, const Image& target, uint32_t level = 0) const;
  void copy(const Image& source, const Buffer& target, uint32_t level = 0) const;
  void copy(const Image& source, const Image& target) const;
  void blit(ImageLevel source, ImageLevel target, VkFilter filter = VK_FILTER_LINEAR) const;
  void resolve(const Image& source, const Image& target) const;
  void clear(const Image& target, const VkClearColorValue& color) const;

  // Ends the recording if it is still open.
  VkCommandBuffer finish();
  // Submits to the first queue and waits, after which the host sees all writes. May be repeated.
  void submit();

 private:
  void begin(const VkCommandBufferInheritanceInfo* inheritance);
  void cover(const RenderPass& pass) const;
  void transfer(ImageLevel source, ImageLevel target, const std::function<void()>& record) const;

  const Device* device_;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  bool recording_ = true;
};

// Records, submits and waits.
void run_commands(const Device& device, const std::function<void(Commands&)>& record);

}  // namespace tilecast::device
