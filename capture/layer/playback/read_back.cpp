#include "capture/layer/playback/read_back.h"

#include <algorithm>
#include <utility>

#include "capture/layer/objects/layouts.h"
#include "capture/layer/playback/multisample.h"

namespace tilecast::layer {
namespace {

constexpr VkImageAspectFlags kDepthAndStencil =
    VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;

// A layer that holds something, and how it is copied.
struct DefinedLayer {
  uint32_t layer = 0;
  VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
};

// Holds the defined layers of a part in a layout from which they can be copied.
class CopySource {
 public:
  CopySource(const ImageObject& image, const ImagePart& part) {
    for (uint32_t layer = part.first_layer; layer < part.first_layer + part.layers; ++layer) {
      const VkImageLayout layout = layout_of(image, {part.aspect, part.mip, layer});
      if (layout == VK_IMAGE_LAYOUT_UNDEFINED || layout == VK_IMAGE_LAYOUT_PREINITIALIZED) continue;
      if (layout == VK_IMAGE_LAYOUT_GENERAL || layout == VK_IMAGE_LAYOUT_SHARED_PRESENT_KHR) {
        layers_.push_back({layer, layout});
        continue;
      }
      layers_.push_back({layer, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL});
      transitions_.push_back(
          transition(image.handle, {aspects_in_step(image, part, layer), part.mip, 1, layer, 1},
                     layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL));
    }
  }

  const std::vector<DefinedLayer>& layers() const { return layers_; }

  // Into that layout at the first call, and back at the second.
  void switch_layouts(Playback& playback) {
    playback.barrier(transitions_);
    for (VkImageMemoryBarrier& each : transitions_) std::swap(each.oldLayout, each.newLayout);
  }

 private:
  // Depth and stencil must change together unless the program has given them separate layouts.
  static VkImageAspectFlags aspects_in_step(const ImageObject& image, const ImagePart& part,
                                            uint32_t layer) {
    if (format_info(image.description.format).aspects() != kDepthAndStencil) return part.aspect;
    const bool alike = layout_of(image, {VK_IMAGE_ASPECT_DEPTH_BIT, part.mip, layer}) ==
                       layout_of(image, {VK_IMAGE_ASPECT_STENCIL_BIT, part.mip, layer});
    return alike ? kDepthAndStencil : part.aspect;
  }

  std::vector<DefinedLayer> layers_;
  std::vector<VkImageMemoryBarrier> transitions_;
};

void read_emulated(Playback& playback, const ImageObject& image, const ImagePart& part,
                   uint64_t slice_bytes, PixelReceiver receive) {
  const uint32_t depth = mip_extent(image.description.extent, part.mip).depth;
  const auto first = image.emulated_levels[part.mip].begin() +
                     (part.first_layer * depth + part.first_slice) * slice_bytes;
  // A later upload of the same submit may change the blocks.
  std::vector<std::byte> blocks(first, first + slice_bytes * part.layers * part.slices);
  playback.on_arrival([blocks = std::move(blocks), receive = std::move(receive)]() mutable {
    receive(std::move(blocks));
  });
}

}  // namespace

void read_buffer(Playback& playback, const VkDescriptorBufferInfo& range, ByteReceiver receive) {
  const Staging staging = playback.stage(range.range);
  const VkBufferCopy copy{range.offset, staging.offset_bytes, range.range};
  playback.barrier();
  playback.device().next.vkCmdCopyBuffer(playback.commands(), range.buffer, staging.buffer, 1,
                                         &copy);
  playback.barrier();
  playback.then([staging, receive = std::move(receive)] { receive(staging.bytes); });
}

bool read_image(Playback& playback, const ImageObject& image, const ImagePart& part,
                PixelReceiver receive) {
  const Image& description = image.description;
  VkExtent3D extent = mip_extent(description.extent, part.mip);
  extent.depth = part.slices;
  const uint64_t layer_bytes = level_bytes(description.format, part.aspect, extent);
  if (image.emulated()) {
    if (image.emulated_levels[part.mip].empty()) return false;
    read_emulated(playback, image, part, layer_bytes / part.slices, std::move(receive));
    return true;
  }

  CopySource source(image, part);
  const bool has_memory = !image.binding || !image.binding->memory.expired();
  if (!image.readable || !has_memory || source.layers().empty()) return false;
  if (description.samples > 1 && !can_read_samples(playback.device(), description, part.aspect)) {
    return false;
  }
  // All that can fail comes before the layouts change.
  std::vector<Staging> staged;
  std::optional<SampleReader> samples;
  if (description.samples > 1) samples.emplace(playback, description, part.aspect);
  for (size_t i = 0; i < source.layers().size(); ++i) {
    staged.push_back(samples ? samples->prepare() : playback.stage(layer_bytes));
  }

  source.switch_layouts(playback);
  for (size_t i = 0; i < staged.size(); ++i) {
    const auto [layer, layout] = source.layers()[i];
    const VkImageSubresourceLayers subresource{part.aspect, part.mip, layer, 1};
    if (samples) {
      samples->read(i, image.handle, layout, subresource);
      continue;
    }
    const VkOffset3D corner{0, 0, static_cast<int32_t>(part.first_slice)};
    const VkBufferImageCopy copy{staged[i].offset_bytes, 0, 0, subresource, corner, extent};
    playback.device().next.vkCmdCopyImageToBuffer(playback.commands(), image.handle, layout,
                                                  staged[i].buffer, 1, &copy);
  }
  source.switch_layouts(playback);
  if (samples) playback.restore_state();

  playback.on_arrival([=, layers = source.layers(), receive = std::move(receive)] {
    std::vector<std::byte> pixels(layer_bytes * part.layers);
    for (size_t i = 0; i < staged.size(); ++i) {
      const auto layer = std::span(pixels).subspan(
          (layers[i].layer - part.first_layer) * layer_bytes, layer_bytes);
      if (description.samples > 1) {
        pack_samples(aspect_format(description.format, part.aspect), staged[i].bytes, layer);
      } else {
        std::ranges::copy(staged[i].bytes, layer.begin());
      }
    }
    receive(std::move(pixels));
  });
  return true;
}

}  // namespace tilecast::layer
