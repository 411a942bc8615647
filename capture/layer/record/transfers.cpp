// Copies, blits, resolves and clears outside a render pass.
#include <cstdlib>

#include "capture/layer/mobile/emulated_copies.h"
#include "capture/layer/objects/layouts.h"
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/recorder.h"

namespace tilecast::layer {
namespace {

void add_transfer(Recorder& recorder, Transfer transfer) {
  const uint32_t pass = join_pass(recorder, PassKind::kTransfer);
  transfer.label = take_label(recorder);
  recorder.record.frame.passes[pass].transfers.push_back(transfer);
}

TransferEnd buffer_source(Recorder& recorder, VkBuffer buffer, uint64_t size_bytes) {
  return {.buffer = recorder.record.tables.buffer(recorder.device.buffers.at(buffer)),
          .size_bytes = size_bytes};
}

TransferEnd buffer_destination(Recorder& recorder, const VkDescriptorBufferInfo& range) {
  const BufferPart part = buffer_part(recorder.device, range);
  will_write(recorder, part);
  return buffer_source(recorder, range.buffer, part.bytes.size());
}

TransferEnd image_source(Recorder& recorder, VkImage handle, VkImageSubresourceLayers subresource,
                         VkExtent3D extent) {
  const auto& image = recorder.device.images.at(handle);
  subresource.layerCount = resolve_range(image->description, range_of(subresource)).layerCount;
  const VkFormat format = image->description.format;
  uint64_t size_bytes = level_bytes(format, subresource.aspectMask, extent, subresource.layerCount);
  if (subresource.aspectMask == (VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT)) {
    size_bytes = uint64_t{format_info(format).block_bytes} * extent.width * extent.height *
                 subresource.layerCount;
  }
  return {.image = recorder.record.tables.image(image),
          .subresource = subresource,
          .extent = extent,
          .size_bytes = size_bytes};
}

TransferEnd image_destination(Recorder& recorder, VkImage handle,
                              const VkImageSubresourceLayers& subresource, VkExtent3D extent,
                              bool cleared = false) {
  will_write(recorder, recorder.device.images.at(handle), range_of(subresource), cleared);
  return image_source(recorder, handle, subresource, extent);
}

template <typename Region>
void copy_buffer(Recorder& recorder, VkBuffer source, VkBuffer destination, uint32_t count,
                 const Region* regions) {
  for (const Region& each : std::span(regions, count)) {
    add_transfer(recorder, {.source = buffer_source(recorder, source, each.size),
                            .destination = buffer_destination(
                                recorder, {destination, each.dstOffset, each.size})});
  }
}

void copy_buffer2(Recorder& recorder, const VkCopyBufferInfo2* info) {
  copy_buffer(recorder, info->srcBuffer, info->dstBuffer, info->regionCount, info->pRegions);
}

// Between a compressed and an uncompressed image, a block of one is a texel of the other.
VkExtent3D destination_extent(const Device& device, const TexelCopy& copy, const BlockBox& box) {
  const Image& image = device.images.at(copy.destination.image)->description;
  const FormatInfo& format = format_info(image.format);
  const VkExtent3D level = mip_extent(image.extent, copy.destination.subresource.mipLevel);
  return {std::min(box.columns * format.block_width, level.width),
          std::min(box.rows * format.block_height, level.height),
          std::min(box.slices, level.depth)};
}

void copy_texels(Recorder& recorder, const TexelCopy& copy) {
  const auto& [from, to, extent] = copy;
  const BlockBox box = block_box(recorder.device, copy);
  Transfer transfer;
  transfer.source = from.image != VK_NULL_HANDLE
                        ? image_source(recorder, from.image, from.subresource, extent)
                        : buffer_source(recorder, from.buffer, box.bytes());
  if (to.image != VK_NULL_HANDLE) {
    transfer.destination = image_destination(recorder, to.image, to.subresource,
                                             destination_extent(recorder.device, copy, box));
  } else {
    const uint64_t spanned = spanned_bytes(box, buffer_pitches(recorder.device, copy));
    transfer.destination = buffer_destination(recorder, {to.buffer, to.offset_bytes, spanned});
    transfer.destination.size_bytes = box.bytes();
  }
  add_transfer(recorder, transfer);
}

template <typename Command>
void add_texel_copy(HookTable& hooks) {
  Command::add(hooks, {.record =
                           [](Recorder& recorder, auto... arguments) {
                             for (const auto& copy : texel_copies(arguments...)) {
                               copy_texels(recorder, copy);
                             }
                           },
                       .withhold =
                           [](const Device& device, auto... arguments) {
                             return device.emulates_textures &&
                                    involves_emulated_image(device, texel_copies(arguments...));
                           },
                       .substitute =
                           [](Playback& playback, auto... arguments) {
                             emulate_copies(playback, texel_copies(arguments...));
                           }});
}

VkExtent3D extent_between(std::span<const VkOffset3D, 2> corners) {
  const auto distance = [](int32_t a, int32_t b) { return static_cast<uint32_t>(std::abs(a - b)); };
  return {distance(corners[0].x, corners[1].x), distance(corners[0].y, corners[1].y),
          distance(corners[0].z, corners[1].z)};
}

template <typename Region>
void blit_image(Recorder& recorder, VkImage source, VkImageLayout, VkImage destination,
                VkImageLayout, uint32_t count, const Region* regions, VkFilter filter) {
  for (const Region& each : std::span(regions, count)) {
    add_transfer(recorder,
                 {.kind = TransferKind::kBlit,
                  .source = image_source(recorder, source, each.srcSubresource,
                                         extent_between(each.srcOffsets)),
                  .destination = image_destination(recorder, destination, each.dstSubresource,
                                                   extent_between(each.dstOffsets)),
                  .filter = filter});
  }
}

void blit_image2(Recorder& recorder, const VkBlitImageInfo2* info) {
  blit_image(recorder, info->srcImage, info->srcImageLayout, info->dstImage, info->dstImageLayout,
             info->regionCount, info->pRegions, info->filter);
}

template <typename Region>
void resolve_image(Recorder& recorder, VkImage source, VkImageLayout, VkImage destination,
                   VkImageLayout, uint32_t count, const Region* regions) {
  for (const Region& each : std::span(regions, count)) {
    add_transfer(recorder,
                 {.kind = TransferKind::kResolve,
                  .source = image_source(recorder, source, each.srcSubresource, each.extent),
                  .destination =
                      image_destination(recorder, destination, each.dstSubresource, each.extent)});
  }
}

void resolve_image2(Recorder& recorder, const VkResolveImageInfo2* info) {
  resolve_image(recorder, info->srcImage, info->srcImageLayout, info->dstImage,
                info->dstImageLayout, info->regionCount, info->pRegions);
}

template <typename Value>
void clear_image(Recorder& recorder, VkImage handle, VkImageLayout, const Value* value,
                 uint32_t count, const VkImageSubresourceRange* ranges) {
  const Image& image = recorder.device.images.at(handle)->description;
  Transfer clear{.kind = TransferKind::kClear};
  std::memcpy(&clear.clear, value, sizeof *value);
  for (const VkImageSubresourceRange& given : std::span(ranges, count)) {
    const VkImageSubresourceRange range = resolve_range(image, given);
    for (uint32_t mip = range.baseMipLevel; mip < range.baseMipLevel + range.levelCount; ++mip) {
      clear.destination = image_destination(
          recorder, handle, {range.aspectMask, mip, range.baseArrayLayer, range.layerCount},
          mip_extent(image.extent, mip), true);
      add_transfer(recorder, clear);
    }
  }
}

void fill_buffer(Recorder& recorder, VkBuffer buffer, VkDeviceSize offset_bytes,
                 VkDeviceSize size_bytes, uint32_t value) {
  add_transfer(recorder,
               {.kind = TransferKind::kClear,
                .destination = buffer_destination(recorder, {buffer, offset_bytes, size_bytes}),
                .clear = {.color = {.uint32 = {value}}}});
}

void update_buffer(Recorder& recorder, VkBuffer buffer, VkDeviceSize offset_bytes,
                   VkDeviceSize size_bytes, const void*) {
  add_transfer(recorder,
               {.destination = buffer_destination(recorder, {buffer, offset_bytes, size_bytes})});
}

}  // namespace

void add_transfer_commands(HookTable& hooks) {
  TILECAST_ACTION_COMMAND(hooks, vkCmdCopyBuffer, copy_buffer<VkBufferCopy>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdCopyBuffer2, copy_buffer2);
  add_texel_copy<TILECAST_COMMAND(vkCmdCopyImage)>(hooks);
  add_texel_copy<TILECAST_COMMAND(vkCmdCopyImage2)>(hooks);
  add_texel_copy<TILECAST_COMMAND(vkCmdCopyBufferToImage)>(hooks);
  add_texel_copy<TILECAST_COMMAND(vkCmdCopyBufferToImage2)>(hooks);
  add_texel_copy<TILECAST_COMMAND(vkCmdCopyImageToBuffer)>(hooks);
  add_texel_copy<TILECAST_COMMAND(vkCmdCopyImageToBuffer2)>(hooks);
  TILECAST_ACTION_COMMAND(hooks, vkCmdBlitImage, blit_image<VkImageBlit>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdBlitImage2, blit_image2);
  TILECAST_ACTION_COMMAND(hooks, vkCmdResolveImage, resolve_image<VkImageResolve>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdResolveImage2, resolve_image2);
  TILECAST_ACTION_COMMAND(hooks, vkCmdClearColorImage, clear_image<VkClearColorValue>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdClearDepthStencilImage,
                          clear_image<VkClearDepthStencilValue>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdFillBuffer, fill_buffer);
  TILECAST_ACTION_COMMAND(hooks, vkCmdUpdateBuffer, update_buffer);
}

}  // namespace tilecast::layer
