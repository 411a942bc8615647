#include "capture/layer/playback/multisample.h"

#include <array>
#include <cmath>
#include <cstring>

namespace tilecast::layer {
namespace {

constexpr uint32_t kGroupSide = 8;  // as in first_sample.comp
constexpr VkImageUsageFlags kSampledCopyUsage =
    VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;

constexpr uint32_t kDepthShader[] = {
#include "first_sample_depth.inc"
};
constexpr uint32_t kBitsShader[] = {
#include "first_sample_bits.inc"
};

// Colour is copied to an integer format of the same size, so that no bit changes.
VkFormat sampled_format(VkFormat format, VkImageAspectFlags aspect) {
  if (aspect != VK_IMAGE_ASPECT_COLOR_BIT) return format;
  switch (format_info(format).block_bytes) {
    case 1:
      return VK_FORMAT_R8_UINT;
    case 2:
      return VK_FORMAT_R16_UINT;
    case 4:
      return VK_FORMAT_R32_UINT;
    case 8:
      return VK_FORMAT_R32G32_UINT;
    case 16:
      return VK_FORMAT_R32G32B32A32_UINT;
    default:
      return VK_FORMAT_UNDEFINED;
  }
}

uint32_t words_for(uint32_t texel_bytes) { return (texel_bytes + 3) / 4; }

}  // namespace

bool can_read_samples(const Device& device, const Image& image, VkImageAspectFlags aspect) {
  const VkFormat format = sampled_format(image.format, aspect);
  VkImageFormatProperties properties{};
  return format != VK_FORMAT_UNDEFINED &&
         device.instance->next.vkGetPhysicalDeviceImageFormatProperties(
             device.physical, format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL, kSampledCopyUsage,
             0, &properties) == VK_SUCCESS &&
         (properties.sampleCounts & image.samples) != 0;
}

SampleReader::SampleReader(Playback& playback, const Image& image, VkImageAspectFlags aspect)
    : playback_(playback),
      aspect_(aspect),
      extent_(image.extent),
      format_(sampled_format(image.format, aspect)),
      words_per_texel_(words_for(aspect_block_bytes(image.format, aspect))) {
  make_image(image);
  make_pipeline();
}

void SampleReader::make_image(const Image& image) {
  const Device& device = playback_.device();
  image_ = playback_.make(device.next.vkCreateImage, device.next.vkDestroyImage,
                          {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = VK_IMAGE_TYPE_2D,
                           .format = format_,
                           .extent = extent_,
                           .mipLevels = 1,
                           .arrayLayers = 1,
                           .samples = static_cast<VkSampleCountFlagBits>(image.samples),
                           .usage = kSampledCopyUsage});
  VkMemoryRequirements needs;
  device.next.vkGetImageMemoryRequirements(device.handle, image_, &needs);
  require_success(
      device.next.vkBindImageMemory(device.handle, image_, playback_.allocate(needs, 0), 0));
  view_ = playback_.make(device.next.vkCreateImageView, device.next.vkDestroyImageView,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          .image = image_,
                          .viewType = VK_IMAGE_VIEW_TYPE_2D,
                          .format = format_,
                          .subresourceRange = {aspect_, 0, 1, 0, 1}});
}

void SampleReader::make_pipeline() {
  const DeviceFunctions& next = playback_.device().next;
  const std::array<VkDescriptorSetLayoutBinding, 2> bindings{
      {{0, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
       {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT}}};
  set_layout_ = playback_.make(next.vkCreateDescriptorSetLayout, next.vkDestroyDescriptorSetLayout,
                               {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                bindings.size(), bindings.data()});
  layout_ =
      playback_.make(next.vkCreatePipelineLayout, next.vkDestroyPipelineLayout,
                     {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout_});
  std::span<const uint32_t> code = kBitsShader;
  if (aspect_ == VK_IMAGE_ASPECT_DEPTH_BIT) code = kDepthShader;
  VkShaderModule module = playback_.make(
      next.vkCreateShaderModule, next.vkDestroyShaderModule,
      {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(), code.data()});
  const VkSpecializationMapEntry entry{0, 0, sizeof words_per_texel_};
  const VkSpecializationInfo constants{1, &entry, entry.size, &words_per_texel_};
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
                VK_SHADER_STAGE_COMPUTE_BIT, module, "main", &constants},
      .layout = layout_};
  require_success(next.vkCreateComputePipelines(playback_.device().handle, VK_NULL_HANDLE, 1, &info,
                                                nullptr, &pipeline_));
  playback_.destroy_later(next.vkDestroyPipeline, pipeline_);
}

