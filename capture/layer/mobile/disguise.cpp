#include "capture/layer/mobile/disguise.h"

#include <algorithm>

#include "capture/layer/objects/substitutes.h"

namespace tilecast::layer {
namespace {

constexpr VkFormatFeatureFlags kEmulatedFeatures =
    VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT |
    VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_SRC_BIT |
    VK_FORMAT_FEATURE_TRANSFER_DST_BIT;
constexpr VkImageUsageFlags kEmulatedUsage =
    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

bool hides(const Disguise& disguise, Compression family) {
  return family != Compression::kNone && disguise.textures && !disguise.textures->contains(family);
}

bool adds(const Disguise& disguise, Compression family) {
  return disguise.textures ? disguise.textures->contains(family) : disguise.offer_mobile_textures;
}

enum class FormatOffer : uint8_t { kAsDriver, kHidden, kEmulated };

FormatOffer offer_of(VkPhysicalDevice physical, VkFormat format) {
  const Disguise& disguise = instance_of(physical).disguise;
  const Compression family = format_info(format).compression;
  if (hides(disguise, family)) return FormatOffer::kHidden;
  return adds(disguise, family) && is_emulated(physical, format) ? FormatOffer::kEmulated
                                                                 : FormatOffer::kAsDriver;
}

void disguise_features(const Disguise& disguise, VkPhysicalDeviceFeatures& features) {
  const auto offer = [&](Compression family, VkBool32& feature) {
    if (hides(disguise, family)) feature = VK_FALSE;
    if (family != Compression::kBc && adds(disguise, family)) feature = VK_TRUE;
  };
  offer(Compression::kBc, features.textureCompressionBC);
  offer(Compression::kEtc2, features.textureCompressionETC2);
  offer(Compression::kAstc, features.textureCompressionASTC_LDR);
  // The layer does not follow what sparse resources are bound to.
  features.sparseBinding = features.sparseResidencyBuffer = features.sparseResidencyImage2D =
      features.sparseResidencyImage3D = features.sparseResidency2Samples =
          features.sparseResidency4Samples = features.sparseResidency8Samples =
              features.sparseResidency16Samples = features.sparseResidencyAliased = VK_FALSE;
}

void get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures* features) {
  const Instance& instance = instance_of(physical);
  instance.next.vkGetPhysicalDeviceFeatures(physical, features);
  disguise_features(instance.disguise, *features);
}

void get_features2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* features) {
  const Instance& instance = instance_of(physical);
  instance.next.vkGetPhysicalDeviceFeatures2(physical, features);
  disguise_features(instance.disguise, features->features);
  // Protected memory cannot be read back.
  if (auto* core = find_in_output<VkPhysicalDeviceVulkan11Features>(
          features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES)) {
    core->protectedMemory = VK_FALSE;
  }
  if (auto* single = find_in_output<VkPhysicalDeviceProtectedMemoryFeatures>(
          features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_FEATURES)) {
    single->protectedMemory = VK_FALSE;
  }
}

void disguise_properties(const Disguise& disguise, VkPhysicalDeviceProperties& properties) {
  if (properties.apiVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0)) {
    properties.apiVersion = VK_MAKE_API_VERSION(0, 1, 3, VK_HEADER_VERSION);
  }
  if (disguise.vendor_id != 0) properties.vendorID = disguise.vendor_id;
}

void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties* properties) {
  const Instance& instance = instance_of(physical);
  instance.next.vkGetPhysicalDeviceProperties(physical, properties);
  disguise_properties(instance.disguise, *properties);
}

void get_properties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2* properties) {
  const Instance& instance = instance_of(physical);
  instance.next.vkGetPhysicalDeviceProperties2(physical, properties);
  disguise_properties(instance.disguise, properties->properties);
}

void get_memory(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties* memory) {
  const Instance& instance = instance_of(physical);
  instance.next.vkGetPhysicalDeviceMemoryProperties(physical, memory);
  disguise_memory(instance.disguise, *memory);
}

void get_memory2(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties2* memory) {
  const Instance& instance = instance_of(physical);
  instance.next.vkGetPhysicalDeviceMemoryProperties2(physical, memory);
  disguise_memory(instance.disguise, memory->memoryProperties);
}

// For VkFormatProperties and VkFormatProperties3.
template <typename Properties>
void restrict_format(FormatOffer offer, Properties& properties) {
  if (offer == FormatOffer::kAsDriver) return;
  properties.linearTilingFeatures = properties.bufferFeatures = 0;
  properties.optimalTilingFeatures = offer == FormatOffer::kEmulated ? kEmulatedFeatures : 0;
}

void get_format(VkPhysicalDevice physical, VkFormat format, VkFormatProperties* properties) {
  instance_of(physical).next.vkGetPhysicalDeviceFormatProperties(physical, format, properties);
  restrict_format(offer_of(physical, format), *properties);
}

