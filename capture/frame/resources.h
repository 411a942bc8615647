// What a frame's commands read and write. Every *Id is an index into the Frame's table of that
// name.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "capture/frame/blobs.h"
#include "formats/sampler.h"

namespace tilecast {

using BufferId = uint32_t;
using ImageId = uint32_t;
using ViewId = uint32_t;
using SamplerId = uint32_t;
using DescriptorSetId = uint32_t;
using ShaderId = uint32_t;
using StateId = uint32_t;
using LabelId = uint32_t;
inline constexpr uint32_t kNone = ~uint32_t{0};

struct Buffer {
  std::string name;
  uint64_t size_bytes = 0;
  VkBufferUsageFlags usage = 0;
  uint64_t device_address = 0;  // zero unless the program asked for it
};

// A range of a buffer, with the bytes that the command saw there.
struct BufferRange {
  BufferId buffer = kNone;
  uint64_t offset_bytes = 0;
  uint64_t size_bytes = 0;
  BlobId contents = kNoBlob;
  uint64_t contents_offset_bytes = 0;  // where the range starts in the blob
};

// As the program created it, whatever the layer substituted.
struct Image {
  std::string name;
  VkImageType type = VK_IMAGE_TYPE_2D;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent3D extent{1, 1, 1};
  uint32_t mip_levels = 1;
  uint32_t layers = 1;
  uint32_t samples = 1;
  VkImageUsageFlags usage = 0;
  VkImageCreateFlags flags = 0;
  VkImageTiling tiling = VK_IMAGE_TILING_OPTIMAL;
  bool lazily_allocated = false;
  bool swapchain = false;
};

// A view with one version of its contents.
//
// A blob of pixels holds one aspect of one mip level: layers, then slices, rows and texels (or
// compressed blocks), tightly packed as vkCmdCopyImageToBuffer writes them. A multisampled image
// keeps sample 0 only.
struct ImageView {
  ImageId image = kNone;
  VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkComponentMapping swizzle{};
  VkImageSubresourceRange range{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};  // never VK_REMAINING_*
  std::vector<BlobId> mips;  // for each level of the range, the range's layers; empty if undefined
};

// One array element of a binding. Dynamic offsets are applied, and an inline uniform block is a
// uniform buffer.
struct Descriptor {
  uint32_t binding = 0;
  uint32_t element = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  BufferRange buffer;
  VkFormat texel_buffer_format = VK_FORMAT_UNDEFINED;
  ViewId view = kNone;
  SamplerId sampler = kNone;
};

// Sorted by binding and element. Descriptors that the command's shaders do not use are absent.
using DescriptorSet = std::vector<Descriptor>;

struct Specialisation {
  uint32_t constant_id = 0;
  uint64_t bits = 0;
};

struct Shader {
  std::string name;
  VkShaderStageFlagBits stage = VK_SHADER_STAGE_VERTEX_BIT;
  BlobId spirv = kNoBlob;
  std::string entry_point = "main";
  std::vector<Specialisation> specialisations;
};

// The data that a draw's or dispatch's shaders can reach.
struct ShaderData {
  std::vector<DescriptorSetId> sets;  // by set number; kNone where unused
  std::vector<std::byte> push_constants;
  // Buffers with a device address, as a set whose bindings mean nothing; kNone unless a shader
  // uses such addresses.
  DescriptorSetId addressable = kNone;
};

}  // namespace tilecast