Staging SampleReader::prepare() {
  const Device& device = playback_.device();
  const Staging staging =
      playback_.stage(sizeof(uint32_t) * words_per_texel_ * extent_.width * extent_.height);
  const std::array<VkDescriptorPoolSize, 2> sizes{
      {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1}, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}}};
  const VkDescriptorSetAllocateInfo allocation{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
      playback_.make(device.next.vkCreateDescriptorPool, device.next.vkDestroyDescriptorPool,
                     {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, sizes.size(),
                      sizes.data()}),
      1, &set_layout_};
  VkDescriptorSet& set = sets_.emplace_back();
  require_success(device.next.vkAllocateDescriptorSets(device.handle, &allocation, &set));

  const VkDescriptorImageInfo image{VK_NULL_HANDLE, view_, VK_IMAGE_LAYOUT_GENERAL};
  const VkDescriptorBufferInfo buffer{staging.buffer, staging.offset_bytes, staging.bytes.size()};
  constexpr VkStructureType kWrite = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
  const std::array<VkWriteDescriptorSet, 2> writes{
      {{kWrite, nullptr, set, 0, 0, 1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, &image},
       {kWrite, nullptr, set, 1, 0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, nullptr, &buffer}}};
  device.next.vkUpdateDescriptorSets(device.handle, writes.size(), writes.data(), 0, nullptr);
  return staging;
}

void SampleReader::read(size_t index, VkImage source, VkImageLayout layout,
                        const VkImageSubresourceLayers& subresource) {
  const DeviceFunctions& next = playback_.device().next;
  VkCommandBuffer commands = playback_.commands();
  const VkImageMemoryBarrier discard =
      transition(image_, {format_info(format_).aspects(), 0, 1, 0, 1}, VK_IMAGE_LAYOUT_UNDEFINED,
                 VK_IMAGE_LAYOUT_GENERAL);
  playback_.barrier({&discard, 1});
  const VkImageCopy copy{subresource, {}, {aspect_, 0, 0, 1}, {}, extent_};
  next.vkCmdCopyImage(commands, source, layout, image_, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
  playback_.barrier();
  next.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
  next.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1,
                               &sets_[index], 0, nullptr);
  next.vkCmdDispatch(commands, (extent_.width + kGroupSide - 1) / kGroupSide,
                     (extent_.height + kGroupSide - 1) / kGroupSide, 1);
}

void pack_samples(VkFormat format, std::span<const std::byte> words, std::span<std::byte> texels) {
  const FormatInfo& info = format_info(format);
  const size_t stride_bytes = sizeof(uint32_t) * words_for(info.block_bytes);
  const bool unorm_depth = info.has_depth() && info.kind == NumericKind::kUnorm;
  for (size_t i = 0; i < texels.size() / info.block_bytes; ++i) {
    const void* texel = &words[i * stride_bytes];
    uint32_t scaled = 0;
    if (unorm_depth) {
      float depth = 0;
      std::memcpy(&depth, texel, sizeof depth);
      scaled = static_cast<uint32_t>(std::lround(double{depth} * ((1U << info.depth_bits) - 1)));
      texel = &scaled;
    }
    std::memcpy(&texels[i * info.block_bytes], texel, info.block_bytes);
  }
}

}  // namespace tilecast::layer
