#include "device/vulkan/commands.h"

namespace tilecast::device {
namespace {

constexpr VkImageLayout kSourceLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout kTargetLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
constexpr VkAccessFlags kAnyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

VkOffset3D far_corner(ImageLevel level) {
  const VkExtent3D size = level.image->extent(level.level);
  return {static_cast<int32_t>(size.width), static_cast<int32_t>(size.height),
          static_cast<int32_t>(size.depth)};
}

VkBufferImageCopy packed_level(const Image& image, uint32_t level) {
  return {.imageSubresource = image.level_layers(level), .imageExtent = image.extent(level)};
}

}  // namespace

Commands::Commands(const Device& device) : device_(&device) { begin(nullptr); }

Commands::Commands(const Device& device, const RenderPass& pass, uint32_t subpass)
    : device_(&device) {
  const VkCommandBufferInheritanceInfo inheritance{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, nullptr, pass.handle(), subpass,
      pass.framebuffer()};
  begin(&inheritance);
  cover(pass);
}

void Commands::begin(const VkCommandBufferInheritanceInfo* inheritance) {
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = device_->queue_family()};
  pool_ = create(device_->handle(), pool, vkCreateCommandPool, vkDestroyCommandPool,
                 "vkCreateCommandPool");
  const bool secondary = inheritance != nullptr;
  const VkCommandBufferAllocateInfo allocation{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_.get(),
      secondary ? VK_COMMAND_BUFFER_LEVEL_SECONDARY : VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  check(vkAllocateCommandBuffers(device_->handle(), &allocation, &commands_),
        "vkAllocateCommandBuffers");
  constexpr VkCommandBufferUsageFlags kSecondaryUsage =
      VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT |
      VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
  const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                      secondary ? kSecondaryUsage : 0, inheritance};
  check(vkBeginCommandBuffer(commands_, &info), "vkBeginCommandBuffer");
}

void Commands::cover(const RenderPass& pass) const {
  const VkRect2D area{{}, pass.extent()};
  const VkViewport viewport{.width = static_cast<float>(area.extent.width),
                            .height = static_cast<float>(area.extent.height),
                            .maxDepth = 1};
  vkCmdSetViewport(commands_, 0, 1, &viewport);
  vkCmdSetScissor(commands_, 0, 1, &area);
}

void Commands::begin_pass(const RenderPass& pass, VkSubpassContents contents) const {
  std::vector<VkClearValue> clears;
  for (const Attachment& attachment : pass.description().attachments) {
    const bool color =
        aspects_of(attachment.image->description().format) == VK_IMAGE_ASPECT_COLOR_BIT;
    clears.push_back(color ? VkClearValue{.color = attachment.clear_color}
                           : VkClearValue{.depthStencil = attachment.clear_depth_stencil});
  }
  const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = pass.handle(),
                                   .framebuffer = pass.framebuffer(),
                                   .renderArea = {{}, pass.extent()},
                                   .clearValueCount = static_cast<uint32_t>(clears.size()),
                                   .pClearValues = clears.data()};
  begin_label(pass.description().name);
  cover(pass);
  vkCmdBeginRenderPass(commands_, &info, contents);
}

void Commands::end_pass() const {
  vkCmdEndRenderPass(commands_);
  end_label();
}

void Commands::bind(const Pipeline& pipeline, const std::vector<VkDescriptorSet>& sets) const {
  vkCmdBindPipeline(commands_, pipeline.bind_point(), pipeline.handle());
  if (sets.empty()) return;
  vkCmdBindDescriptorSets(commands_, pipeline.bind_point(), pipeline.layout(), 0, sets.size(),
                          sets.data(), 0, nullptr);
}

void Commands::push(const Pipeline& pipeline, std::span<const std::byte> constants) const {
  if (constants.empty()) return;
  vkCmdPushConstants(commands_, pipeline.layout(), VK_SHADER_STAGE_ALL, 0, constants.size(),
                     constants.data());
}

void Commands::bind_vertices(uint32_t binding, const Buffer& buffer, VkDeviceSize offset) const {
  VkBuffer vertices = buffer.handle();
  vkCmdBindVertexBuffers(commands_, binding, 1, &vertices, &offset);
}

