// Images, their views, samplers and swapchains.
#include <bit>
#include <span>

#include "capture/layer/dispatch/chain.h"
#include "capture/layer/objects/hooks.h"
#include "capture/layer/objects/layouts.h"
#include "capture/layer/objects/substitutes.h"

namespace tilecast::layer {
namespace {

VkImageCreateInfo host_image_info(const Device& device, VkImageCreateInfo info, Arena& arena) {
  info.usage = host_usage(info.usage);
  if (auto* stencil = edit_in_chain<VkImageStencilUsageCreateInfo>(
          info.pNext, VK_STRUCTURE_TYPE_IMAGE_STENCIL_USAGE_CREATE_INFO, arena)) {
    stencil->stencilUsage = host_usage(stencil->stencilUsage);
  }
  if (!is_emulated(device.physical, info.format)) return info;
  info.format = host_format(device.physical, info.format);
  info.flags &= ~VK_IMAGE_CREATE_BLOCK_TEXEL_VIEW_COMPATIBLE_BIT;
  if (auto* list = edit_in_chain<VkImageFormatListCreateInfo>(
          info.pNext, VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO, arena)) {
    list->viewFormatCount = 0;
  }
  return info;
}

VkResult create_image(VkDevice handle, const VkImageCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkImage* created) {
  Device& device = device_of(handle);
  Arena arena;
  const VkImageCreateInfo host_info = host_image_info(device, *info, arena);
  const VkResult result = device.next.vkCreateImage(handle, &host_info, allocator, created);
  if (result != VK_SUCCESS) return result;

  const std::lock_guard lock(state_mutex());
  ImageObject& image = device.images.add(*created, {*created});
  image.description = {.type = info->imageType,
                       .format = info->format,
                       .extent = info->extent,
                       .mip_levels = info->mipLevels,
                       .layers = info->arrayLayers,
                       .samples = info->samples,
                       .usage = info->usage,
                       .flags = info->flags,
                       .tiling = info->tiling};
  image.readable = format_info(info->format).known() && !format_info(info->format).ycbcr;
  if (host_info.format != info->format) {
    image.emulated_levels.resize(info->mipLevels);
    device.emulates_textures = true;
  }
  return result;
}

void allow_lazy_memory(const Device& device, VkImageUsageFlags usage,
                       VkMemoryRequirements& requirements) {
  if ((usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0 &&
      (requirements.memoryTypeBits >> lazy_memory_substitute(device) & 1) != 0) {
    requirements.memoryTypeBits |= lazy_memory_types(device);
  }
}

VkImageUsageFlags usage_of(const Device& device, VkImage handle) {
  const std::lock_guard lock(state_mutex());
  const auto image = device.images.find(handle);
  return image ? image->description.usage : 0;
}

void get_image_requirements(VkDevice handle, VkImage image, VkMemoryRequirements* requirements) {
  const Device& device = device_of(handle);
  device.next.vkGetImageMemoryRequirements(handle, image, requirements);
  allow_lazy_memory(device, usage_of(device, image), *requirements);
}

void get_image_requirements2(VkDevice handle, const VkImageMemoryRequirementsInfo2* info,
                             VkMemoryRequirements2* requirements) {
  const Device& device = device_of(handle);
  device.next.vkGetImageMemoryRequirements2(handle, info, requirements);
  allow_lazy_memory(device, usage_of(device, info->image), requirements->memoryRequirements);
}

void get_planned_image_requirements(VkDevice handle, const VkDeviceImageMemoryRequirements* info,
                                    VkMemoryRequirements2* requirements) {
  const Device& device = device_of(handle);
  Arena arena;
  const VkImageCreateInfo host_info = host_image_info(device, *info->pCreateInfo, arena);
  VkDeviceImageMemoryRequirements question = *info;
  question.pCreateInfo = &host_info;
  device.next.vkGetDeviceImageMemoryRequirements(handle, &question, requirements);
  allow_lazy_memory(device, info->pCreateInfo->usage, requirements->memoryRequirements);
}

void note_image_memory(Device& device, VkImage image_handle, VkDeviceMemory memory_handle,
                       VkDeviceSize offset_bytes) {
  const std::lock_guard lock(state_mutex());
  const auto image = device.images.find(image_handle);
  const auto memory = device.memories.find(memory_handle);
  if (!image || !memory) return;
  image->binding = {memory, offset_bytes};
  image->description.lazily_allocated = memory->lazily_allocated;
}

VkResult bind_image_memory(VkDevice handle, VkImage image, VkDeviceMemory memory,
                           VkDeviceSize offset_bytes) {
  Device& device = device_of(handle);
  note_image_memory(device, image, memory, offset_bytes);
  return device.next.vkBindImageMemory(handle, image, memory, offset_bytes);
}

VkResult bind_image_memory2(VkDevice handle, uint32_t count, const VkBindImageMemoryInfo* infos) {
  Device& device = device_of(handle);
  for (const auto& info : std::span(infos, count)) {
    note_image_memory(device, info.image, info.memory, info.memoryOffset);
  }
  return device.next.vkBindImageMemory2(handle, count, infos);
}

ImageViewObject describe_image_view(const Device& device, const VkImageViewCreateInfo& info) {
  ImageViewObject view{device.images.find(info.image),
                       {.type = info.viewType, .format = info.format, .swizzle = info.components}};
  if (!view.image) return view;
  Image layered = view.image->description;
  if (layered.type == VK_IMAGE_TYPE_3D && info.viewType != VK_IMAGE_VIEW_TYPE_3D) {
    layered.layers = mip_extent(layered.extent, info.subresourceRange.baseMipLevel).depth;
  }
  view.description.range = resolve_range(layered, info.subresourceRange);
  return view;
}

VkResult create_image_view(VkDevice handle, const VkImageViewCreateInfo* info,
                           const VkAllocationCallbacks* allocator, VkImageView* created) {
  Device& device = device_of(handle);
  Arena arena;
  VkImageViewCreateInfo host_info = *info;
  host_info.format = host_format(device.physical, info->format);
  // An imageless framebuffer must name the usage of its views, so theirs changes as its own does.
  if (auto* usage = edit_in_chain<VkImageViewUsageCreateInfo>(
          host_info.pNext, VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, arena)) {
    usage->usage = host_usage(usage->usage);
  }
  const VkResult result = device.next.vkCreateImageView(handle, &host_info, allocator, created);
  if (result != VK_SUCCESS) return result;
  const std::lock_guard lock(state_mutex());
  ImageViewObject view = describe_image_view(device, *info);
  if (view.image) device.image_views.add(*created, std::move(view));
  return result;
}

std::array<uint32_t, 4> border_bits(const VkSamplerCreateInfo& info) {
  constexpr auto kOne = std::bit_cast<uint32_t>(1.0F);
  switch (info.borderColor) {
    case VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK:
      return {0, 0, 0, kOne};
    case VK_BORDER_COLOR_INT_OPAQUE_BLACK:
      return {0, 0, 0, 1};
    case VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE:
      return {kOne, kOne, kOne, kOne};
    case VK_BORDER_COLOR_INT_OPAQUE_WHITE:
      return {1, 1, 1, 1};
    case VK_BORDER_COLOR_FLOAT_CUSTOM_EXT:
    case VK_BORDER_COLOR_INT_CUSTOM_EXT:
      if (const auto* custom = find_in_chain<VkSamplerCustomBorderColorCreateInfoEXT>(
              info.pNext, VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT)) {
        return std::to_array(custom->customBorderColor.uint32);
      }
      [[fallthrough]];
    default:
      return {};
  }
}

Sampler describe_sampler(const Device&, const VkSamplerCreateInfo& info) {
  const bool compare = info.compareEnable != VK_FALSE;
  return {.mag_filter = info.magFilter,
          .min_filter = info.minFilter,
          .mipmap_mode = info.mipmapMode,
          .address_modes = {info.addressModeU, info.addressModeV, info.addressModeW},
          .lod_bias = info.mipLodBias,
          .min_lod = info.minLod,
          .max_lod = info.maxLod,
          .max_anisotropy = info.anisotropyEnable != VK_FALSE ? info.maxAnisotropy : 1,
          .compare = compare,
          .compare_op = compare ? info.compareOp : VK_COMPARE_OP_NEVER,
          .border_bits = border_bits(info),
          .unnormalized = info.unnormalizedCoordinates != VK_FALSE};
}

VkResult create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* allocator, VkSwapchainKHR* created) {
  Device& device = device_of(handle);
  VkSurfaceCapabilitiesKHR surface{};
  device.instance->next.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.physical, info->surface,
                                                                  &surface);
  const VkImageUsageFlags readable = surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  VkSwapchainCreateInfoKHR host_info = *info;
  host_info.imageUsage |= readable;
  const VkResult result = device.next.vkCreateSwapchainKHR(handle, &host_info, allocator, created);
  if (result != VK_SUCCESS) return result;