void get_format2(VkPhysicalDevice physical, VkFormat format, VkFormatProperties2* properties) {
  instance_of(physical).next.vkGetPhysicalDeviceFormatProperties2(physical, format, properties);
  const FormatOffer offer = offer_of(physical, format);
  restrict_format(offer, properties->formatProperties);
  if (auto* wide = find_in_output<VkFormatProperties3>(properties->pNext,
                                                       VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3)) {
    restrict_format(offer, *wide);
  }
}

// Turns a question about an image into the one for the driver. False if the answer is no.
bool translate_question(VkPhysicalDevice physical, VkPhysicalDeviceImageFormatInfo2& question) {
  const FormatOffer offer = offer_of(physical, question.format);
  if (offer != FormatOffer::kEmulated) return offer == FormatOffer::kAsDriver;
  question.format = host_format(physical, question.format);
  return question.tiling == VK_IMAGE_TILING_OPTIMAL && (question.usage & ~kEmulatedUsage) == 0 &&
         (question.flags & VK_IMAGE_CREATE_BLOCK_TEXEL_VIEW_COMPATIBLE_BIT) == 0;
}

void restrict_samples(VkFormat format, VkImageFormatProperties& properties) {
  if (format_info(format).compressed()) properties.sampleCounts &= VK_SAMPLE_COUNT_1_BIT;
}

VkResult get_image_format(VkPhysicalDevice physical, VkFormat format, VkImageType type,
                          VkImageTiling tiling, VkImageUsageFlags usage, VkImageCreateFlags flags,
                          VkImageFormatProperties* properties) {
  VkPhysicalDeviceImageFormatInfo2 question{{}, nullptr, format, type, tiling, usage, flags};
  *properties = {};
  if (!translate_question(physical, question)) return VK_ERROR_FORMAT_NOT_SUPPORTED;
  const VkResult result = instance_of(physical).next.vkGetPhysicalDeviceImageFormatProperties(
      physical, question.format, type, tiling, usage, flags, properties);
  restrict_samples(format, *properties);
  return result;
}

VkResult get_image_format2(VkPhysicalDevice physical, const VkPhysicalDeviceImageFormatInfo2* info,
                           VkImageFormatProperties2* properties) {
  VkPhysicalDeviceImageFormatInfo2 question = *info;
  properties->imageFormatProperties = {};
  if (!translate_question(physical, question)) return VK_ERROR_FORMAT_NOT_SUPPORTED;
  const VkResult result = instance_of(physical).next.vkGetPhysicalDeviceImageFormatProperties2(
      physical, &question, properties);
  restrict_samples(info->format, properties->imageFormatProperties);
  return result;
}

}  // namespace

void disguise_memory(const Disguise& disguise, VkPhysicalDeviceMemoryProperties& memory) {
  const auto local = find_memory_type(memory, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (disguise.gpu_name.empty() || !local || memory.memoryTypeCount == VK_MAX_MEMORY_TYPES ||
      find_memory_type(memory, VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT)) {
    return;
  }
  memory.memoryTypes[memory.memoryTypeCount++] = {
      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT,
      memory.memoryTypes[*local].heapIndex};
}

bool drop_emulated_features(VkPhysicalDevice physical, VkDeviceCreateInfo& info, Arena& arena) {
  VkPhysicalDeviceFeatures driver;
  instance_of(physical).next.vkGetPhysicalDeviceFeatures(physical, &driver);
  VkPhysicalDeviceFeatures* wanted = arena.copy(info.pEnabledFeatures);
  info.pEnabledFeatures = wanted;
  if (auto* chained = edit_in_chain<VkPhysicalDeviceFeatures2>(
          info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, arena)) {
    wanted = &chained->features;
  }
  bool dropped = false;
  for (const auto feature : {&VkPhysicalDeviceFeatures::textureCompressionETC2,
                             &VkPhysicalDeviceFeatures::textureCompressionASTC_LDR}) {
    if (wanted == nullptr || wanted->*feature == VK_FALSE || driver.*feature != VK_FALSE) continue;
    wanted->*feature = VK_FALSE;
    dropped = true;
  }
  return dropped;
}

void add_disguise_hooks(HookTable& hooks) {
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceFeatures, get_features);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceFeatures2, get_features2);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceProperties, get_properties);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceProperties2, get_properties2);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceMemoryProperties, get_memory);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceMemoryProperties2, get_memory2);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceFormatProperties, get_format);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceFormatProperties2, get_format2);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceImageFormatProperties, get_image_format);
  TILECAST_HOOK(hooks, vkGetPhysicalDeviceImageFormatProperties2, get_image_format2);
}

}  // namespace tilecast::layer