void Commands::barrier(VkPipelineStageFlags finished, VkPipelineStageFlags waiting) const {
  const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                               VK_ACCESS_MEMORY_WRITE_BIT, kAnyAccess};
  vkCmdPipelineBarrier(commands_, finished, waiting, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

void Commands::transition(const Image& image, VkImageLayout from, VkImageLayout to, uint32_t level,
                          uint32_t level_count) const {
  VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = kAnyAccess,
                              .oldLayout = from,
                              .newLayout = to,
                              .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                              .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                              .image = image.handle(),
                              .subresourceRange = image.whole_range()};
  change.subresourceRange.baseMipLevel = level;
  change.subresourceRange.levelCount = level_count;
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &change);
}

// A null image stands for a buffer.
void Commands::transfer(ImageLevel source, ImageLevel target,
                        const std::function<void()>& record) const {
  const auto move = [this](ImageLevel side, VkImageLayout layout, bool back) {
    if (side.image == nullptr) return barrier();
    const VkImageLayout resting = side.image->resting_layout();
    transition(*side.image, back ? layout : resting, back ? resting : layout, side.level, 1);
  };
  move(source, kSourceLayout, false);
  move(target, kTargetLayout, false);
  record();
  move(source, kSourceLayout, true);
  move(target, kTargetLayout, true);
}

void Commands::copy(const Buffer& source, const Image& target, uint32_t level) const {
  const VkBufferImageCopy region = packed_level(target, level);
  transfer({}, {&target, level}, [&] {
    vkCmdCopyBufferToImage(commands_, source.handle(), target.handle(), kTargetLayout, 1, &region);
  });
}

void Commands::copy(const Image& source, const Buffer& target, uint32_t level) const {
  const VkBufferImageCopy region = packed_level(source, level);
  transfer({&source, level}, {}, [&] {
    vkCmdCopyImageToBuffer(commands_, source.handle(), kSourceLayout, target.handle(), 1, &region);
  });
}

void Commands::copy(const Image& source, const Image& target) const {
  const VkImageCopy region{source.level_layers(0), {}, target.level_layers(0), {}, source.extent()};
  transfer({&source}, {&target}, [&] {
    vkCmdCopyImage(commands_, source.handle(), kSourceLayout, target.handle(), kTargetLayout, 1,
                   &region);
  });
}

void Commands::blit(ImageLevel source, ImageLevel target, VkFilter filter) const {
  const VkImageBlit region{source.image->level_layers(source.level),
                           {{}, far_corner(source)},
                           target.image->level_layers(target.level),
                           {{}, far_corner(target)}};
  transfer(source, target, [&] {
    vkCmdBlitImage(commands_, source.image->handle(), kSourceLayout, target.image->handle(),
                   kTargetLayout, 1, &region, filter);
  });
}

void Commands::resolve(const Image& source, const Image& target) const {
  const VkImageResolve region{
      source.level_layers(0), {}, target.level_layers(0), {}, source.extent()};
  transfer({&source}, {&target}, [&] {
    vkCmdResolveImage(commands_, source.handle(), kSourceLayout, target.handle(), kTargetLayout, 1,
                      &region);
  });
}

void Commands::clear(const Image& target, const VkClearColorValue& color) const {
  VkImageSubresourceRange range = target.whole_range();
  range.levelCount = 1;
  transfer({}, {&target}, [&] {
    vkCmdClearColorImage(commands_, target.handle(), kTargetLayout, &color, 1, &range);
  });
}

VkCommandBuffer Commands::finish() {
  if (std::exchange(recording_, false)) check(vkEndCommandBuffer(commands_), "vkEndCommandBuffer");
  return commands_;
}

void Commands::submit() {
  if (recording_) barrier(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT);
  finish();
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &commands_};
  check(vkQueueSubmit(device_->queue(), 1, &info, VK_NULL_HANDLE), "vkQueueSubmit");
  check(vkQueueWaitIdle(device_->queue()), "vkQueueWaitIdle");
}

void run_commands(const Device& device, const std::function<void(Commands&)>& record) {
  Commands commands(device);
  record(commands);
  commands.submit();
}

}  // namespace tilecast::device
