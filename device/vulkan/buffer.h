#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "device/vulkan/device.h"

namespace tilecast::device {

// The bytes of a vector, array or span, and those of one value.
template <typename Range>
std::span<const std::byte> bytes_of(const Range& values) {
  return std::as_bytes(std::span(values));
}
template <typename T>
std::span<const std::byte> bytes_of_value(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

template <typename T>
std::vector<T> values_of(std::span<const std::byte> bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
  return values;
}

struct BufferDescription {
  std::string name;
  VkBufferUsageFlags usage = 0;         // copies to and from it are always allowed
  std::span<const std::byte> contents;  // what it starts with, followed by zeros
  VkDeviceSize size = 0;                // at least that of the contents
  // False asks for the device's own memory, which is faster on a discrete GPU but has no bytes().
  bool mapped = true;
};

class Buffer {
 public:
  Buffer(const Device& device, const BufferDescription& description);

  VkBuffer handle() const { return buffer_.get(); }
  VkDeviceSize size() const { return size_; }
  // Needs VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT.
  VkDeviceAddress address() const { return address_; }
  // Coherent with the device.
  std::span<std::byte> bytes() const { return bytes_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  VkDeviceSize size_ = 0;
  VkDeviceAddress address_ = 0;
  std::span<std::byte> bytes_;
};

}  // namespace tilecast::device