  const bool mutable_format = (info->flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR) != 0;
  const Image description{
      .format = info->imageFormat,
      .extent = {info->imageExtent.width, info->imageExtent.height, 1},
      .layers = info->imageArrayLayers,
      .usage = info->imageUsage,
      .flags = mutable_format ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
      .swapchain = true};
  const std::lock_guard lock(state_mutex());
  device.swapchains.add(*created, {description, readable != 0});
  device.has_made_swapchain = true;
  return result;
}

VkResult get_swapchain_images(VkDevice handle, VkSwapchainKHR swapchain_handle, uint32_t* count,
                              VkImage* images) {
  Device& device = device_of(handle);
  const VkResult result =
      device.next.vkGetSwapchainImagesKHR(handle, swapchain_handle, count, images);
  const std::lock_guard lock(state_mutex());
  const auto swapchain = device.swapchains.find(swapchain_handle);
  if (result < VK_SUCCESS || images == nullptr || !swapchain) return result;
  for (size_t i = swapchain->images.size(); i < *count; ++i) {
    swapchain->images.push_back(images[i]);
    device.images.add(images[i], {images[i], swapchain->description, swapchain->readable});
  }
  return result;
}

void destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain_handle,
                       const VkAllocationCallbacks* allocator) {
  Device& device = device_of(handle);
  {
    const std::lock_guard lock(state_mutex());
    if (const auto swapchain = device.swapchains.find(swapchain_handle)) {
      for (VkImage image : swapchain->images) device.images.erase(image);
    }
    device.swapchains.erase(swapchain_handle);
  }
  device.next.vkDestroySwapchainKHR(handle, swapchain_handle, allocator);
}

}  // namespace

