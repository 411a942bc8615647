#include "capture/layer/mobile/emulated_copies.h"

#include <algorithm>

#include "capture/layer/playback/read_back.h"
#include "formats/decompress.h"

namespace tilecast::layer {
namespace {

using Blocks = std::vector<std::byte>;  // tightly packed

// Calls visit(offset in the packed blocks, offset in the pitched ones) for each row.
void for_each_row(const BlockBox& box, const Pitches& pitches, const auto& visit) {
  for (uint64_t slice = 0; slice < box.slices; ++slice) {
    for (uint64_t row = 0; row < box.rows; ++row) {
      visit((slice * box.rows + row) * box.row_bytes(),
            slice * pitches.slice_bytes + row * pitches.row_bytes);
    }
  }
}

void pack_rows(const BlockBox& box, const Pitches& pitches, const std::byte* first,
               Blocks& blocks) {
  for_each_row(box, pitches, [&](uint64_t packed, uint64_t pitched) {
    std::copy_n(first + pitched, box.row_bytes(), &blocks[packed]);
  });
}

// Where a copy's corner lies in the blocks that the layer keeps.
struct KeptBlocks {
  std::byte* first = nullptr;
  Pitches pitches;
};

KeptBlocks kept_blocks(ImageObject& image, const CopyEnd& end, const BlockBox& box) {
  const Image& description = image.description;
  const FormatInfo& format = format_info(description.format);
  const VkExtent3D extent = mip_extent(description.extent, end.subresource.mipLevel);
  const auto bytes_of = [&](VkExtent3D part, uint32_t layers) {
    return level_bytes(format.format, VK_IMAGE_ASPECT_COLOR_BIT, part, layers);
  };
  const Pitches pitches{bytes_of({extent.width, 1, 1}, 1),
                        bytes_of({extent.width, extent.height, 1}, 1)};
  Blocks& level = image.emulated_levels.at(end.subresource.mipLevel);
  level.resize(bytes_of(extent, description.layers));
  const uint64_t offset_bytes =
      (end.subresource.baseArrayLayer + end.corner.z) * pitches.slice_bytes +
      end.corner.y / format.block_height * pitches.row_bytes +
      uint64_t{end.corner.x / format.block_width} * format.block_bytes;
  if (offset_bytes + spanned_bytes(box, pitches) > level.size()) {
    throw std::runtime_error("a copy reaches outside a compressed image");
  }
  return {level.data() + offset_bytes, pitches};
}

// The region of an image that the blocks cover, less what of them hangs over its edge.
VkBufferImageCopy staged_region(const Staging& staging, const Image& image, const CopyEnd& end,
                                const BlockBox& box) {
  const FormatInfo& format = format_info(image.format);
  const VkExtent3D level = mip_extent(image.extent, end.subresource.mipLevel);
  return {staging.offset_bytes,
          0,
          0,
          end.subresource,
          end.corner,
          {std::min(box.columns * format.block_width, level.width - end.corner.x),
           std::min(box.rows * format.block_height, level.height - end.corner.y),
           box.slices / end.subresource.layerCount}};
}

// The blocks are there once the playback is flushed.
void fetch_blocks(Playback& playback, const TexelCopy& copy, Blocks& blocks) {
  const Device& device = playback.device();
  const CopyEnd& source = copy.source;
  const BlockBox box = block_box(device, copy);
  blocks.resize(box.bytes());
  if (source.buffer != VK_NULL_HANDLE) {
    const Pitches pitches = buffer_pitches(device, copy);
    return read_buffer(playback, {source.buffer, source.offset_bytes, spanned_bytes(box, pitches)},
                       [=, &blocks](auto bytes) { pack_rows(box, pitches, bytes.data(), blocks); });
  }
  ImageObject& image = *device.images.at(source.image);
  if (image.emulated()) {
    const KeptBlocks kept = kept_blocks(image, source, box);
    return pack_rows(box, kept.pitches, kept.first, blocks);
  }
  const Staging staging = playback.stage(box.bytes());
  const VkBufferImageCopy region = staged_region(staging, image.description, source, box);
  device.next.vkCmdCopyImageToBuffer(playback.commands(), source.image, source.layout,
                                     staging.buffer, 1, &region);
  playback.then([=, &blocks] { std::ranges::copy(staging.bytes, blocks.begin()); });
}

Staging stage_copy_of(Playback& playback, const Blocks& blocks) {
  const Staging staging = playback.stage(blocks.size());
  std::ranges::copy(blocks, staging.bytes.begin());
  return staging;
}

Staging stage_decoded(Playback& playback, const Blocks& blocks, VkFormat format,
                      const BlockBox& box, VkExtent3D extent) {
  const uint64_t slice_bytes = level_bytes(decompressed_format(format), VK_IMAGE_ASPECT_COLOR_BIT,
                                           {extent.width, extent.height, 1});
  const uint64_t packed_bytes = box.bytes() / box.slices;
  const Staging staging = playback.stage(slice_bytes * box.slices);
  for (uint32_t slice = 0; slice < box.slices; ++slice) {
    decompress({std::span(blocks).subspan(slice * packed_bytes, packed_bytes), format, extent.width,
                extent.height},
               staging.bytes.subspan(slice * slice_bytes, slice_bytes));
  }
  return staging;
}

void deliver_to_buffer(Playback& playback, const TexelCopy& copy, const Blocks& blocks) {
  const Device& device = playback.device();
  const BlockBox box = block_box(device, copy);
  const Staging staging = stage_copy_of(playback, blocks);
  std::vector<VkBufferCopy> rows;
  for_each_row(box, buffer_pitches(device, copy), [&](uint64_t packed, uint64_t pitched) {
    rows.push_back(
        {staging.offset_bytes + packed, copy.destination.offset_bytes + pitched, box.row_bytes()});
  });
  device.next.vkCmdCopyBuffer(playback.commands(), staging.buffer, copy.destination.buffer,
                              static_cast<uint32_t>(rows.size()), rows.data());
}

void deliver_to_image(Playback& playback, const TexelCopy& copy, const Blocks& blocks) {
  const Device& device = playback.device();
  const CopyEnd& end = copy.destination;
  const BlockBox box = block_box(device, copy);
  ImageObject& image = *device.images.at(end.image);
  VkBufferImageCopy region = staged_region({}, image.description, end, box);
  Staging staging;
  if (image.emulated()) {
    const KeptBlocks kept = kept_blocks(image, end, box);
    for_each_row(box, kept.pitches, [&](uint64_t packed, uint64_t pitched) {
      std::copy_n(&blocks[packed], box.row_bytes(), kept.first + pitched);
    });
    staging = stage_decoded(playback, blocks, image.description.format, box, region.imageExtent);
  } else {
    staging = stage_copy_of(playback, blocks);
  }
  region.bufferOffset = staging.offset_bytes;
  device.next.vkCmdCopyBufferToImage(playback.commands(), staging.buffer, end.image, end.layout, 1,
                                     &region);
}

}  // namespace

bool involves_emulated_image(const Device& device, std::span<const TexelCopy> copies) {
  if (copies.empty()) return false;
  const auto emulated = [&](const CopyEnd& end) {
    const auto image = device.images.find(end.image);
    return image && image->emulated();
  };
  const std::lock_guard lock(state_mutex());
  return emulated(copies.front().source) || emulated(copies.front().destination);
}

void emulate_copies(Playback& playback, std::span<const TexelCopy> copies) {
  std::vector<Blocks> blocks(copies.size());
  for (size_t i = 0; i < copies.size(); ++i) fetch_blocks(playback, copies[i], blocks[i]);
  playback.flush();
  for (size_t i = 0; i < copies.size(); ++i) {
    if (blocks[i].empty()) continue;
    const bool to_buffer = copies[i].destination.buffer != VK_NULL_HANDLE;
    (to_buffer ? deliver_to_buffer : deliver_to_image)(playback, copies[i], blocks[i]);
  }
}

}  // namespace tilecast::layer
