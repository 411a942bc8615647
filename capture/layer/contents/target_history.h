// What a frame has done to its render targets so far, which decides the contents that an Attachment
// carries.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "capture/layer/contents/image_contents.h"

namespace tilecast::layer {

struct TargetUse {
  ImageRef image;
  ImagePart part;

  auto operator<=>(const TargetUse&) const = default;
};

class TargetHistory {
 public:
  explicit TargetHistory(ImageContents& images) : images_(images) {}

  // Ahead of any command that changes or discards pixels: fetches those that may still be wanted.
  void preserve(Playback& playback, const ImageRef& image, const VkImageSubresourceRange& range);

  // Ahead of preserve(), for a transition from VK_IMAGE_LAYOUT_UNDEFINED. A GPU then forgets which
  // tiles are unchanged, so the pixels from before the frame are of no use.
  void note_discard(const ImageRef& image, const VkImageSubresourceRange& range);

  // Depth and stencil are carried if a render pass or clear of this frame wrote them last.
  void set_carried(const ImageRef& image, const VkImageSubresourceRange& range, bool carried);
  bool is_carried(const TargetUse& target) const;

  // A pass has stored this attachment.
  void note_store(uint32_t pass, uint32_t attachment, const TargetUse& target);
  // A pass loads the target, so the store by the pass before is of no interest.
  void note_load(const TargetUse& target);
  // Fetches the stored pixels now, because a submit ends or the next pass begins.
  void fetch_stores(Playback& playback);
  // No later pass can take the fetched stores back.
  void confirm_stores();

  // Gives the attachments of confirmed stores their blobs, once the pixels have arrived.
  void settle(Frame& frame);

 private:
  struct Store {
    uint32_t pass = 0;
    uint32_t attachment = 0;
    TargetUse target;
    bool fetched = false;
    PixelsRef pixels;
  };
  using LayerKey = std::tuple<ImageRef, VkImageAspectFlags, uint32_t, uint32_t>;  // mip, layer

  static std::vector<LayerKey> layer_keys(const ImageRef& image,
                                          const VkImageSubresourceRange& range,
                                          VkImageAspectFlags aspect);
  void fetch_store(Playback& playback, Store& store);
  void preserve_before_frame(Playback& playback, const ImageRef& image,
                             const VkImageSubresourceRange& range);

  ImageContents& images_;
  std::vector<Store> latest_;
  std::vector<Store> confirmed_;
  std::set<LayerKey> touched_;
  std::map<TargetUse, PixelsRef> before_frame_;
  std::set<LayerKey> carried_;
};

}  // namespace tilecast::layer
