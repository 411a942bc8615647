#include "device/vulkan/image.h"

#include <algorithm>
#include <bit>

#include "device/vulkan/buffer.h"
#include "device/vulkan/commands.h"

namespace tilecast::device {
namespace {

VkImageType image_type_for(VkImageViewType view_type) {
  if (view_type == VK_IMAGE_VIEW_TYPE_3D) return VK_IMAGE_TYPE_3D;
  if (view_type == VK_IMAGE_VIEW_TYPE_1D || view_type == VK_IMAGE_VIEW_TYPE_1D_ARRAY) {
    return VK_IMAGE_TYPE_1D;
  }
  return VK_IMAGE_TYPE_2D;
}

VkImageAspectFlags first_aspect_of(VkFormat format) {
  return 1U << std::countr_zero(aspects_of(format));
}

}  // namespace

VkImageAspectFlags aspects_of(VkFormat format) {
  switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_X8_D24_UNORM_PACK32:
    case VK_FORMAT_D32_SFLOAT:
      return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_S8_UINT:
      return VK_IMAGE_ASPECT_STENCIL_BIT;
    case VK_FORMAT_D16_UNORM_S8_UINT:
    case VK_FORMAT_D24_UNORM_S8_UINT:
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
      return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default:
      return VK_IMAGE_ASPECT_COLOR_BIT;
  }
}

uint32_t full_level_count(uint32_t width, uint32_t height) {
  return std::bit_width(std::max(width, height));
}

Image::Image(const Device& device, ImageDescription description)
    : device_(&device), description_(std::move(description)) {
  const ImageDescription& wanted = description_;
  const bool cube = wanted.view_type == VK_IMAGE_VIEW_TYPE_CUBE ||
                    wanted.view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  const VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
      .imageType = image_type_for(wanted.view_type),
      .format = wanted.format,
      .extent = extent(),
      .mipLevels = wanted.levels,
      .arrayLayers = wanted.layers,
      .samples = wanted.samples,
      .usage = wanted.usage};
  image_ = create(device.handle(), info, vkCreateImage, vkDestroyImage, "vkCreateImage");
  device.set_name(VK_OBJECT_TYPE_IMAGE, handle(), wanted.name);

  MemoryRequest request{.preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
  if ((wanted.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0) {
    request.preferred |= VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
  }
  vkGetImageMemoryRequirements(device.handle(), handle(), &request.requirements);
  memory_ = device.allocate(request);
  check(vkBindImageMemory(device.handle(), handle(), memory_.get(), 0), "vkBindImageMemory");

  if ((wanted.usage & ~(VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)) != 0) {
    VkImageSubresourceRange range = whole_range();
    range.aspectMask = first_aspect_of(wanted.format);
    view_ = make_view(wanted.view_type, range);
  }
  run_commands(device, [&](Commands& commands) {
    commands.transition(*this, VK_IMAGE_LAYOUT_UNDEFINED, resting_layout());
  });
}

Owned<VkImageView> Image::make_view(VkImageViewType type,
                                    const VkImageSubresourceRange& range) const {
  const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = handle(),
                                   .viewType = type,
                                   .format = description_.format,
                                   .components = description_.swizzle,
                                   .subresourceRange = range};
  return create(device_->handle(), info, vkCreateImageView, vkDestroyImageView,
                "vkCreateImageView");
}

VkImageLayout Image::resting_layout() const {
  const auto has = [this](VkImageUsageFlags usage) { return (description_.usage & usage) != 0; };
  if (has(VK_IMAGE_USAGE_STORAGE_BIT)) return VK_IMAGE_LAYOUT_GENERAL;
  if (has(VK_IMAGE_USAGE_SAMPLED_BIT)) return VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
  if (has(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)) return VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
  if (has(VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
    return VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
  }
  return VK_IMAGE_LAYOUT_GENERAL;
}

VkImageSubresourceRange Image::whole_range() const {
  return {aspects_of(description_.format), 0, description_.levels, 0, description_.layers};
}

VkExtent3D Image::extent(uint32_t level) const {
  return {std::max(description_.width >> level, 1U), std::max(description_.height >> level, 1U),
          std::max(description_.depth >> level, 1U)};
}

VkImageSubresourceLayers Image::level_layers(uint32_t level) const {
  return {first_aspect_of(description_.format), level, 0, description_.layers};
}

void Image::upload(std::span<const std::byte> texels, uint32_t level) const {
  const Buffer staging(*device_, {.contents = texels});
  run_commands(*device_, [&](Commands& commands) { commands.copy(staging, *this, level); });
}

void Image::generate_mipmaps() const {
  run_commands(*device_, [&](Commands& commands) {
    for (uint32_t level = 1; level < description_.levels; ++level) {
      commands.blit({this, level - 1}, {this, level});
    }
  });
}

std::vector<std::byte> Image::read_back(uint32_t texel_bytes, uint32_t level) const {
  const VkExtent3D size = extent(level);
  const Buffer staging(*device_, {.size = VkDeviceSize{texel_bytes} * size.width * size.height *
                                          size.depth * description_.layers});
  run_commands(*device_, [&](Commands& commands) { commands.copy(*this, staging, level); });
  return {staging.bytes().begin(), staging.bytes().end()};
}

VkImageLayout input_layout(const Image& image) {
  return aspects_of(image.description().format) == VK_IMAGE_ASPECT_COLOR_BIT
             ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
             : VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
}

VkSamplerCreateInfo default_sampler() {
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = VK_FILTER_LINEAR,
          .minFilter = VK_FILTER_LINEAR,
          .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
          .maxLod = VK_LOD_CLAMP_NONE};
}

Owned<VkSampler> make_sampler(const Device& device, const VkSamplerCreateInfo& info) {
  return create(device.handle(), info, vkCreateSampler, vkDestroySampler, "vkCreateSampler");
}

}  // namespace tilecast::device
