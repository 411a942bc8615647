#include "device/vulkan/buffer.h"

#include <algorithm>

#include "device/vulkan/commands.h"

namespace tilecast::device {

Buffer::Buffer(const Device& device, const BufferDescription& description)
    : size_(std::max<VkDeviceSize>({description.size, description.contents.size(), 1})) {
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = size_,
                                .usage = description.usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  buffer_ = create(device.handle(), info, vkCreateBuffer, vkDestroyBuffer, "vkCreateBuffer");
  device.set_name(VK_OBJECT_TYPE_BUFFER, handle(), description.name);

  MemoryRequest request{.device_address =
                            (description.usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) != 0};
  vkGetBufferMemoryRequirements(device.handle(), handle(), &request.requirements);
  if (description.mapped) {
    request.required = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    request.preferred = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  } else {
    request.preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  }
  memory_ = device.allocate(request);
  check(vkBindBufferMemory(device.handle(), handle(), memory_.get(), 0), "vkBindBufferMemory");
  if (request.device_address) {
    const VkBufferDeviceAddressInfo query{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                          handle()};
    address_ = vkGetBufferDeviceAddress(device.handle(), &query);
  }

  if (description.mapped) {
    void* data = nullptr;
    check(vkMapMemory(device.handle(), memory_.get(), 0, VK_WHOLE_SIZE, 0, &data), "vkMapMemory");
    bytes_ = {static_cast<std::byte*>(data), size_};
    const auto rest = std::ranges::copy(description.contents, bytes_.begin()).out;
    std::fill(rest, bytes_.end(), std::byte{0});
  } else {
    const Buffer staging(device, {.contents = description.contents, .size = size_});
    run_commands(device, [&](Commands& commands) {
      const VkBufferCopy region{.size = size_};
      vkCmdCopyBuffer(commands.handle(), staging.handle(), handle(), 1, &region);
    });
  }
}

}  // namespace tilecast::device
