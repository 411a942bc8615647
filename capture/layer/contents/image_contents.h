// The pixels of images, read back once for each time that they change.
#pragma once

#include <map>
#include <memory>

#include "capture/layer/contents/blob_store.h"
#include "capture/layer/playback/read_back.h"

namespace tilecast::layer {

// Pixels that go into the file only if the frame turns out to need them.
struct HeldPixels {
  std::vector<std::byte> bytes;
  BlobId blob = kNoBlob;
};
using PixelsRef = std::shared_ptr<HeldPixels>;  // null: undefined
using ImageRef = std::shared_ptr<const ImageObject>;

// One level of a view, counted from its first.
ImagePart view_part(const ImageViewObject& view, VkImageAspectFlags aspect, uint32_t level = 0);

// Of the aspects of a view, the one that is sampled or shown.
VkImageAspectFlags main_aspect(VkImageAspectFlags aspects);

class ImageContents {
 public:
  explicit ImageContents(BlobStore& store) : store_(store) {}

  // While commands are played.
  PixelsRef fetch(Playback& playback, const ImageRef& image, const ImagePart& part);
  void note_write(const ImageRef& image, const VkImageSubresourceRange& range);
  // Forgets the images that the host can write, and those that are gone.
  void begin_submit();
  void forget_all() { known_.clear(); }

  // Once the pixels have arrived.
  BlobId keep(const PixelsRef& pixels);

 private:
  BlobStore& store_;
  std::map<ImageRef, std::map<ImagePart, PixelsRef>> known_;
};

}  // namespace tilecast::layer