void add_image_hooks(HookTable& hooks) {
  TILECAST_HOOK(hooks, vkCreateImage, create_image);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyImage, images);
  TILECAST_HOOK(hooks, vkGetImageMemoryRequirements, get_image_requirements);
  TILECAST_HOOK(hooks, vkGetImageMemoryRequirements2, get_image_requirements2);
  TILECAST_HOOK(hooks, vkGetDeviceImageMemoryRequirements, get_planned_image_requirements);
  TILECAST_HOOK(hooks, vkBindImageMemory, bind_image_memory);
  TILECAST_HOOK(hooks, vkBindImageMemory2, bind_image_memory2);
  TILECAST_HOOK(hooks, vkCreateImageView, create_image_view);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyImageView, image_views);
  TILECAST_HOOK_CREATE(hooks, vkCreateSampler, samplers, describe_sampler);
  TILECAST_HOOK_DESTROY(hooks, vkDestroySampler, samplers);
  TILECAST_HOOK(hooks, vkCreateSwapchainKHR, create_swapchain);
  TILECAST_HOOK(hooks, vkGetSwapchainImagesKHR, get_swapchain_images);
  TILECAST_HOOK(hooks, vkDestroySwapchainKHR, destroy_swapchain);
}

}  // namespace tilecast::layer
