#include "capture/layer/contents/image_contents.h"

#include "capture/layer/objects/layouts.h"

namespace tilecast::layer {

ImagePart view_part(const ImageViewObject& view, VkImageAspectFlags aspect, uint32_t level) {
  const Image& image = view.image->description;
  const VkImageSubresourceRange& range = view.description.range;
  ImagePart part{aspect, range.baseMipLevel + level};
  if (image.type != VK_IMAGE_TYPE_3D) {
    part.first_layer = range.baseArrayLayer;
    part.layers = range.layerCount;
  } else if (view.description.type == VK_IMAGE_VIEW_TYPE_3D) {
    part.slices = mip_extent(image.extent, part.mip).depth;
  } else {
    part.first_slice = range.baseArrayLayer;
    part.slices = range.layerCount;
  }
  return part;
}

VkImageAspectFlags main_aspect(VkImageAspectFlags aspects) {
  return (aspects & VK_IMAGE_ASPECT_DEPTH_BIT) != 0 ? VkImageAspectFlags{VK_IMAGE_ASPECT_DEPTH_BIT}
                                                    : aspects;
}

PixelsRef ImageContents::fetch(Playback& playback, const ImageRef& image, const ImagePart& part) {
  auto& parts = known_[image];
  if (const auto found = parts.find(part); found != parts.end()) return found->second;
  auto pixels = std::make_shared<HeldPixels>();
  const auto receive = [pixels](std::vector<std::byte> bytes) { pixels->bytes = std::move(bytes); };
  if (!read_image(playback, *image, part, receive)) return nullptr;
  return parts[part] = pixels;
}

void ImageContents::note_write(const ImageRef& image, const VkImageSubresourceRange& range) {
  const auto found = known_.find(image);
  if (found == known_.end()) return;
  std::erase_if(found->second,
                [&](const auto& each) { return overlap(each.first.range(), range); });
}

void ImageContents::begin_submit() {
  std::erase_if(known_, [](const auto& each) {
    return each.first.use_count() == 1 || each.first->description.tiling != VK_IMAGE_TILING_OPTIMAL;
  });
}

BlobId ImageContents::keep(const PixelsRef& pixels) {
  if (!pixels) return kNoBlob;
  if (!pixels->bytes.empty()) {
    pixels->blob = store_.add_blob(pixels->bytes);
    pixels->bytes = std::vector<std::byte>();
  }
  return pixels->blob;
}

}  // namespace tilecast::layer
